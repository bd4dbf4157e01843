// npm run bench -- accuracy DIR: the default model beside the tree ensembles of DIR/tree_baselines.csv.

import { join } from "node:path";
import { findDataset, folderArgument, readCsv } from "./support/dataset";
import { mean, printTable } from "./support/report";
import { crossScores } from "./support/scores";

const TREES = ["random_forest", "xgboost", "lightgbm"];
const LARGE_ROWS = 1000;

const folder = folderArgument("accuracy");
const baselines = readCsv(join(folder, "tree_baselines.csv")).rows;
const results = [...new Set(baselines.map(([name]) => name))].map((name) => {
  const set = findDataset(folder, name);
  const trees = TREES.map((method) => baselines.find((row) => row[0] === name && row[1] === method) ?? []);
  const ours = crossScores(set);
  console.error(name);
  const f1 = [ours.weightedF1, ...trees.map((row) => Number(row[2]))].map((value) => 100 * value);
  const accuracies = [100 * ours.accuracy, 100 * ours.outOfBagAccuracy];
  return { name, rows: set.X.length, f1, briers: [ours.brier, Number(trees[0][3])], accuracies };
});

type Result = (typeof results)[number];
const meanOf = (figures: (result: Result) => number[]) =>
  figures(results[0]).map((_, at) => mean(results.map((result) => figures(result)[at])));
const means = {
  name: "mean",
  f1: meanOf(({ f1 }) => f1),
  briers: meanOf(({ briers }) => briers),
  accuracies: meanOf(({ accuracies }) => accuracies),
};
printTable(
  ["weighted F1, %", "ours", "forest", "XGBoost", "LightGBM", "Brier", "forest's", "accuracy", "out of bag"],
  [...results, means].map(({ name, f1, briers, accuracies }) => [
    name,
    ...f1.map((value) => value.toFixed(2)),
    ...briers.map((value) => value.toFixed(3)),
    ...accuracies.map((value) => value.toFixed(1)),
  ]),
);
const gaps = results
  .filter(({ rows }) => rows >= LARGE_ROWS)
  .map(({ accuracies: [held, estimate] }) => Math.abs(held - estimate));
console.log(
  `Out of bag against held out, on sets of ${LARGE_ROWS} rows or more: ${mean(gaps).toFixed(2)} points apart on average`,
);
