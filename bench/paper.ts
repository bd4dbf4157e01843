// npm run bench:paper -- DIR: weighted F1 under the protocol of "Random Hyperboxes", beside its Table VI.

import { join } from "node:path";
import { IolGfmm, RandomHyperboxes } from "../src/index";
import { type Dataset, FOLDS, findDataset, folderArgument, readCsv, split } from "./support/dataset";
import { mean, printTable } from "./support/report";
import { weightedF1 } from "./support/scores";

const METHODS = {
  RH: () => new RandomHyperboxes({ preset: "paper", scale: false }),
  "IOL-GFMM": () => new IolGfmm({ scale: false }),
};

/** The paper fills the few empty cells with 1, and scales on the whole set before splitting. */
function scaledAsInPaper(set: Dataset): Dataset {
  const X = set.X.map((row) => row.map((cell) => (Number.isNaN(cell) ? 1 : Number(cell))));
  const least = X[0].map((_, column) => Math.min(...X.map((row) => row[column])));
  const range = X[0].map((_, column) => Math.max(...X.map((row) => row[column])) - least[column] || 1);
  return { ...set, X: X.map((row) => row.map((cell, column) => (cell - least[column]) / range[column])) };
}

const folder = folderArgument("bench:paper");
const published = readCsv(join(folder, "rh/published.csv")).rows.filter(
  ([table, , , theta]) => table === "VI" && theta === "0.1",
);
const names = [...new Set(published.map(([, name]) => name))];
const figures = names.map((name) => {
  const set = scaledAsInPaper(findDataset(folder, `rh/${name}`));
  const folds = readCsv(join(folder, `rh/folds/${name}.csv`)).rows;
  const splits = FOLDS.map((fold) => split(set, fold, (row) => Number(folds[row][0])));
  return Object.entries(METHODS).flatMap(([method, create]) => [
    mean(splits.map(({ train, test }) => weightedF1(test.y, create().fit(train.X, train.y).predict(test.X)))),
    Number(published.find((row) => row[1] === name && row[2] === method)?.[4]),
  ]);
});
const means = figures[0].map((_, column) => mean(figures.map((row) => row[column])));
printTable(
  ["weighted F1", ...Object.keys(METHODS).flatMap((method) => [method, "published"])],
  [...figures, means].map((row, at) => [names[at] ?? "mean", ...row.map((figure) => figure.toFixed(4))]),
);
