import {
  addSums,
  addTermSums,
  type BoostedBoxes,
  type BoostingKernel,
  type Cuts,
  FORM_BYTES,
  type LinearModel,
  type StepRows,
  type Terms,
} from "../contract/boosting";
import { toSteps } from "./step-grid";

/**
 * A row goes from a box to the first of the boxes cut from it that takes the row. So each box has two
 * successors to try: its own first cut, and the next cut of its parent. 0 stands for none.
 */
function successorsOf(parents: Uint8Array): { firstCuts: Uint8Array; nextCuts: Uint8Array } {
  const firstCuts = new Uint8Array(parents.length);
  const nextCuts = new Uint8Array(parents.length);
  for (let box = parents.length - 1; box > 0; box--) {
    nextCuts[box] = firstCuts[parents[box]];
    firstCuts[parents[box]] = box;
  }
  return { firstCuts, nextCuts };
}

/** Fills `found` with the box of each of its rows. */
export function findBoxes(
  { axes, parents, edges }: Cuts,
  { stride, steps }: StepRows,
  found: Uint8Array,
): void {
  const { firstCuts, nextCuts } = successorsOf(parents);
  for (let row = 0; row < found.length; row++) {
    let box = 0;
    for (let cut = firstCuts[0]; cut > 0; ) {
      if (steps[axes[cut] * stride + row] > edges[cut]) box = cut;
      cut = box === cut ? firstCuts[cut] : nextCuts[cut];
    }
    found[row] = box;
  }
}

/** Fills `values` with one term of each row. */
export function readTerm(
  { axes, forms }: Terms,
  term: number,
  { stride, steps }: StepRows,
  values: Uint8Array,
): void {
  const [level, value, mask] = forms.subarray(FORM_BYTES * term);
  for (let row = 0, cell = axes[term] * stride; row < stride; row++, cell++)
    values[row] = steps[cell] === level ? value : steps[cell] & mask;
}

export function sumTerms(model: LinearModel, rows: StepRows): Float32Array {
  const { axes, outputs, weights } = model;
  const { stride } = rows;
  const width = axes.length + 1;
  const logits = new Float32Array(outputs * stride);
  const values = new Uint8Array(stride);
  for (let output = 0; output < outputs; output++)
    logits.fill(weights[output * width + axes.length], output * stride, (output + 1) * stride);
  for (let term = 0; term < axes.length; term++) {
    readTerm(model, term, rows, values);
    for (let output = 0, cell = 0; output < outputs; output++) {
      const weight = weights[output * width + term];
      for (let row = 0; row < stride; row++) logits[cell++] += Math.fround(values[row] * weight);
    }
  }
  return logits;
}

function sumBoxValues(
  { outputs, starts, axes, parents, edges, values }: BoostedBoxes,
  rows: StepRows,
): Int32Array {
  const sums = new Int32Array(rows.rows * outputs);
  const found = new Uint8Array(rows.rows);
  for (let round = 0; round + 1 < starts.length; round++) {
    const [start, end] = [starts[round], starts[round + 1]];
    const cuts = {
      axes: axes.subarray(start),
      parents: parents.subarray(start, end),
      edges: edges.subarray(start),
    };
    findBoxes(cuts, rows, found);
    for (let row = 0, cell = 0; row < found.length; row++) {
      const first = (start + found[row]) * outputs;
      for (let output = 0; output < outputs; output++) sums[cell++] += values[first + output];
    }
  }
  return sums;
}

export const jsBoosting: BoostingKernel = {
  toSteps,
  addLogits({ grid, boosted, linear }, samples, ofBoxes, ofTerms) {
    const rows = toSteps(grid, samples);
    if (boosted) addSums(ofBoxes, boosted.unit, sumBoxValues(boosted, rows));
    if (linear) addTermSums(ofTerms, linear.outputs, rows.stride, sumTerms(linear, rows));
  },
  sumTerms,
};
