// Fits the parts' weights to their out-of-bag logits, by softmax loss.
//
// A row's logits are prior + b + Σ w_p · z_p, where z_p is part p's logits less the prior, and w_p = u_p² is pulled
// towards an equal share.

import { emptyStepRows } from "../../kernel/contract/boosting";
import type { BoostingTrainer, LogitLoss, Objective } from "../../kernel/contract/boosting-training";
import { minimise } from "./minimise";
import { BLENDING } from "./settings";

/** Rows that every part has scored without having learnt them. */
export interface BlendRows {
  readonly trainer: BoostingTrainer;
  readonly labels: Int32Array;
  readonly weights: Float64Array;
  readonly prior: Float64Array;
}

export interface BlendWeights {
  readonly weights: Float64Array;
  /** With the prior. */
  readonly biases: Float64Array;
  /** Summed over the rows. */
  readonly loss: number;
}

/** The rows as the kernel takes them. All the arrays go output by output. */
interface Mixture {
  readonly prior: Float64Array;
  readonly parts: readonly Float32Array[];
  readonly logits: Float32Array;
  readonly gradients: Float32Array;
  readonly lossAt: LogitLoss;
}

function objectiveOf({ labels, weights, prior }: BlendRows): Objective {
  const rows = emptyStepRows(labels.length, 0);
  const [padded, learnt] = [new Int32Array(rows.stride), new Float32Array(rows.stride)];
  padded.set(labels);
  learnt.set(weights);
  return {
    rows,
    outputs: prior.length,
    labels: padded,
    weights: learnt,
    heldWeights: new Float32Array(rows.stride),
  };
}

function byOutput(byRow: Float32Array, { rows: { stride }, outputs }: Objective): Float32Array {
  const turned = new Float32Array(stride * outputs);
  for (let row = 0, cell = 0; cell < byRow.length; row++)
    for (let output = 0; output < outputs; output++) turned[output * stride + row] = byRow[cell++];
  return turned;
}

function addScaled(logits: Float32Array, factor: number, part: Float32Array): void {
  for (let cell = 0; cell < logits.length; cell++) logits[cell] += factor * part[cell];
}

/** Both have an even length. Two sums halve the time that each addition waits for the last. */
function dot(a: Float32Array, b: Float32Array): number {
  let [even, odd] = [0, 0];
  for (let cell = 0; cell < a.length; cell += 2) {
    even += a[cell] * b[cell];
    odd += a[cell + 1] * b[cell + 1];
  }
  return even + odd;
}

function sumFrom(values: Float32Array, start: number, end: number): number {
  let total = 0;
  for (let cell = start; cell < end; cell++) total += values[cell];
  return total;
}

/** `point` and `gradient` hold the weights and then the biases. */
function lossOf(
  { prior, parts, logits, gradients, lossAt }: Mixture,
  point: Float64Array,
  gradient: Float64Array,
): number {
  const stride = logits.length / prior.length;
  for (let output = 0; output < prior.length; output++)
    logits.fill(prior[output] + point[parts.length + output], output * stride, (output + 1) * stride);
  for (const [at, part] of parts.entries()) addScaled(logits, point[at], part);
  const { loss } = lossAt(logits, gradients);
  for (const [at, part] of parts.entries()) gradient[at] = dot(gradients, part);
  for (let output = 0; output < prior.length; output++)
    gradient[parts.length + output] = sumFrom(gradients, output * stride, (output + 1) * stride);
  return loss;
}

function fitMixture(mixture: Mixture, rowCount: number): BlendWeights {
  const { parts, prior } = mixture;
  const count = parts.length;
  const squared = (roots: Float64Array) => roots.map((value, at) => (at < count ? value * value : value));
  const penalised = (roots: Float64Array, gradient: Float64Array) => {
    const point = squared(roots);
    let value = lossOf(mixture, point, gradient);
    for (let at = 0; at < point.length; at++) {
      const [pull, offset] =
        at < count ? [BLENDING.pull, point[at] - 1 / count] : [BLENDING.biasPull, point[at]];
      value += (pull * offset * offset) / 2;
      gradient[at] = (gradient[at] + pull * offset) * (at < count ? 2 * roots[at] : 1);
    }
    return value;
  };
  const start = new Float64Array(count + prior.length).fill(Math.sqrt(1 / count), 0, count);
  const point = squared(minimise(penalised, start, 1 / (BLENDING.pull + 4 * rowCount), BLENDING.iterations));
  return {
    weights: point.slice(0, count),
    biases: prior.map((logit, output) => logit + point[count + output]),
    loss: lossOf(mixture, point, new Float64Array(point.length)),
  };
}

/** `parts` holds each part's logits less the prior, row by row and output by output. */
export function fitWeights(rows: BlendRows, parts: readonly Float32Array[]): BlendWeights {
  const objective = objectiveOf(rows);
  const [logits, gradients] = [0, 1].map(() => new Float32Array(objective.rows.stride * objective.outputs));
  const known = {
    prior: rows.prior,
    parts: parts.map((part) => byOutput(part, objective)),
    logits,
    gradients,
  };
  return rows.trainer.fitLogits(objective, (lossAt) => fitMixture({ ...known, lossAt }, rows.labels.length));
}
