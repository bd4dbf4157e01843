// The gradient of the loss by which member weights w > 0 and class biases b are fitted.
//
// A row's logits are b_c + T · Σ v_k s_kc / Σ v_k over the members k that did not see it, where T is
// the total weight and v_k is w_k times the member's inverse out-of-bag rate. The parameters are u_k, b_c and t, with
// w_k = exp(u_k + t). A penalty on u keeps the weights near equal unless the rows say otherwise.
//
// The loops are plain functions of one record, since engines compile a closure anew for every fit.

import { sum } from "../../core/arrays";
import { exp, log } from "../../core/math";
import { FULL_SCORE } from "../../kernel/contract/prediction";
import type { MatvecKernel } from "../../kernel/contract/training";
import type { MarginMatrix, Minibatch } from "./margin-matrix";
import {
  BIAS_PENALTY,
  MINIBATCHES_A_STEP,
  SPREAD_PENALTY,
  TOTAL_PENALTY,
  TYPICAL_TOTAL_WEIGHT,
} from "./settings";

/** Also keeps every pull clear of subnormal floats, which are slow to compute with. */
const LARGEST_LOGIT = 25;

export interface LossTerms {
  readonly kernel: MatvecKernel;
  readonly matrix: MarginMatrix;
  /** The weight in the loss of each validation row. */
  readonly lossWeights: Float64Array;
}

export interface Loss extends Omit<LossTerms, "lossWeights"> {
  /** The weight of each row, scaled up from the minibatches of a step to all minibatches. */
  readonly rowWeights: Float64Array;
  /** What it costs all rows together to give a member the whole weight. */
  readonly prices: Float64Array;
  /** Both hold u_k, then b_c, then t. */
  readonly parameters: Float64Array;
  readonly gradient: Float64Array;
  readonly weights: Float64Array;
  /** v_k, and the gradient of one minibatch's loss with respect to it. */
  readonly shares: Float32Array;
  readonly byShare: Float32Array;
  readonly sums: Float32Array;
  readonly odds: Float64Array;
}

export function lossOf(
  { kernel, matrix, lossWeights }: LossTerms,
  parameters: Float64Array,
  rowPrices: Float64Array = new Float64Array(matrix.inverseRates.length),
): Loss {
  const { minibatches, rivalCount } = matrix;
  const memberCount = rowPrices.length;
  const rowCount = sum(minibatches.map(({ start, end }) => end - start));
  return {
    kernel,
    matrix,
    rowWeights: lossWeights.map((weight) => weight * Math.max(1, minibatches.length / MINIBATCHES_A_STEP)),
    prices: rowPrices.map((price) => price * rowCount),
    parameters,
    gradient: new Float64Array(parameters.length),
    weights: new Float64Array(memberCount),
    shares: new Float32Array(memberCount),
    byShare: new Float32Array(memberCount),
    sums: new Float32Array(minibatches[0].values.length / memberCount),
    odds: new Float64Array(rivalCount),
  };
}

/** Sets `weights` from the parameters, and returns them. */
export function currentWeights({ parameters, weights }: Loss): Float64Array {
  for (let member = 0; member < weights.length; member++)
    weights[member] = exp(parameters[member] + parameters[parameters.length - 1]);
  return weights;
}

/** exp(x / 64) to the second order, squared six times. It is within 1 % up to ±6, which is all that a gradient needs. */
function roughExp(x: number): number {
  const part = Math.max(-LARGEST_LOGIT, Math.min(LARGEST_LOGIT, x)) / 64;
  const first = 1 + part * (1 + part / 2);
  const fourth = first * first * (first * first);
  const sixteenth = fourth * fourth * (fourth * fourth);
  return sixteenth * sixteenth * (sixteenth * sixteenth);
}

/** Replaces a minibatch's sums by the gradient with respect to them, and adds to that of b and, in t's place, of T. */
function differentiate(loss: Loss, { start, end }: Minibatch, total: number): void {
  const { rowWeights, parameters, gradient, sums, odds } = loss;
  const { rivals, rivalCount, labels } = loss.matrix;
  const firstBias = loss.weights.length;
  let byTotal = 0;
  for (let row = start, cell = 0; row < end; row++, cell += 1 + rivalCount) {
    if (sums[cell] === 0) continue;
    const unit = 1 / (FULL_SCORE * sums[cell]);
    const ownBias = firstBias + labels[row];
    let oddsSum = 1;
    for (let rank = 0; rank < rivalCount; rank++) {
      const bias = parameters[firstBias + rivals[row * rivalCount + rank]] - parameters[ownBias];
      odds[rank] = roughExp(total * unit * sums[cell + 1 + rank] + bias);
      oddsSum += odds[rank];
    }
    const pullByOdds = rowWeights[row] / oddsSum;
    let pulledGap = 0;
    for (let rank = 0; rank < rivalCount; rank++) {
      const pull = pullByOdds * odds[rank];
      gradient[firstBias + rivals[row * rivalCount + rank]] += pull;
      pulledGap += pull * unit * sums[cell + 1 + rank];
      sums[cell + 1 + rank] = pull * total * unit;
    }
    gradient[ownBias] -= pullByOdds * (oddsSum - 1);
    sums[cell] = -total * pulledGap * FULL_SCORE * unit;
    byTotal += pulledGap;
  }
  gradient[gradient.length - 1] += byTotal;
}

/** The gradient over the minibatches whose turn it is at this step. */
export function gradientAt(loss: Loss, step: number): Float64Array {
  const { kernel, prices, parameters, gradient, shares, byShare, sums } = loss;
  const { minibatches, inverseRates } = loss.matrix;
  const weights = currentWeights(loss);
  const [memberCount, last] = [weights.length, gradient.length - 1];
  let total = 0;
  let cost = 0;
  for (let member = 0; member < memberCount; member++) {
    shares[member] = weights[member] * inverseRates[member];
    total += weights[member];
    cost += weights[member] * prices[member];
  }
  gradient.fill(0);
  for (let turn = 0; turn < Math.min(MINIBATCHES_A_STEP, minibatches.length); turn++) {
    const minibatch = minibatches[(step * MINIBATCHES_A_STEP + turn) % minibatches.length];
    kernel.mixAndDot(minibatch.values, shares, sums, () => differentiate(loss, minibatch, total), byShare);
    for (let member = 0; member < memberCount; member++) gradient[member] += byShare[member] * shares[member];
  }
  gradient[last] += (TOTAL_PENALTY * log(total / TYPICAL_TOTAL_WEIGHT)) / total;
  for (let member = 0; member < memberCount; member++) {
    const byWeight = gradient[last] + (prices[member] - cost / total) / total;
    gradient[member] += byWeight * weights[member] + SPREAD_PENALTY * parameters[member];
  }
  for (let bias = memberCount; bias < last; bias++) gradient[bias] += BIAS_PENALTY * parameters[bias];
  gradient[last] *= total;
  return gradient;
}
