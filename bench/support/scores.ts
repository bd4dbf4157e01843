import { accuracy, weightedF1 } from "../../src/evaluation/metrics";
import { brierScore, type HyperboxClassifier, logLoss, RandomHyperboxes, rocAuc } from "../../src/index";
import { type Dataset, FOLDS, split } from "./dataset";
import { mean } from "./report";
import { secondsOnce } from "./timing";

export { weightedF1 };

type Scored = RandomHyperboxes | HyperboxClassifier;

function scoresOf(model: Scored, { train, test }: ReturnType<typeof split>) {
  const fitSeconds = secondsOnce(() => model.fit(train.X, train.y, { featureNames: train.featureNames }));
  const probabilities = model.predictProba(test.X);
  const { classes, outOfBag } = model;
  const predicted = probabilities.map((shares) => classes[shares.indexOf(Math.max(...shares))]);
  return {
    weightedF1: weightedF1(test.y, predicted),
    accuracy: accuracy(test.y, predicted),
    // The baselines sum over both of two classes, where `brierScore` takes one.
    brier: brierScore(test.y, probabilities, classes) * (classes.length === 2 ? 2 : 1),
    rocAuc: rocAuc(test.y, probabilities, classes),
    logLoss: logLoss(test.y, probabilities, classes),
    outOfBagAccuracy: outOfBag?.accuracy ?? Number.NaN,
    outOfBagAuc: outOfBag?.rocAuc ?? Number.NaN,
    fitSeconds,
    secondsPerRow: secondsOnce(() => model.predictProba(test.X)) / test.X.length,
    boxes: model.boxCount,
    bytes: model.save().length,
  };
}

export type Scores = ReturnType<typeof scoresOf>;

/** The means over the four hashed folds. */
export function crossScores(set: Dataset, model: Scored = new RandomHyperboxes()): Scores {
  const folds = FOLDS.map((fold) => scoresOf(model, split(set, fold)));
  const names = Object.keys(folds[0]) as (keyof Scores)[];
  return Object.fromEntries(names.map((name) => [name, mean(folds.map((scores) => scores[name]))])) as Scores;
}
