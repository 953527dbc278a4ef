// Small models of how Prolific reads the files that a researcher gives it.
import { csvParseRows } from "d3-dsv";

/** Bonuses as its command-line tool reads them: `id,amount` lines, and one bad line refuses all. */
export function readBonuses(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  if (lines.length === 0) throw new Error("The file is empty.");
  return lines.map((line, at) => {
    const [, id, amount] = /^\s*([^,\s][^,]*),\s*(\d+(?:\.\d+)?)\s*$/.exec(line) ?? [];
    if (!(Number(amount) > 0)) throw new Error(`Line ${at + 1} needs an id and an amount above 0.`);
    return { id, amount: Number(amount) };
  });
}

/** Taskflow's CSV: an address in column A, and its places in column B. */
export function readTaskflow(text) {
  return csvParseRows(text, ([url, places], at) => {
    if (!URL.canParse(url) || !/^([1-9]\d*)?$/.test(places ?? "")) {
      throw new Error(`Row ${at + 1} needs an address and a number of places.`);
    }
    return { url, places: Number(places || 1) };
  });
}
