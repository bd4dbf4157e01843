// npm run bench:threads -- DIR: two workers against one thread, on letter.

import { RandomHyperboxes } from "../src/index";
import { median, medianSeconds, partOf } from "./peers/figures";
import { findDataset, folderArgument } from "./support/dataset";
import { machine, printTable, rounded } from "./support/report";

const QUERY_ROWS = 200_000;
const RUNS = { fit: 21, predict: 5 };

const set = findDataset(folderArgument("bench:threads"), "large/letter");
const { flat, y } = partOf(set, [...new Set(set.y)]);
const data = new Float32Array(QUERY_ROWS * flat.columns).map((_, cell) => flat.data[cell % flat.data.length]);
const queries = { data, rows: QUERY_ROWS, columns: flat.columns };

const rows: string[][] = [];
for (const preset of ["default", "paper"] as const) {
  const model = new RandomHyperboxes({ preset });
  const steps = [
    ["fit", () => model.fit(flat, y), () => model.fitAsync(flat, y, { workers: 2 })],
    ["predict", () => model.predict(queries), () => model.predictAsync(queries, { workers: 2 })],
  ] as const;
  for (const [step, alone, together] of steps) {
    const first = await medianSeconds(together, 1);
    // Taking turns spreads any drift in the machine's speed over both.
    const times: number[][] = [[], []];
    for (let run = 0; run < RUNS[step]; run++) {
      times[0].push(await medianSeconds(alone, 1));
      times[1].push(await medianSeconds(together, 1));
    }
    const [one, two] = times.map(median);
    rows.push([
      `${preset}, ${step}`,
      ...[one, first, two].map((seconds) => rounded(1e3 * seconds)),
      `${(one / two).toFixed(2)}×`,
    ]);
  }
}
console.log(machine());
printTable(["ms", "one thread", "two workers, first call", "later calls", "speed-up"], rows);
