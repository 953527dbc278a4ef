/** A complete study, ready to publish, in which the arms part halfway. */
export async function inventStudy(api, { arms, rounds, showHistory = false }) {
  const { texts } = await api.preset("updates");
  const arm = (_, at) => ({
    name: `arm ${at + 1}`,
    phases: [{ accuracy: 0.9, update: at % 2 ? "compatible" : "incompatible" }],
  });
  return api.readStudy({
    phases: [{ rounds: rounds / 2, accuracy: 0.8 }],
    arms: Array.from({ length: arms }, arm),
    texts: { ...texts, consent: "I agree." },
    destinations: [{ kind: "download" }],
    feedbackMs: 0,
    askForRule: false,
    showHistory,
  });
}
