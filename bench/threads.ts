// npm run bench:threads -- DIR: two workers against one thread, on letter.

import { RandomHyperboxes } from "../src/index";
import { partOf } from "./peers/figures";
import { resized } from "./peers/predictors";
import { findDataset, folderArgument } from "./support/dataset";
import { machine, printTable, rounded } from "./support/report";
import { mediansInTurns, timed } from "./support/stopwatch";

const QUERY_ROWS = 200_000;
const RUNS = { fit: 21, predict: 7 };

const set = findDataset(folderArgument("bench:threads"), "large/letter");
const { flat, y } = partOf(set, [...new Set(set.y)]);
const queries = resized(flat, QUERY_ROWS);

const rows: string[][] = [];
for (const preset of ["default", "paper"] as const) {
  const model = new RandomHyperboxes({ preset });
  const steps = [
    ["fit", () => model.fit(flat, y), () => model.fitAsync(flat, y, { workers: 2 })],
    ["predict", () => model.predict(queries), () => model.predictAsync(queries, { workers: 2 })],
  ] as const;
  for (const [step, alone, together] of steps) {
    const { ms: first } = await timed<unknown>(together);
    const [one, two] = await mediansInTurns([alone, together], RUNS[step]);
    rows.push([`${preset}, ${step}`, ...[one, first, two].map(rounded), `${(one / two).toFixed(2)}×`]);
  }
}
console.log(machine());
printTable(["ms", "one thread", "two workers, first call", "later calls", "speed-up"], rows);
