// Out-of-bag scores laid out for fitting weights: for each validation row, how each member that did not
// see it scores the row's strongest rival classes against its true class. Leaving out the weak
// rivals makes a fit cost the same for any number of classes.

import { MATVEC_STEP } from "../../kernel/contract/training";
import {
  inverseRateOf,
  type MemberScores,
  sumMemberScores,
  type ValidationRows,
} from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import {
  MOST_MINIBATCH_ROWS,
  MOST_RIVALS,
  REFERENCE_MEMBERS,
  ROUGH_REFERENCE_MEMBERS,
  ROUGH_RIVALS,
} from "./settings";

/** A run of validation rows, from `start` to `end` − 1. */
export interface Minibatch {
  readonly start: number;
  readonly end: number;
  /**
   * A matrix row for each member. For each validation row it holds a 1, then each rival's score minus the true class's;
   * or only zeros, if the member saw the row.
   */
  readonly values: Int16Array;
}

export interface MarginMatrix {
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly rivalCount: number;
  /** Row by row. */
  readonly rivals: Int32Array;
  /** An even number of them, so that the validation rows can be halved. */
  readonly minibatches: readonly Minibatch[];
  readonly inverseRates: Float64Array;
}

function strongestRivals(
  sums: Float64Array,
  labels: Int32Array,
  classCount: number,
  rivalCount: number,
): Int32Array {
  const rivals = new Int32Array(labels.length * rivalCount);
  for (let row = 0, start = 0; row < labels.length; row++, start += classCount) {
    sums[start + labels[row]] = -1;
    for (let rank = 0; rank < rivalCount; rank++) {
      let best = 0;
      for (let label = 1; label < classCount; label++)
        if (sums[start + label] > sums[start + best]) best = label;
      rivals[row * rivalCount + rank] = best;
      sums[start + best] = -1;
    }
  }
  return rivals;
}

function blankMinibatches(rowCount: number, memberCount: number, rivalCount: number): Minibatch[] {
  const count = 2 * Math.ceil(rowCount / (2 * MOST_MINIBATCH_ROWS));
  const width = Math.ceil(rowCount / count / MATVEC_STEP) * MATVEC_STEP * (1 + rivalCount);
  return Array.from({ length: count }, (_, minibatch) => ({
    start: Math.floor((minibatch * rowCount) / count),
    end: Math.floor(((minibatch + 1) * rowCount) / count),
    values: new Int16Array(memberCount * width),
  }));
}

function fillMargins(matrix: MarginMatrix, member: number, { places, scores }: MemberScores): void {
  const { labels, classCount, rivalCount, rivals, minibatches, inverseRates } = matrix;
  let index = 0;
  for (const { start, end, values } of minibatches) {
    const first = member * ((values.length / inverseRates.length) | 0);
    for (; index < places.length && places[index] < end; index++) {
      const row = places[index];
      const own = scores[index * classCount + labels[row]];
      const cell = first + (row - start) * (1 + rivalCount);
      values[cell] = 1;
      for (let rank = 0; rank < rivalCount; rank++)
        values[cell + 1 + rank] = scores[index * classCount + rivals[row * rivalCount + rank]] - own;
    }
  }
}

export function* marginMatrixOf(
  memberScores: readonly MemberScores[],
  weights: Float64Array,
  { labels, classFactors }: ValidationRows,
  isRough: boolean,
): Steps<MarginMatrix> {
  const classCount = classFactors.length;
  const rivalCount = Math.min(isRough ? ROUGH_RIVALS : MOST_RIVALS, classCount - 1);
  // Where every other class is a rival, there is nothing to choose.
  const references =
    rivalCount < classCount - 1
      ? memberScores.slice(isRough ? -ROUGH_REFERENCE_MEMBERS : -REFERENCE_MEMBERS)
      : [];
  const theirWeights = weights.subarray(weights.length - references.length);
  const { sums } = yield* sumMemberScores(references, theirWeights, labels.length, classCount);
  const rivals = strongestRivals(sums, labels, classCount, rivalCount);
  const minibatches = blankMinibatches(labels.length, memberScores.length, rivalCount);
  const inverseRates = Float64Array.from(memberScores, (given) => inverseRateOf(given, labels.length));
  const matrix = { labels, classCount, rivalCount, rivals, minibatches, inverseRates };
  for (const [member, given] of memberScores.entries()) {
    fillMargins(matrix, member, given);
    yield;
  }
  return matrix;
}
