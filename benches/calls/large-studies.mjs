export const title = "16 arms by 16 phases, 16,384 objects";

export const sizes = [
  { name: "1 clause of 2", clauses: 1, literals: 2 },
  { name: "8 clauses of 4", clauses: 8, literals: 4 },
];

const list = (length, item) => Array.from({ length }, (_, at) => item(at));

/** Every phase after the first brings another Marvin. */
function largeStudy({ clauses, literals }, objectMix, phase) {
  return {
    features: list(14, (at) => ({ name: `f${at}`, values: ["a", "b"] })),
    objectMix,
    phases: [{ rounds: 100, clauses, literals, errorInside: 0.7, errorOutside: 0.1 }],
    arms: list(16, (arm) => ({ name: `arm ${arm}`, phases: list(15, (at) => phase(arm, at)) })),
  };
}

const incompatible = (arm) => ({ rounds: 125, update: "incompatible", accuracy: 0.8 + arm / 1e4 });
const chosen = (arm) => ({ rounds: 125, update: { compatibility: 0.9 + arm / 1e3 } });
/** Short phases alternate with long ones, and few have the same length. */
const manyLengths = (arm, at) => ({
  rounds: at % 2 ? 240 - 7 * arm - (at >> 1) : 1 + 7 * arm + (at >> 1),
  errorInside: 0.699 - (15 * arm + at) / 1e4,
});

export async function prepare(api, size) {
  const study = largeStudy(size, "per-arm", incompatible);
  const impossible = largeStudy(size, "shared", incompatible);
  impossible.arms[15].phases[14].update = { compatibility: 0.1 };

  /** The engine keeps its last plan, so another study goes first. */
  const anew = (call, study) => async () => {
    await api.readStudy({});
    await call(study);
  };
  return {
    "readStudy, incompatible updates": anew(api.readStudy, study),
    "readStudy, chosen compatibilities": anew(api.readStudy, largeStudy(size, "per-arm", chosen)),
    "readStudy, many lengths": anew(api.readStudy, largeStudy(size, "shared", manyLengths)),
    "studyProblems, impossible": anew(api.studyProblems, impossible),
    "outlineStudy, read before": () => api.outlineStudy(study),
    "startRun, read before": () => api.startRun(study, { participant: "p1" }),
  };
}
