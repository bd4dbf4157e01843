import { sum } from "../../src/core/arrays";
import { accuracy, weightedF1 } from "../../src/evaluation/metrics";
import { RandomHyperboxes, type RandomHyperboxesOptions } from "../../src/index";
import { type Dataset, FOLDS, split } from "./dataset";
import { mean } from "./report";

export { weightedF1 };

/** The means over the four hashed folds. */
export function crossScores(set: Dataset, options: RandomHyperboxesOptions = {}) {
  const folds = FOLDS.map((fold) => {
    const { train, test } = split(set, fold);
    const model = new RandomHyperboxes(options).fit(train.X, train.y, { featureNames: set.featureNames });
    const probabilities = model.predictProba(test.X);
    const predicted = probabilities.map((shares) => model.classes[shares.indexOf(Math.max(...shares))]);
    const squaredErrors = probabilities.map((shares, row) =>
      sum(shares.map((share, label) => (share - Number(model.classes[label] === test.y[row])) ** 2)),
    );
    return {
      weightedF1: weightedF1(test.y, predicted),
      accuracy: accuracy(test.y, predicted),
      brier: mean(squaredErrors),
      outOfBagAccuracy: model.outOfBag?.accuracy ?? Number.NaN,
      boxes: model.boxCount,
      bytes: model.save().length,
    };
  });
  type Scores = (typeof folds)[number];
  const names = Object.keys(folds[0]) as (keyof Scores)[];
  return Object.fromEntries(names.map((name) => [name, mean(folds.map((scores) => scores[name]))])) as Scores;
}
