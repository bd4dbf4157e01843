// Scores of class probabilities, as scikit-learn defines them.

import { firstAbove, sum } from "./arrays";
import { log } from "./math";

/** Probabilities row by row, with each row's true class number and weight. */
export interface Forecasts {
  readonly probabilities: ArrayLike<number>;
  readonly classCount: number;
  readonly labels: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
}

/** The rows' weights at each distinct score of a class's own rows, ascending. */
interface Curve {
  readonly positives: Float64Array;
  /** The other rows with exactly that score. */
  readonly tied: Float64Array;
  /** The other rows below that score and above the one before. A last entry has those above all. */
  readonly between: Float64Array;
}

/** Only the class's own rows are sorted, so many classes cost little more than two. */
function curveOf({ probabilities, classCount, labels, weights }: Forecasts, label: number): Curve {
  const own: number[] = [];
  for (let row = 0; row < labels.length; row++)
    if (labels[row] === label) own.push(probabilities[row * classCount + label]);
  const scores = Float64Array.from(own)
    .sort()
    .filter((score, at, all) => score !== all[at - 1]);
  const [positives, tied, between] = [0, 0, 1].map((more) => new Float64Array(scores.length + more));
  for (let row = 0; row < labels.length; row++) {
    const score = probabilities[row * classCount + label];
    const above = firstAbove(scores, score);
    if (labels[row] === label) positives[above - 1] += weights[row];
    else if (above > 0 && scores[above - 1] === score) tied[above - 1] += weights[row];
    else between[above] += weights[row];
  }
  return { positives, tied, between };
}

/** For two classes, the score of the second. For more, the mean of each against the rest, weighted by class size. */
function overClasses(forecasts: Forecasts, scoreOf: (curve: Curve) => number): number {
  let [total, totalSize] = [0, 0];
  for (let label = Number(forecasts.classCount === 2); label < forecasts.classCount; label++) {
    const curve = curveOf(forecasts, label);
    const size = sum(curve.positives);
    if (size > 0) total += size * scoreOf(curve);
    totalSize += size;
  }
  return Math.min(1, total / totalSize);
}

/** NaN unless the rows are of two classes or more. */
export function rocAucOf(forecasts: Forecasts): number {
  return overClasses(forecasts, ({ positives, tied, between }) => {
    let [pairs, below] = [0, 0];
    for (let at = 0; at < positives.length; at++) {
      pairs += positives[at] * (below + between[at] + tied[at] / 2);
      below += between[at] + tied[at];
    }
    return pairs / (sum(positives) * (below + between[positives.length]));
  });
}

/** NaN if no row is of the second of two classes. */
export function averagePrecisionOf(forecasts: Forecasts): number {
  return overClasses(forecasts, ({ positives, tied, between }) => {
    let [area, hits, misses] = [0, 0, 0];
    for (let at = positives.length - 1; at >= 0; at--) {
      hits += positives[at];
      misses += between[at + 1] + tied[at];
      if (hits > 0) area += (positives[at] * hits) / (hits + misses);
    }
    return area / hits;
  });
}

export function logLossOf({ probabilities, classCount, labels, weights }: Forecasts): number {
  let total = 0;
  for (let row = 0; row < labels.length; row++)
    total -=
      weights[row] *
      log(Math.max(Number.EPSILON, Math.min(1, probabilities[row * classCount + labels[row]])));
  return Math.max(0, total / sum(weights));
}

/** The mean of the rows' squared errors, summed over the classes. */
export function squaredErrorOf({ probabilities, classCount, labels, weights }: Forecasts): number {
  let total = 0;
  for (let row = 0, cell = 0; row < labels.length; row++) {
    for (let label = 0; label < classCount; label++) {
      const error = probabilities[cell++] - Number(label === labels[row]);
      total += weights[row] * (error * error);
    }
  }
  return total / sum(weights);
}
