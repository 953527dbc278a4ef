import "consonance/elements";

const game = document.createElement("consonance-game");
game.study = { phases: [{ rounds: 20 }] };
game.addEventListener("game-end", ({ detail }) => console.log(detail.record.rounds.length));

// @ts-expect-error An id is text.
game.participant = 1;
