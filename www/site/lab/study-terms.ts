import type { Cases, Model } from "consonance";
import type { SourceName } from "./sources.js";

/** The texts that a researcher adds to the cases. */
export type Wording = Required<Pick<Cases, "positive" | "negative" | "terms">>;

interface BuiltIn {
  label: string;
  /** What Marvin says, by class. */
  answers: Record<string, string>;
  terms: string;
}

const CHANGES = "Changes: rows and columns are selected, renamed and rounded.";

// As in www/data/NOTICE.md.
const BUILT_IN: Partial<Record<SourceName, BuiltIn>> = {
  credit: {
    label: "default-payment-next-month",
    answers: { 1: "Will default", 0: "Will not default" },
    terms: [
      "Source: Default of Credit Card Clients, UCI Machine Learning Repository, doi:10.24432/C55S3H.",
      "Citation: Yeh, I-C. and Lien, C. (2009). The comparisons of data mining techniques for the predictive accuracy of probability of default of credit card clients. Expert Systems with Applications 36(2).",
      "Licence: reported as CC BY 4.0, https://creativecommons.org/licenses/by/4.0/.",
      CHANGES,
    ].join(" "),
  },
  mortality: {
    label: "hospdead",
    answers: { 1: "Will die in hospital", 0: "Will leave hospital alive" },
    terms: [
      "Source: SUPPORT2, obtained from https://hbiostat.org/data courtesy of the Vanderbilt University Department of Biostatistics.",
      "Citation: Knaus, W. A. et al. (1995). The SUPPORT prognostic model: objective estimates of survival for seriously ill hospitalized adults. Annals of Internal Medicine 122(3).",
      "Licence: free for anyone to use, with this citation and acknowledgement; the terms are silent on redistribution.",
      CHANGES,
    ].join(" "),
  },
};

/** The texts that a built-in data set brings. Its answers suit its own label only. */
export function usualWording(source: SourceName, label: Model["label"]): Partial<Wording> {
  const builtIn = BUILT_IN[source];
  if (!builtIn) return {};
  const { answers, terms } = builtIn;
  const [positive, negative] = [answers[label.positive], answers[label.negative ?? ""]];
  return label.column === builtIn.label ? { positive, negative, terms } : { terms };
}
