// Prints the fingerprints in tests/stored/plans-1.json, from the built package of a release:
//   node scripts/store-plans.mjs path/to/pkg/index.node.js [studies]
import { pathToFileURL } from "node:url";
import { fingerprint, randomStudy } from "../tests/support/plans.mjs";

const [entry, studies = 400] = process.argv.slice(2);
const api = await import(pathToFileURL(entry));
const fingerprints = [];
for (let seed = 0; seed < Number(studies); seed++) {
  fingerprints.push(await fingerprint(api, randomStudy(seed)));
}
console.log(JSON.stringify(fingerprints, null, 2));
