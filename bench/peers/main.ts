// npm run bench:peers -- DIR PEERS [PYTHON]: beside the forests, on the same rows and one thread each.
// docs/performance.md says how to fill the folder PEERS.

import { findDataset, split } from "../support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "../support/report";
import { native, npmForest, onnxForest, ours, race } from "./contenders";
import { type Figures, type Problem, partOf } from "./figures";

const SETS = ["rh/ringnorm", "rh/waveform", "rh/landsat_satellite", "large/letter", "large/magic"];
/** ml-random-forest needs many minutes for a whole set, so it gets a small one, with our default beside it. */
const SMALL_ROWS = 300;
const TITLES = {
  fitMs: "fit, ms",
  rowMicroseconds: "batch, µs a row",
  firstBatchMicroseconds: "first batch",
  oneRowMicroseconds: "one row, µs",
  fileKilobytes: "file, kB",
  firstAnswerMs: "bytes to answer, ms",
} as const;

const [data, peers, python = "python3"] = process.argv.slice(2);
if (!peers) {
  console.error("Usage: npm run bench:peers -- DIR PEERS [PYTHON]");
  process.exit(2);
}

function problemOf(path: string, trainingRows = Infinity): Problem {
  const set = findDataset(data, path);
  const labels = [...new Set(set.y)];
  const { train, test } = split(set);
  const first = { ...train, X: train.X.slice(0, trainingRows), y: train.y.slice(0, trainingRows) };
  return { name: set.name, train: partOf(first, labels), test: partOf(test, labels) };
}

function print(title: string, runs: readonly Record<string, Figures>[]): void {
  const rows = Object.keys(runs[0]).map((contender) => [
    contender,
    ...(Object.keys(TITLES) as (keyof typeof TITLES)[]).map((figure) =>
      runs[0][contender][figure] === undefined
        ? ""
        : rounded(geometricMean(runs.map((run) => run[contender][figure] ?? Number.NaN))),
    ),
    (100 * mean(runs.map((run) => run[contender].accuracy))).toFixed(1),
  ]);
  printTable([title, ...Object.values(TITLES), "accuracy"], rows);
}

console.log(`One thread each, ${machine()}`);
const runs: Record<string, Figures>[] = [];
for (const problem of SETS.map((path) => problemOf(path))) {
  const presets = {
    "hyperboxes, default": await ours("default", problem),
    "hyperboxes, paper": await ours("paper", problem),
  };
  const natives = native(peers, python, problem);
  runs.push({
    ...(await race({ ...presets, "onnxruntime-web forest": await onnxForest(peers, problem) }, problem)),
    ...natives,
    "random-forest": await npmForest(peers, "random-forest", problem),
  });
  print(problem.name, runs.slice(-1));
}
print("mean of the five", runs);
const small = problemOf("rh/waveform", SMALL_ROWS);
print(`waveform, ${SMALL_ROWS} rows`, [
  {
    ...(await race({ "hyperboxes, default": await ours("default", small) }, small)),
    "ml-random-forest": await npmForest(peers, "ml-random-forest", small),
  },
]);
