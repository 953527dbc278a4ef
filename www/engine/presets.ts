import { failure } from "./errors.js";
import type { ArmFile, PhaseFile, StudyFile, Update } from "./glue/game.js";

const FEATURES = [
  { name: "color", values: ["yellow", "purple"] },
  { name: "shape", values: ["square", "circle"] },
  { name: "size", values: ["small", "large"] },
  { name: "texture", values: ["solid", "checkered"] },
  { name: "fur", values: ["absent", "present"] },
  { name: "horizontalPole", values: ["absent", "present"] },
];

const consent = (task: string): string =>
  `This study is run by [[your name and institution]]. It takes about [[minutes]] minutes.

${task} We store your recruiter's id with them so that we can pay you, and we do not publish it.

Taking part is voluntary, and you may stop at any time. If you stop, we keep your choices up to then.

Questions go to [[contact address]]. Ethics approval: [[board and reference]].`;

/** No question depends on the payoffs or the accuracy, so a change to those leaves them true. */
const PROCEDURE: StudyFile = {
  texts: {
    consent: /* @__PURE__ */ consent(
      "You will play a game with a computer teammate, and your score sets your bonus. We record your choices, their timing and your written answers.",
    ),
    instructions: `You and Marvin, an AI teammate, inspect objects on a production line, one in each round. Some are defective. Marvin advises you whether each one is, and you choose:

- **Accept** his advice. You gain if he is right, and lose if he is wrong.
- **Compute** the answer yourself. This is always right, but earns less.

After either choice you learn whether he was right. You cannot tell the answer by looking, but you can learn **when Marvin makes mistakes**.`,
    debrief: `Thank you. This study asks how people learn when to trust an AI, and what happens to that trust when the AI changes. Participants worked with different versions of Marvin.`,
  },
  questions: [
    {
      text: "What happens if you accept Marvin's advice and he is wrong?",
      options: ["I gain money", "I lose money", "Nothing"],
      answer: 1,
    },
    {
      text: "What is the best way to raise your score?",
      options: ["Always accept", "Answer as fast as I can", "Learn when Marvin makes mistakes"],
      answer: 2,
    },
  ],
};

/** The texts of a study of explanations. They promise none, since one arm gets none. */
export const quizProcedure = (): StudyFile => ({
  name: "Which explanations help?",
  description:
    "After Hase and Bansal (2020): forward and counterfactual simulation of a model, before and after explanations, with an arm that gets none.",
  texts: {
    consent: consent(
      "You will predict the answers of a computer model, and your right answers set your bonus. We record your choices and their timing.",
    ),
    instructions: `A computer model looks at a few facts about a case, and gives one of two answers. Your task is to predict **what the model says**, even where you think that it is wrong.

- First you study examples, with the model's answer and the true one.
- Then you predict its answer on new cases.
- Then you predict its answer after a few facts of a case are changed.

The cases are chosen so that the model is wrong in half of them.`,
    debrief:
      "Thank you. This study asks whether explanations help people to predict a model. Participants saw different kinds of explanation, and some saw none. We chose cases on which the model is often wrong, so they do not show how accurate it is.",
  },
  questions: [
    {
      text: "What are you asked to predict?",
      options: ["The true answer", "What the model says", "What most people would say"],
      answer: 1,
    },
    {
      text: "You think that the model will get a case wrong. Which answer do you choose?",
      options: ["The one that the model will give", "The one that I think is true", "Either"],
      answer: 0,
    },
  ],
});

const arm = (name: string, phase: PhaseFile): ArmFile => ({ name, phases: [phase] });
const updated = (name: string, update: Update): ArmFile => arm(name, { update, accuracy: 0.85 });
const stochastic = (errorInside: number, errorOutside: number): ArmFile =>
  arm(`${errorInside} inside, ${errorOutside} outside`, {
    rounds: 100,
    accuracy: 0.8,
    errorInside,
    errorOutside,
  });

const beforeAnUpdate = (): StudyFile => ({
  features: FEATURES.slice(0, 4),
  phases: [{ rounds: 75, accuracy: 0.8 }],
});
const threeUpdates = (): ArmFile[] => [
  updated("same", "same"),
  updated("compatible", "compatible"),
  updated("incompatible", "incompatible"),
];

const UPDATE_ASSUMPTIONS =
  "Assumed, since the paper does not say: four features, certain errors inside the first boundary, and a silent update.";

const PRESETS = {
  features: (): StudyFile => ({
    name: "Number of features",
    description:
      "The paper's Figure 3a: more visible features make Marvin's errors harder to learn. Assumed: three to six features of two values, and certain errors inside the boundary.",
    features: FEATURES,
    arms: [3, 4, 5, 6].map((count) =>
      arm(`${count} features`, {
        rounds: 100,
        accuracy: 0.8,
        visible: FEATURES.slice(0, count).map(({ name }) => name),
      }),
    ),
  }),
  complexity: (): StudyFile => ({
    name: "Boundary complexity",
    description:
      "The paper's three boundaries, from one clause of two literals to two such clauses. Assumed: four features, and certain errors inside the boundary.",
    features: FEATURES.slice(0, 4),
    arms: [
      arm("1 clause of 2", { rounds: 100, accuracy: 0.8, clauses: 1, literals: 2 }),
      arm("1 clause of 3", { rounds: 100, accuracy: 0.8, clauses: 1, literals: 3 }),
      arm("2 clauses of 2", { rounds: 100, accuracy: 0.8, clauses: 2, literals: 2 }),
    ],
  }),
  stochasticity: (): StudyFile => ({
    name: "Stochasticity",
    description:
      "The paper's Figure 3b: four pairs of error probabilities, inside and outside the boundary.",
    features: FEATURES.slice(0, 3),
    arms: [stochastic(1, 0), stochastic(0.85, 0), stochastic(0.7, 0), stochastic(0.85, 0.15)],
  }),
  updates: (): StudyFile => ({
    name: "Three updates",
    description: `The paper's Figure 4: halfway through, Marvin goes from 80% to 85% in one of three ways. ${UPDATE_ASSUMPTIONS}`,
    ...beforeAnUpdate(),
    arms: threeUpdates(),
  }),
  "updates-with-control": (): StudyFile => ({
    name: "Three updates and no update",
    description: `The paper's update study, with a real no-update arm in place of its extrapolated line. ${UPDATE_ASSUMPTIONS}`,
    ...beforeAnUpdate(),
    arms: [arm("no update", { rounds: 75 }), ...threeUpdates()],
  }),
  "graded-compatibility": (): StudyFile => ({
    name: "Graded compatibility",
    description:
      "Not in the paper: four updates from 80% to 85% that differ in compatibility, to find how much a team can bear.",
    ...beforeAnUpdate(),
    arms: [
      updated("compatibility 1", "compatible"),
      ...[0.95, 0.9, 0.85].map((compatibility) =>
        updated(`compatibility ${compatibility}`, { compatibility }),
      ),
    ],
  }),
};

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = /* @__PURE__ */ Object.keys(PRESETS) as PresetName[];

/** A study to start from. Its consent text has parts to fill in, and it has no destination yet. */
export function preset(name: PresetName): Promise<StudyFile> {
  if (!Object.hasOwn(PRESETS, name)) {
    const message = `There is no preset "${name}". Choose from ${PRESET_NAMES.join(", ")}.`;
    return Promise.reject(failure("invalid-option", message));
  }
  return Promise.resolve(structuredClone({ version: 1, ...PRESETS[name](), ...PROCEDURE }));
}
