// A page that imports only the plugin, which must then find the elements through the bundler.
import ConsonancePlugin from "consonance/jspsych";
import { initJsPsych } from "jspsych";

const jsPsych = initJsPsych();
const study = { feedbackMs: 0, phases: [{ rounds: 6 }] };
await jsPsych.simulate([{ type: ConsonancePlugin, study, participant: "p1" }], "visual", {
  default: { data: { response: "accept", rt: 10 } },
});
const [{ score, error }] = jsPsych.data.get().values();
document.body.innerHTML = `<output>${error?.message ?? score}</output>`;
