// npm run bench -- accuracy DIR [GROUP] [MODEL]: a model beside the tree ensembles of the baseline files in DIR, set by set.

import { join } from "node:path";
import { BoostedHyperboxes, HyperboxClassifier, RandomHyperboxes } from "../src/index";
import { findDataset, folderArgument, readCsv } from "./support/dataset";
import { geometricMean, machine, mean, printTable, rounded } from "./support/report";
import { crossScores, type Scores } from "./support/scores";

const MODELS = {
  "hyperbox-classifier": HyperboxClassifier,
  boosted: BoostedHyperboxes,
  "random-hyperboxes": RandomHyperboxes,
};

/** Looks up a figure of the baseline file for one set. */
type Baseline = (method: string, figure: string) => number;

interface Figure {
  readonly title: string;
  of(ours: Scores, baseline: Baseline): number;
  text(value: number): string;
  overSets(values: readonly number[]): number;
}

const percent = { text: (share: number) => (100 * share).toFixed(2), overSets: mean };
const brier = { text: (score: number) => score.toFixed(3), overSets: mean };
const loss = { text: (score: number) => score.toFixed(4), overSets: geometricMean };
const amount = { text: rounded, overSets: geometricMean };

const BESIDE_CATBOOST: Figure[] = [
  { ...percent, title: "ROC AUC, %", of: ({ rocAuc }) => rocAuc },
  { ...percent, title: "CatBoost's", of: (_, baseline) => baseline("catboost", "roc_auc") },
  { ...percent, title: "gap out of bag", of: ({ rocAuc, outOfBagAuc }) => Math.abs(rocAuc - outOfBagAuc) },
  { ...loss, title: "log loss", of: ({ logLoss }) => logLoss },
  { ...loss, title: "CatBoost's", of: (_, baseline) => baseline("catboost", "log_loss") },
  { ...percent, title: "weighted F1, %", of: ({ weightedF1 }) => weightedF1 },
  { ...percent, title: "CatBoost's", of: (_, baseline) => baseline("catboost", "weighted_f1") },
  { ...amount, title: "fit, ms", of: ({ fitSeconds }) => 1e3 * fitSeconds },
  { ...amount, title: "CatBoost's", of: (_, baseline) => baseline("catboost", "fit_ms") },
  { ...amount, title: "µs a row", of: ({ secondsPerRow }) => 1e6 * secondsPerRow },
  { ...amount, title: "kB", of: ({ bytes }) => bytes / 1e3 },
];

const BESIDE_TREES: Figure[] = [
  { ...percent, title: "weighted F1, %", of: ({ weightedF1 }) => weightedF1 },
  { ...percent, title: "forest's", of: (_, baseline) => baseline("random_forest", "weighted_f1") },
  { ...percent, title: "XGBoost's", of: (_, baseline) => baseline("xgboost", "weighted_f1") },
  { ...percent, title: "LightGBM's", of: (_, baseline) => baseline("lightgbm", "weighted_f1") },
  { ...brier, title: "Brier", of: (ours) => ours.brier },
  { ...brier, title: "forest's", of: (_, baseline) => baseline("random_forest", "brier") },
  { ...percent, title: "accuracy, %", of: ({ accuracy }) => accuracy },
  { ...percent, title: "gap out of bag", of: (ours) => Math.abs(ours.accuracy - ours.outOfBagAccuracy) },
];

const isBusiness = (name: string) => name.startsWith("business/") || name === "mixed/adult";

const GROUPS = {
  business: { file: "boosting_baselines.csv", takes: isBusiness, figures: BESIDE_CATBOOST },
  speed: {
    file: "boosting_baselines.csv",
    takes: (name: string) => !isBusiness(name),
    figures: BESIDE_CATBOOST,
  },
  trees: { file: "tree_baselines.csv", takes: () => true, figures: BESIDE_TREES },
};

function chosen<Value>(choices: Record<string, Value>, name: string): Value {
  if (Object.hasOwn(choices, name)) return choices[name];
  console.error(`There is no ${name}; expected ${Object.keys(choices).join(", ")}`);
  return process.exit(2);
}

const folder = folderArgument("accuracy");
const [groupName = "all", modelName = "hyperbox-classifier"] = process.argv.slice(3);
const Model = chosen(MODELS, modelName);

for (const group of groupName === "all" ? Object.keys(GROUPS) : [groupName]) {
  const { file, takes, figures } = chosen(GROUPS, group);
  const { header, rows } = readCsv(join(folder, file));
  const names = [...new Set(rows.map(([name]) => name))].filter(takes);
  const results = names.map((name) => {
    const ours = crossScores(findDataset(folder, name), new Model());
    console.error(name);
    const baseline: Baseline = (method, figure) =>
      Number(rows.find((row) => row[0] === name && row[1] === method)?.[header.indexOf(figure)]);
    return figures.map((figure) => figure.of(ours, baseline));
  });
  const overall = figures.map((figure, at) => figure.overSets(results.map((values) => values[at])));
  printTable(
    [group, ...figures.map(({ title }) => title)],
    [...results, overall].map((values, row) => [
      names[row] ?? "all",
      ...values.map((value, at) => figures[at].text(value)),
    ]),
  );
}
console.log(`${modelName} on ${machine()}. CatBoost's times are those of the baseline file.`);
console.log("Over the sets, log loss, times and sizes are geometric means, and the rest are means.");
