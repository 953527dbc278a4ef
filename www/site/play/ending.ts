import type { Replay } from "consonance";

const times = (count: number): string => ["never", "once", "twice"][count] ?? `${count} times`;

/** The headline and the closing words of a demo game, true to how it went. */
export function demoEnding({ arm, curve }: Replay): { title: string; moral: string } {
  if (arm === "compatible") {
    return {
      title: "A better Marvin, with no surprises",
      moral:
        "This update only took mistakes away, so whatever you had learnt to trust stayed safe. " +
        "An incompatible update is exactly as accurate. Accuracy cannot tell the two apart, " +
        "but a teammate can.",
    };
  }
  const caught = curve.filter((point) => point.newlyWrong && point.action === "accept").length;
  const toll = caught > 0 ? `That caught you out ${times(caught)}.` : "You dodged them all.";
  return {
    title: "Marvin got better. Did your team?",
    moral:
      "The update made Marvin more accurate, but it moved his mistakes to objects that he used " +
      `to get right. ${toll} People learn when to trust a model, so an update that adds new ` +
      "errors can make the team worse while it makes the model better.",
  };
}
