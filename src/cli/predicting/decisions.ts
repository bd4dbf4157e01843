// From a model's probabilities to the answers that `predict` writes.

import type { Cell, Label, Model } from "../../index";

export interface DecisionOptions {
  /** The class of `--label`. */
  readonly sought?: Label;
  readonly threshold?: number;
  readonly minConfidence?: number;
  readonly workers?: number;
}

/** One row's answer. */
export interface Decision {
  /** Null where it abstains. */
  readonly prediction: Label | null;
  /** The prediction, or the class that it would have been. */
  readonly leader: Label;
  readonly probabilities: readonly number[];
}

/** The probabilities name the label, so only ties need a second pass, for the model's own rule. */
function mostProbable(model: Model, X: readonly Cell[][], scores: readonly number[][]): Label[] {
  const winners = scores.map((row) => {
    const best = Math.max(...row);
    return row.indexOf(best) === row.lastIndexOf(best) ? row.indexOf(best) : null;
  });
  const tieLabels = model.predict(X.filter((_, row) => winners[row] === null));
  let tie = 0;
  return winners.map((winner) => (winner === null ? tieLabels[tie++] : model.classes[winner]));
}

/** The class at `place` where it reaches the threshold, and elsewhere the most probable of the others. */
function byThreshold(
  { classes }: Model,
  scores: readonly number[][],
  place: number,
  threshold: number,
): Label[] {
  return scores.map((row) => {
    if (row[place] >= threshold) return classes[place];
    const others = row.with(place, -1);
    return classes[others.indexOf(Math.max(...others))];
  });
}

export async function decide(
  model: Model,
  X: readonly Cell[][],
  options: DecisionOptions,
): Promise<Decision[]> {
  const { sought, threshold, minConfidence, workers } = options;
  const scores = workers ? await model.predictProbaAsync(X, { workers }) : model.predictProba(X);
  const leaders =
    threshold === undefined || sought === undefined
      ? mostProbable(model, X, scores)
      : byThreshold(model, scores, model.classes.indexOf(sought), threshold);
  return leaders.map((leader, row) => {
    const isUnsure = minConfidence !== undefined && Math.max(...scores[row]) < minConfidence;
    return { prediction: isUnsure ? null : leader, leader, probabilities: scores[row] };
  });
}
