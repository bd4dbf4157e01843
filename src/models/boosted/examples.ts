// The training rows with their weights and folds, as all parts of a blend learn from them.

import { pick } from "../../core/arrays";
import { log } from "../../core/math";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { talliedCases, withCountsWrittenOut } from "../../data/row-weights";
import type { TrainingSet } from "../../data/training-set";
import { emptyStepRows, type StepRows } from "../../kernel/contract/boosting";
import type { Objective } from "../../kernel/contract/boosting-training";
import { distinctRowsOf } from "./distinct-rows";
import { outputCountOf } from "./fitted/outputs";
import { FOLDS, MOST_LOGITS } from "./settings";

export interface Examples {
  readonly set: TrainingSet;
  /** With a mean of 1. */
  readonly weights: Float32Array;
  /** The fold in which each row is held out. */
  readonly folds: Uint8Array;
}

/** The rows of each class are dealt out to the folds in turn. */
export function examplesOf(given: TrainingSet, random: Random, mostLogits = MOST_LOGITS): Examples {
  const set = distinctRowsOf(withCountsWrittenOut(given), mostLogits, random);
  const folds = new Uint8Array(set.labels.length);
  let dealt = 0;
  for (const rows of rowsByClass(set.labels, set.classCount))
    for (const row of random.shuffle(rows)) folds[row] = dealt++ % FOLDS;
  // The labels of one case are held out together, or each would be predicted from its opposite.
  const cases = given.rowWeights && talliedCases(set);
  if (cases) for (const [row, first] of cases.entries()) folds[row] = folds[first];
  const weights = set.rowWeights ? new Float32Array(set.rowWeights) : new Float32Array(folds.length).fill(1);
  return { set, weights, folds };
}

export function classSharesOf({ set, weights }: Examples): Float64Array {
  const shares = new Float64Array(set.classCount);
  for (let row = 0; row < weights.length; row++) shares[set.labels[row]] += weights[row] / weights.length;
  return shares;
}

/** The logits that know only the sizes of the classes. Half a row keeps those of an absent class finite. */
export function priorOf(examples: Examples): Float64Array {
  const logs = classSharesOf(examples).map((share) => log(share + 0.5 / examples.weights.length));
  return logs.length <= 2 ? Float64Array.of((logs[1] ?? logs[0]) - logs[0]) : logs;
}

/** What a task needs of the examples. */
export interface FoldedRows {
  readonly rows: StepRows;
  readonly outputs: number;
  readonly labels: Int32Array;
  readonly weights: Float32Array;
  readonly folds: Uint8Array;
}

export function foldedRowsOf({ set, weights, folds }: Examples, rows: StepRows): FoldedRows {
  const labels = new Int32Array(rows.stride);
  labels.set(set.labels);
  return { rows, outputs: outputCountOf(set.classCount), labels, weights, folds };
}

export function objectiveOf({ rows, outputs, labels, weights, folds }: FoldedRows, fold: number): Objective {
  const learnt = new Float32Array(rows.stride);
  const held = new Float32Array(rows.stride);
  for (let row = 0; row < rows.rows; row++) {
    held[row] = weights[row] * Number(folds[row] === fold);
    learnt[row] = weights[row] - held[row];
  }
  return { rows, outputs, labels, weights: learnt, heldWeights: held };
}

export const EACH_FOLD = /* @__PURE__ */ Array.from({ length: FOLDS }, (_, fold) => fold);

/** Takes each row's logits from the fold that held it out, and lays them out row by row. */
export function outOfFold(
  { rows, outputs, folds }: FoldedRows,
  byFold: readonly Float32Array[],
): Float32Array {
  const logits = new Float32Array(rows.rows * outputs);
  for (let row = 0, cell = 0; row < rows.rows; row++) {
    const own = byFold[folds[row]];
    for (let output = 0; output < outputs; output++) logits[cell++] = own[output * rows.stride + row];
  }
  return logits;
}

export function pickFolded(
  { rows, outputs, labels, weights, folds }: FoldedRows,
  picked: Int32Array,
): FoldedRows {
  const axisCount = rows.steps.length / rows.stride;
  const part = emptyStepRows(picked.length, axisCount);
  for (let axis = 0; axis < axisCount; axis++) {
    for (let at = 0; at < picked.length; at++)
      part.steps[axis * part.stride + at] = rows.steps[axis * rows.stride + picked[at]];
  }
  const pickedLabels = new Int32Array(part.stride);
  pickedLabels.set(pick(labels, picked));
  return {
    rows: part,
    outputs,
    labels: pickedLabels,
    weights: new Float32Array(picked.length).map((_, at) => weights[picked[at]]),
    folds: new Uint8Array(picked.length).map((_, at) => folds[picked[at]]),
  };
}
