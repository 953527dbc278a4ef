import type { ReactiveControllerHost, TemplateResult } from "lit";
import { numberField } from "../../shell/view.js";

/** The planned number of finishers in each arm, which the budget and the file limit share. */
export const sample = {
  size: 25,

  field(host: ReactiveControllerHost): TemplateResult {
    return numberField("Finishers in each arm", sample.size, (size = sample.size) => {
      sample.size = Math.max(1, Math.round(size));
      host.requestUpdate();
    });
  },
};
