import { sum } from "../core/arrays";
import type { Label } from "../data/labels";
import type { Fold } from "./folds";
import {
  accuracy,
  type ClassScore,
  type ConfusionMatrix,
  classScores,
  confusionMatrix,
  weightedF1,
} from "./metrics";
import type { Plan } from "./plan";

/** A score over the folds. */
export interface Spread {
  readonly mean: number;
  /** The sample standard deviation, or 0 for a single fold. */
  readonly deviation: number;
}

export interface FoldResult<L extends Label = Label> extends Fold {
  /** One label for each row of `test`. */
  readonly predicted: readonly L[];
  readonly accuracy: number;
  readonly weightedF1: number;
}

export interface FoldScores {
  readonly accuracy: Spread;
  readonly weightedF1: Spread;
}

export interface CrossValidation<L extends Label = Label> extends FoldScores {
  readonly folds: FoldResult<L>[];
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

/** `predictions` has one list for each fold of the plan. */
export function scoreFolds<L extends Label>(plan: Plan<L>, predictions: readonly L[][]): FoldResult<L>[] {
  return plan.folds.map((fold, index) => {
    const actual = fold.test.map((row) => plan.y[row]);
    const predicted = predictions[index];
    return {
      ...fold,
      predicted,
      accuracy: accuracy(actual, predicted),
      weightedF1: weightedF1(actual, predicted),
    };
  });
}

export function averageFolds(folds: readonly FoldResult[]): FoldScores {
  return {
    accuracy: spreadOf(folds.map((fold) => fold.accuracy)),
    weightedF1: spreadOf(folds.map((fold) => fold.weightedF1)),
  };
}

export function summarise<L extends Label>(plan: Plan<L>, predictions: readonly L[][]): CrossValidation<L> {
  const folds = scoreFolds(plan, predictions);
  const actual = folds.flatMap(({ test }) => test.map((row) => plan.y[row]));
  const predicted = folds.flatMap((fold) => fold.predicted);
  return {
    ...averageFolds(folds),
    folds,
    classScores: classScores(actual, predicted),
    confusionMatrix: confusionMatrix(actual, predicted),
  };
}
