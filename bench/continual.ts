// npm run bench -- continual DIR: RandomHyperboxes fed large/letter in batches, beside one trained at once.

import { sum } from "../src/core/arrays";
import { accuracy, classScores, RandomHyperboxes } from "../src/index";
import { findDataset, folderArgument, split } from "./support/dataset";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

const BATCHES = 10;
const LATE_CLASSES = 3;

const { train, test } = split(findDataset(folderArgument("continual"), "large/letter"));
const late = [...new Set(train.y)].sort().slice(-LATE_CLASSES);

/** The other classes are spread evenly over all batches, so the last batch is the largest. */
function batchOf(row: number): number {
  return late.includes(train.y[row]) ? BATCHES - 1 : Math.floor((BATCHES * row) / train.y.length);
}

function describe(name: string, model: RandomHyperboxes, rows: number, seconds: number): string[] {
  const predicted = model.predict(test.X);
  const recalls = classScores(test.y, predicted).flatMap(({ label, recall }) =>
    late.includes(label) ? recall : [],
  );
  const percents = [accuracy(test.y, predicted), ...recalls].map((share) => (100 * share).toFixed(2));
  return [name, String(rows), rounded(1e3 * seconds), String(model.boxCount), ...percents];
}

// Trained first, so that the engine's warm-up does not count against the first batch.
const atOnce = new RandomHyperboxes();
const fitSeconds = secondsOnce(() => atOnce.fit(train.X, train.y));

const continual = new RandomHyperboxes();
const batches = Array.from({ length: BATCHES }, (_, batch) => {
  const { X, y } = split(train, batch, batchOf).test;
  const seconds = secondsOnce(() => continual.partialFit(X, y));
  return { seconds, cells: describe(`batch ${batch + 1}`, continual, X.length, seconds) };
});

console.log(`${train.name}: ${test.X.length} held-out rows. One thread, ${machine()}`);
printTable(
  ["after", "rows", "time, ms", "boxes", "accuracy, %", ...late.map((label) => `recall of ${label}`)],
  [
    ...batches.map(({ cells }) => cells),
    describe("all batches", continual, train.X.length, sum(batches.map(({ seconds }) => seconds))),
    describe("one fit", atOnce, train.X.length, fitSeconds),
  ],
);
