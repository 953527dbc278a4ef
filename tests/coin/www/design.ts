import type { StudyFile } from "consonance";
import { html } from "lit";
import type { TaskDesign } from "../design.js";

const arms = [
  { name: "sure", accuracy: 1 },
  { name: "contrary", accuracy: 0 },
];

export const design: TaskDesign = {
  starts: [
    {
      id: "coin",
      question: "Do people follow a model’s call of a coin?",
      origin: "An example",
      build: () => ({ name: "Coin", coin: { tosses: 20 }, arms }) as StudyFile,
    },
  ],
  settings: {
    name: "Tosses",
    heading: "How often the coin is tossed",
    render: ({ form }) => html`${form.number("coin.tosses", "Tosses")}`,
  },
};
