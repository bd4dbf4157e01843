// A model has an output for each class, except that two classes share one: the logit of class 1, against 0 for class 0.

import { exp, softmaxRows } from "../../../core/math";
import type { Renumbering } from "../../../fitted/fit-record";

const LARGEST_LOGIT = 700;

export function outputCountOf(classCount: number): number {
  return classCount <= 2 ? 1 : classCount;
}

/** From logits row by row and class by class. */
export function toOutputs(logits: Float64Array, classCount: number): Float64Array {
  if (classCount !== 2) return logits;
  const outputs = new Float64Array(logits.length / 2);
  for (let row = 0; row < outputs.length; row++) outputs[row] = logits[2 * row + 1] - logits[2 * row];
  return outputs;
}

/** One row's outputs as a logit for each class. Two classes each get half of their difference. */
export function toClassLogits(outputs: ArrayLike<number>, classCount: number): number[] {
  return classCount === 2 ? [-outputs[0] / 2, outputs[0] / 2] : Array.from(outputs);
}

/** One row's outputs once there are more classes, of which the new ones get `blank`. */
export function renumberOutputs(
  outputs: ArrayLike<number>,
  { numbers, classCount }: Renumbering,
  blank = 0,
): Float64Array {
  const logits = new Float64Array(classCount).fill(blank);
  for (const [label, logit] of toClassLogits(outputs, numbers.length).entries())
    logits[numbers[label]] = logit;
  return toOutputs(logits, classCount);
}

/** Row by row and class by class. It may overwrite `outputs`. */
export function probabilitiesOf(outputs: Float64Array, classCount: number): Float64Array {
  if (classCount !== 2) return softmaxRows(outputs, classCount);
  const probabilities = new Float64Array(2 * outputs.length);
  for (let row = 0; row < outputs.length; row++) {
    const odds = exp(Math.min(LARGEST_LOGIT, outputs[row]));
    probabilities[2 * row] = 1 / (1 + odds);
    probabilities[2 * row + 1] = odds / (1 + odds);
  }
  return probabilities;
}
