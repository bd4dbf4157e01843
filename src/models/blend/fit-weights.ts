// Fits the parts' weights to their out-of-bag logits, by softmax loss.
//
// A row's logits are prior + b + Σ w_p · z_p, where z_p is part p's logits less the prior, and w_p = u_p² is pulled
// towards an equal share.

import { exp, log } from "../../core/math";
import { minimise } from "./minimise";
import { BLENDING } from "./settings";

/** Rows that every part has scored without having learnt them. */
export interface BlendRows {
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

/** Replaces one row's logits by the loss's gradient with respect to them, and returns the loss. */
function differentiate(logits: Float64Array, label: number): number {
  const isBinary = logits.length === 1;
  const own = isBinary ? label - 1 : label;
  let top = isBinary ? 0 : logits[0];
  for (let output = 0; output < logits.length; output++) if (logits[output] > top) top = logits[output];
  const lead = top - (own < 0 ? 0 : logits[own]);
  let total = isBinary ? exp(-top) : 0;
  for (let output = 0; output < logits.length; output++) {
    logits[output] = exp(logits[output] - top);
    total += logits[output];
  }
  for (let output = 0; output < logits.length; output++)
    logits[output] = logits[output] / total - Number(output === own);
  return lead + log(total);
}

/** `point` and `gradient` hold the weights and then the biases. */
function lossAt(
  rows: BlendRows,
  parts: readonly Float32Array[],
  point: Float64Array,
  gradient: Float64Array,
): number {
  const { labels, weights, prior } = rows;
  const logits = new Float64Array(prior.length);
  let loss = 0;
  gradient.fill(0);
  for (let row = 0, start = 0; row < labels.length; row++, start += logits.length) {
    for (let output = 0; output < logits.length; output++) {
      let logit = prior[output] + point[parts.length + output];
      for (let part = 0; part < parts.length; part++) logit += point[part] * parts[part][start + output];
      logits[output] = logit;
    }
    loss += weights[row] * differentiate(logits, labels[row]);
    for (let output = 0; output < logits.length; output++) {
      const slope = weights[row] * logits[output];
      gradient[parts.length + output] += slope;
      for (let part = 0; part < parts.length; part++) gradient[part] += slope * parts[part][start + output];
    }
  }
  return loss;
}

/** `parts` holds each part's logits less the prior, row by row and output by output. */
export function fitWeights(rows: BlendRows, parts: readonly Float32Array[]): BlendWeights {
  const count = parts.length;
  const squared = (roots: Float64Array) => roots.map((value, at) => (at < count ? value * value : value));
  const penalised = (roots: Float64Array, gradient: Float64Array) => {
    const point = squared(roots);
    let value = lossAt(rows, parts, point, gradient);
    for (let at = 0; at < point.length; at++) {
      const [pull, offset] =
        at < count ? [BLENDING.pull, point[at] - 1 / count] : [BLENDING.biasPull, point[at]];
      value += (pull * offset * offset) / 2;
      gradient[at] = (gradient[at] + pull * offset) * (at < count ? 2 * roots[at] : 1);
    }
    return value;
  };
  const start = new Float64Array(count + rows.prior.length).fill(Math.sqrt(1 / count), 0, count);
  const point = squared(
    minimise(penalised, start, 1 / (BLENDING.pull + 4 * rows.labels.length), BLENDING.iterations),
  );
  return {
    weights: point.slice(0, count),
    biases: rows.prior.map((logit, output) => logit + point[count + output]),
    loss: lossAt(rows, parts, point, new Float64Array(point.length)),
  };
}
