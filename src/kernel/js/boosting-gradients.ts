// The twin of assembly/boost/gradients.ts.

import type { Losses, Objective } from "../contract/boosting-training";

const { fround } = Math;

const float = /* @__PURE__ */ new Float32Array(1);
const bits = /* @__PURE__ */ new Int32Array(float.buffer);
const ONE_BITS = 0x3f800000;

function plusProduct(constant: number, x: number, y: number): number {
  return fround(fround(constant) + fround(x * y));
}

function exp(x: number): number {
  const twos = fround(Math.max(x, -30) * fround(Math.LOG2E));
  // This rounds halves to even, as WebAssembly does.
  const whole = fround(twos + 12582912) - 12582912;
  const rest = fround(twos - whole);
  const tail = plusProduct(0.2402235, rest, plusProduct(0.0558755, rest, fround(0.0096664)));
  float[0] = plusProduct(1, rest, plusProduct(0.6931211, rest, tail));
  bits[0] += whole << 23;
  return float[0];
}

function log(x: number): number {
  float[0] = x;
  const twos = (bits[0] - ONE_BITS) >> 23;
  bits[0] = (bits[0] & 0x7fffff) | ONE_BITS;
  const t = fround(fround(float[0] - 1) / fround(float[0] + 1));
  const square = fround(t * t);
  const series = plusProduct(2, square, plusProduct(0.6655, square, fround(0.4438)));
  return fround(fround(twos * fround(Math.LN2)) + fround(t * series));
}

/** The derivatives of an objective, output by output. */
export class Derivatives {
  readonly gradients: Float32Array;
  readonly hessians: Float32Array;
  readonly importances: Float32Array;

  constructor(private readonly objective: Objective) {
    const { rows, outputs } = objective;
    this.gradients = new Float32Array(rows.stride * outputs);
    this.hessians = new Float32Array(rows.stride * outputs);
    this.importances = new Float32Array(rows.stride);
  }

  at(logits: Float32Array, importanceFloor = 0, wantsLosses = true): Losses {
    const { weights, heldWeights } = this.objective;
    const sums = new Float64Array(6);
    for (let row = 0; row < weights.length; row++) {
      const loss = this.differentiateRow(logits, row, fround(importanceFloor), wantsLosses);
      sums[row & 1] += fround(weights[row] * loss);
      sums[2 + (row & 1)] += fround(heldWeights[row] * loss);
      sums[4 + (row & 1)] += this.importances[row];
    }
    return { loss: sums[0] + sums[1], heldLoss: sums[2] + sums[3], importance: sums[4] + sums[5] };
  }

  /** Returns the row's loss, or 0 if it is not wanted. */
  private differentiateRow(logits: Float32Array, row: number, floor: number, wantsLoss: boolean): number {
    const { gradients, hessians } = this;
    const { outputs, labels, weights } = this.objective;
    const stride = weights.length;
    const weight = weights[row];
    const own = row + stride * (labels[row] - Number(outputs === 1));
    let top = outputs === 1 ? 0 : logits[row];
    for (let cell = row; cell < logits.length; cell += stride) if (logits[cell] > top) top = logits[cell];
    let sum = outputs === 1 ? exp(-top) : 0;
    for (let cell = row; cell < logits.length; cell += stride) {
      gradients[cell] = exp(fround(logits[cell] - top));
      sum = fround(sum + gradients[cell]);
    }
    let error = 0;
    for (let cell = row; cell < logits.length; cell += stride) {
      const share = fround(gradients[cell] / sum);
      const residual = fround(share - Number(cell === own));
      gradients[cell] = weight * residual;
      hessians[cell] = weight * fround(share * fround(1 - share));
      error = Math.max(error, Math.abs(residual));
    }
    this.importances[row] = weight * fround(error + floor);
    return wantsLoss ? fround(log(sum) + fround(top - (own < 0 ? 0 : logits[own]))) : 0;
  }
}
