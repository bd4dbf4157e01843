// Stacking: fitting the members' weights, and the classes' biases, to the members' out-of-bag scores.

import { sum } from "../../core/arrays";
import { softmaxRows } from "../../core/math";
import { FULL_SCORE, MAX_TOTAL_WEIGHT } from "../../kernel/contract/prediction";
import type { MatvecKernel } from "../../kernel/contract/training";
import {
  forecastsOf,
  type MemberScores,
  scoreForecasts,
  sumMemberScores,
  type ValidationRows,
} from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { type Coefficients, evenCoefficients, fitCoefficients, type Stacking } from "./coefficients";
import type { Weighting } from "./fitted/weighted-vote";
import { marginMatrixOf } from "./margin-matrix";
import { shrinkageOf } from "./shrinkage";

function withBiases(sums: Float64Array, biases: Float64Array): Float64Array {
  for (let cell = 0; cell < sums.length; ) {
    for (let label = 0; label < biases.length; label++, cell++)
      sums[cell] = sums[cell] / FULL_SCORE + biases[label];
  }
  return sums;
}

export function* stackingOf(
  kernel: MatvecKernel,
  memberScores: readonly MemberScores[],
  validation: ValidationRows,
  classWeights: Float64Array,
  { start = evenCoefficients(memberScores.length, classWeights.length), isRough = false } = {},
): Steps<Stacking> {
  const matrix = yield* marginMatrixOf(memberScores, start.weights, validation, isRough);
  const lossWeights = validation.weights.map((weight, row) => weight * classWeights[validation.labels[row]]);
  return { kernel, memberScores, validation, matrix, lossWeights, start };
}

/** Out-of-bag logits from the listed members; by default, from all. */
export function* logitsOf(
  stacking: Stacking,
  coefficients: Coefficients,
  members?: number[],
): Steps<Float64Array> {
  const listed = members ?? [...stacking.memberScores.keys()];
  const { weights, biases } = narrowCoefficients(coefficients, listed);
  const scores = listed.map((member) => stacking.memberScores[member]);
  const { sums } = yield* sumMemberScores(scores, weights, stacking.validation.rows.length, biases.length);
  return withBiases(sums, biases);
}

/** Out-of-bag logits, row by row and class by class. A row that every member saw has a total weight of 0. */
export interface CrossFit {
  readonly validation: ValidationRows;
  readonly logits: Float64Array;
  readonly totalWeights: Float64Array;
}

/** Each half of the validation rows is scored by weights that were fitted on the other, since its own would flatter it. */
function* crossFitOf(stacking: Stacking): Steps<CrossFit> {
  const { matrix, memberScores, validation } = stacking;
  const [rowCount, classCount] = [validation.rows.length, matrix.classCount];
  const even = evenCoefficients(memberScores.length, classCount);
  const logits = new Float64Array(rowCount * classCount);
  const totalWeights = new Float64Array(rowCount);
  const half = matrix.minibatches.length / 2;
  const middle = matrix.minibatches[half].start;
  for (const [minibatches, start, end] of [
    [matrix.minibatches.slice(half), 0, middle],
    [matrix.minibatches.slice(0, half), middle, rowCount],
  ] as const) {
    const other = { ...stacking, matrix: { ...matrix, minibatches }, start: even };
    const { weights, biases } = yield* fitCoefficients(other, { isRough: true });
    const found = yield* sumMemberScores(memberScores, weights, rowCount, classCount, start, end);
    logits.set(withBiases(found.sums, biases), start * classCount);
    totalWeights.set(found.totalWeights, start);
  }
  return { validation, logits, totalWeights };
}

/**
 * With few rows, the weights and the choice of members fit noise, and the model is surer than it is right. So its
 * logits are shrunk until its confidence is about the cross-fitted accuracy. `estimating` gives that accuracy.
 */
export function* fitAndEstimate(stacking: Stacking, estimating = stacking) {
  const { weights, biases } = yield* fitCoefficients(stacking);
  const found = yield* crossFitOf(estimating);
  const { validation, totalWeights } = found;
  const classCount = biases.length;
  const forecastsAt = (logits: Float64Array) =>
    forecastsOf(validation, softmaxRows(logits.slice(), classCount), totalWeights);
  const forecasts = forecastsAt(found.logits);
  yield;
  const factor = shrinkageOf(yield* logitsOf(stacking, { weights, biases }), forecasts);
  yield;
  const ownFactor = shrinkageOf(found.logits, forecasts);
  const crossFit: CrossFit = { ...found, logits: found.logits.map((logit) => ownFactor * logit) };
  yield;
  const [shrunkWeights, shrunkBiases] = [weights, biases].map((values) =>
    values.map((value) => factor * value),
  );
  const outOfBag = scoreForecasts(ownFactor < 1 ? forecastsAt(crossFit.logits) : forecasts);
  return { coefficients: { weights: shrunkWeights, biases: shrunkBiases }, crossFit, outOfBag };
}

export function heaviest({ weights }: Coefficients, count: number): number[] {
  return [...weights.keys()].sort((a, b) => weights[b] - weights[a]).slice(0, count);
}

/** The listed members, with their weights scaled up to the former total. */
export function narrowCoefficients({ weights, biases }: Coefficients, kept: readonly number[]): Coefficients {
  const keptWeights = Float64Array.from(kept, (member) => weights[member]);
  const factor = sum(weights) / sum(keptWeights);
  return { weights: keptWeights.map((weight) => weight * factor), biases };
}

/** As integers, with room to spare for rounding up. */
export function quantise({ weights, biases }: Coefficients): Weighting {
  const unit = Math.max(sum(weights), ...biases.map(Math.abs)) / (0.9 * MAX_TOTAL_WEIGHT * FULL_SCORE);
  return {
    weights: Int32Array.from(weights, (weight) => Math.ceil(weight / (unit * FULL_SCORE))),
    biases: Int32Array.from(biases, (bias) => Math.round(bias / unit)),
    unit,
  };
}
