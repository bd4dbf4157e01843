// npm run bench -- peers GROUP DIR PEERS [PYTHON]: beside boosters and forests, on the same rows and one thread each.
// docs/performance.md says how to fill the folder PEERS.
// With CHART=FILE.svg in the environment, the business group also draws ROC AUC against speed.

import { writeFileSync } from "node:fs";
import { labelledChart } from "../reproduce/charts";
import { findDataset, split } from "../support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "../support/report";
import { median, timed } from "../support/stopwatch";
import { type Entrant, native, npmForest, onnxModel, race } from "./contenders";
import { type Figures, type Problem, problemOf } from "./figures";
import { GROUPS, type Group, groupNamed } from "./groups";
import { ours } from "./ours";
import { openHyperboxes } from "./predictors";

/** ml-random-forest needs many minutes for a whole set, so it gets a small one, with ours beside it. */
const SMALL_ROWS = 300;
const FIT_ROUNDS = 3;
/** A fit that takes this long is steady, and is timed only once. */
const STEADY_MS = 2000;
const TITLES = {
  fitMs: "fit, ms",
  rowMicroseconds: "batch, µs a row",
  firstBatchMicroseconds: "first batch",
  oneRowMicroseconds: "one row, µs",
  fileKilobytes: "file, kB",
  firstAnswerMs: "bytes to answer, ms",
  fromBytesMicroseconds: "bytes to batch, µs a row",
} as const;

const [groupName, data, peers, python = "python3"] = process.argv.slice(2);
const chosen = groupNamed(groupName);
if (!chosen || !peers) {
  console.error(`Usage: npm run bench -- peers ${Object.keys(GROUPS).join("|")} DIR PEERS [PYTHON]`);
  process.exit(2);
}

function meanRocAuc(runs: readonly Record<string, Figures>[], contender: string): number {
  return 100 * mean(runs.map((run) => run[contender].rocAuc ?? Number.NaN));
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
    runs[0][contender].rocAuc === undefined ? "" : meanRocAuc(runs, contender).toFixed(2),
  ]);
  printTable([title, ...Object.values(TITLES), "accuracy", "ROC AUC"], rows);
}

function chartOf(runs: readonly Record<string, Figures>[], own: readonly string[]): string {
  return labelledChart({
    title: `Accuracy against speed on ${runs.length} business tables, one thread, default settings`,
    xTitle: "Microseconds to predict a row (left is faster)",
    yTitle: "Mean ROC AUC, % (higher is better)",
    points: Object.keys(runs[0]).map((label) => ({
      label,
      x: geometricMean(runs.map((run) => run[label].rowMicroseconds ?? Number.NaN)),
      y: meanRocAuc(runs, label),
      isStressed: own.includes(label),
    })),
  });
}

/** The contenders take turns. */
async function fitTimes(fits: Record<string, () => unknown>): Promise<Record<string, number>> {
  const entries = Object.entries(fits).map(([title, fit]) => ({ title, fit, times: [] as number[] }));
  for (let round = 0; round < FIT_ROUNDS; round++) {
    for (const { fit, times } of entries) if (!(times[0] > STEADY_MS)) times.push((await timed(fit)).ms);
  }
  return Object.fromEntries(entries.map(({ title, times }) => [title, median(times)]));
}

function entrantOf(bytes: Uint8Array): Entrant {
  return { bytes, open: () => openHyperboxes(bytes, "wasm") };
}

async function compare(group: Group, problem: Problem): Promise<Record<string, Figures>> {
  const models = group.ours.map((title) => ({ title, ...ours(title, problem) }));
  const natives = await native(peers, python, group.natives, problem);
  const times = await fitTimes({
    ...Object.fromEntries(models.map(({ title, fit }) => [title, fit])),
    ...natives.fits,
  });
  const nativeFigures = await natives.finish();
  const entrants = Object.fromEntries(
    models.map(({ title, save }): [string, Entrant] => [title, entrantOf(save())]),
  );
  for (const kind of group.onnx) entrants[`onnxruntime-web, ${kind}`] = await onnxModel(peers, kind, problem);
  const figures = { ...(await race(entrants, problem)), ...nativeFigures };
  for (const [title, fitMs] of Object.entries(times)) figures[title] = { ...figures[title], fitMs };
  if (!group.takesRecords) figures["random-forest"] = await npmForest(peers, "random-forest", problem);
  return figures;
}

async function compareSmall(): Promise<Record<string, Figures>> {
  const { train, test } = split(findDataset(data, "rh/waveform"));
  const first = { ...train, X: train.X.slice(0, SMALL_ROWS), y: train.y.slice(0, SMALL_ROWS) };
  const problem = problemOf({ train: first, test }, false);
  const { fit, save } = ours("HyperboxClassifier", problem);
  const { fit: fitMs } = await fitTimes({ fit });
  const { own } = await race({ own: entrantOf(save()) }, problem);
  return {
    HyperboxClassifier: { ...own, fitMs },
    "ml-random-forest": await npmForest(peers, "ml-random-forest", problem),
  };
}

console.log(`One thread each, ${machine()}`);
const runs: Record<string, Figures>[] = [];
for (const path of chosen.sets) {
  runs.push(await compare(chosen, problemOf(split(findDataset(data, path)), chosen.takesRecords)));
  print(path, runs.slice(-1));
}
print(`all ${runs.length}`, runs);
if (chosen.takesRecords && process.env.CHART) writeFileSync(process.env.CHART, chartOf(runs, chosen.ours));
if (!chosen.takesRecords) print(`waveform, ${SMALL_ROWS} rows`, [await compareSmall()]);
