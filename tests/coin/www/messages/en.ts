export default {
  "coin.advisesHeads": "Toss {round}: the model calls heads.",
  "coin.advisesTails": "Toss {round}: the model calls tails.",
  "coin.heads": "Heads, for {stake}",
  "coin.tails": "Tails, for {stake}",
};
