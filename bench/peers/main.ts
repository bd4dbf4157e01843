// npm run bench -- peers DIR PEERS [PYTHON]: beside the forests, on the same rows and one thread each.
// docs/performance.md says how to fill the folder PEERS.

import { findDataset, split } from "../support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "../support/report";
import { mediansInTurns } from "../support/stopwatch";
import { native, npmForest, onnxForest, ours, race } from "./contenders";
import { type Figures, type Problem, partOf } from "./figures";

const SETS = ["rh/ringnorm", "rh/waveform", "rh/landsat_satellite", "large/letter", "large/magic"];
/** ml-random-forest needs many minutes for a whole set, so it gets a small one, with our default beside it. */
const SMALL_ROWS = 300;
const FIT_ROUNDS = 7;
const [USUAL, PAPER] = ["hyperboxes, default", "hyperboxes, paper"];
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
  console.error("Usage: npm run bench -- peers DIR PEERS [PYTHON]");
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

async function withFitTimes(
  fits: Record<string, () => unknown>,
  measureRest: () => Promise<Record<string, Figures>>,
): Promise<Record<string, Figures>> {
  const times = await mediansInTurns(Object.values(fits), FIT_ROUNDS);
  const figures = await measureRest();
  for (const [at, title] of Object.keys(fits).entries())
    figures[title] = { ...figures[title], fitMs: times[at] };
  return figures;
}

async function compare(problem: Problem): Promise<Record<string, Figures>> {
  const [usual, paper] = [ours("default", problem), ours("paper", problem)];
  const natives = await native(peers, python, problem);
  return withFitTimes({ [USUAL]: usual.fit, [PAPER]: paper.fit, ...natives.fits }, async () => {
    const nativeFigures = await natives.finish();
    const entrants = {
      [USUAL]: usual.saved(),
      [PAPER]: paper.saved(),
      "onnxruntime-web forest": await onnxForest(peers, problem),
    };
    return {
      ...(await race(entrants, problem)),
      ...nativeFigures,
      "random-forest": await npmForest(peers, "random-forest", problem),
    };
  });
}

function compareSmall(problem: Problem): Promise<Record<string, Figures>> {
  const { fit, saved } = ours("default", problem);
  return withFitTimes({ [USUAL]: fit }, async () => ({
    ...(await race({ [USUAL]: saved() }, problem)),
    "ml-random-forest": await npmForest(peers, "ml-random-forest", problem),
  }));
}

console.log(`One thread each, ${machine()}`);
const runs: Record<string, Figures>[] = [];
for (const problem of SETS.map((path) => problemOf(path))) {
  runs.push(await compare(problem));
  print(problem.name, runs.slice(-1));
}
print("mean of the five", runs);
print(`waveform, ${SMALL_ROWS} rows`, [await compareSmall(problemOf("rh/waveform", SMALL_ROWS))]);
