import { sum } from "../core/arrays";
import { averagePrecisionOf, logLossOf, rocAucOf } from "../core/probability-scores";
import { classNumbers, type Label } from "../data/labels";
import type { Fold } from "./folds";
import { againstRest } from "./forecasts";
import {
  accuracy,
  type ClassScore,
  type ConfusionMatrix,
  classScores,
  confusionMatrix,
  weightedF1,
} from "./metrics";
import type { Plan } from "./plan";
import type { FoldAnswers } from "./predict-fold";

/** A score over the folds. */
export interface Spread {
  /** The mean of the folds' scores. */
  readonly mean: number;
  /** The sample standard deviation, or 0 for a single fold. */
  readonly deviation: number;
}

/** One fold's rows, answers and scores. */
export interface FoldResult<L extends Label = Label> extends Fold {
  /** One label for each row of `test`. */
  readonly predicted: readonly L[];
  /** The share of the tested rows that were predicted right. */
  readonly accuracy: number;
  /** The classes' F1 scores, averaged by their sizes. */
  readonly weightedF1: number;
  /** Null if the fold tests only one class, so that there is nothing to rank. */
  readonly rocAuc: number | null;
  /** Null where `rocAuc` is. */
  readonly averagePrecision: number | null;
  /** The mean of −ln(the true class's probability). Lower is better. */
  readonly logLoss: number;
}

/** Each score's mean and deviation over the folds that have it. */
export interface FoldScores {
  /** The share of the tested rows that were predicted right. */
  readonly accuracy: Spread;
  /** The classes' F1 scores, averaged by their sizes. */
  readonly weightedF1: Spread;
  /** Null if no fold tests two classes. */
  readonly rocAuc: Spread | null;
  /** Null where `rocAuc` is. */
  readonly averagePrecision: Spread | null;
  /** The mean of −ln(the true class's probability). Lower is better. */
  readonly logLoss: Spread;
}

/** The result of `crossValidate`. */
export interface CrossValidation<L extends Label = Label> extends FoldScores {
  /** Each fold's rows, predictions and scores. */
  readonly folds: FoldResult<L>[];
  /** The labels of y, ascending. The columns of `probabilities` are in this order. */
  readonly classes: L[];
  /**
   * For each row of X, the probabilities from a model that did not train on it. They are the mean if several folds tested
   * the row, and null if none did.
   */
  readonly probabilities: (number[] | null)[];
  /** Over the predictions of all folds together. */
  readonly classScores: ClassScore<L>[];
  /** Over the predictions of all folds together. */
  readonly confusionMatrix: ConfusionMatrix<L>;
}

function spreadOf(values: readonly number[]): Spread {
  const mean = sum(values) / values.length;
  const squares = sum(values.map((value) => (value - mean) ** 2));
  return { mean, deviation: Math.sqrt(squares / Math.max(1, values.length - 1)) };
}

function truthsOf<L extends Label>({ y, weights }: Plan<L>, rows: readonly number[]) {
  return { actual: rows.map((row) => y[row] as L), sampleWeight: rows.map((row) => weights?.[row] ?? 1) };
}

export function scoreFold<L extends Label>(
  plan: Plan<L>,
  fold: Fold,
  { predicted, probabilities }: FoldAnswers<L>,
): FoldResult<L> {
  const { classes, label } = plan;
  const { actual, sampleWeight } = truthsOf(plan, fold.test);
  const labels = classNumbers(actual, classes);
  const forecasts = { probabilities, classCount: classes.length, labels, weights: sampleWeight };
  const ranked = label === undefined ? forecasts : againstRest(forecasts, classes.indexOf(label as L));
  const area = rocAucOf(ranked);
  return {
    ...fold,
    predicted,
    accuracy: accuracy(actual, predicted, { sampleWeight }),
    weightedF1: weightedF1(actual, predicted, { sampleWeight }),
    rocAuc: Number.isNaN(area) ? null : area,
    averagePrecision: Number.isNaN(area) ? null : averagePrecisionOf(ranked),
    logLoss: logLossOf(forecasts),
  };
}

export function averageFolds(folds: readonly FoldResult[]): FoldScores {
  const valuesOf = (name: keyof FoldScores) =>
    folds.map((fold) => fold[name]).filter((score) => score !== null);
  const isRanked = valuesOf("rocAuc").length > 0;
  return {
    accuracy: spreadOf(valuesOf("accuracy")),
    weightedF1: spreadOf(valuesOf("weightedF1")),
    rocAuc: isRanked ? spreadOf(valuesOf("rocAuc")) : null,
    averagePrecision: isRanked ? spreadOf(valuesOf("averagePrecision")) : null,
    logLoss: spreadOf(valuesOf("logLoss")),
  };
}

function outOfFold({ y, classes, folds }: Plan, answers: readonly FoldAnswers[]): (number[] | null)[] {
  const totals = y.map((): number[] | null => null);
  const times = new Int32Array(y.length);
  for (const [index, { test }] of folds.entries()) {
    let cell = 0;
    for (const row of test) {
      totals[row] = classes.map((_, at) => (totals[row]?.[at] ?? 0) + answers[index].probabilities[cell++]);
      times[row]++;
    }
  }
  return totals.map((shares, row) => (shares && times[row] > 1 ? shares.map((p) => p / times[row]) : shares));
}

/** `answers` has one item for each fold of the plan. */
export function summarise<L extends Label>(
  plan: Plan<L>,
  answers: readonly FoldAnswers<L>[],
): CrossValidation<L> {
  const folds = plan.folds.map((fold, index) => scoreFold(plan, fold, answers[index]));
  const tested = folds.flatMap(({ test }) => test);
  const { actual, sampleWeight } = truthsOf(plan, tested);
  const predicted = folds.flatMap((fold) => fold.predicted);
  return {
    ...averageFolds(folds),
    folds,
    classes: [...plan.classes],
    probabilities: outOfFold(plan, answers),
    classScores: classScores(actual, predicted, { sampleWeight }),
    confusionMatrix: confusionMatrix(actual, predicted, { sampleWeight }),
  };
}
