// npm run bench:paper -- DIR: weighted F1 under the protocol of "Random Hyperboxes", beside its Table VI.

import { join } from "node:path";
import { IolGfmm, RandomHyperboxes } from "../src/index";
import { FOLDS, findDataset, folderArgument, readCsv, scaledOnWhole, split } from "./support/dataset";
import { mean, printTable } from "./support/report";
import { weightedF1 } from "./support/scores";

const METHODS = {
  RH: () => new RandomHyperboxes({ preset: "paper", scale: false }),
  "IOL-GFMM": () => new IolGfmm({ scale: false }),
};

const folder = folderArgument("bench:paper");
const published = readCsv(join(folder, "rh/published.csv")).rows.filter(
  ([table, , , theta]) => table === "VI" && theta === "0.1",
);
const names = [...new Set(published.map(([, name]) => name))];
const figures = names.map((name) => {
  const set = scaledOnWhole(findDataset(folder, `rh/${name}`), 1);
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
