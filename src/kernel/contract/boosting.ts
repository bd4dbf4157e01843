// What the two backends compute to predict with boosted boxes and the linear term.

import type { Samples } from "./samples";
import type { StepGrid } from "./step-grid";

/** The kernels take rows in blocks of this many. */
export const STEP_BLOCK_ROWS = 64;
/** A box's number within its round has six bits. */
export const MOST_BOXES_A_ROUND = 64;

/** Rows on the byte grid, axis by axis: the step of `row` on `axis` is at `axis * stride + row`. */
export interface StepRows {
  readonly rows: number;
  /** At least `rows`, in whole blocks. */
  readonly stride: number;
  readonly steps: Uint8Array;
}

/**
 * How one round divides the space. Box 0 starts as the whole of it. Each later box, in turn, takes from its
 * earlier `parent` the part that lies above `edge` on `axis`. So a row lies in exactly one box.
 */
export interface Cuts {
  readonly axes: Int32Array;
  readonly parents: Uint8Array;
  readonly edges: Uint8Array;
}

/** The cuts of all rounds, one after another. */
export interface BoostedBoxes extends Cuts {
  readonly outputs: number;
  /** The place of each round's box 0, and then the number of boxes. */
  readonly starts: Int32Array;
  /** Box by box and output by output. */
  readonly values: Int8Array;
  /** The logit that a value of 1 stands for. */
  readonly unit: number;
}

export const FORM_BYTES = 3;

/**
 * The inputs of a linear model. Each reads one axis, and has a form of three bytes: level, value and mask.
 * It is `value` where the step is `level`, and elsewhere `step & mask`. So it is either the step itself,
 * with a stand-in for missing cells, or an indicator.
 */
export interface Terms {
  readonly axes: Int32Array;
  readonly forms: Uint8Array;
}

export interface LinearModel extends Terms {
  readonly outputs: number;
  /** For each output, a weight for each term and then the bias. */
  readonly weights: Float32Array;
}

/** The parts that read one grid. A backend may cache by its identity. */
export interface GridModel {
  readonly grid: StepGrid;
  readonly boosted: BoostedBoxes | null;
  readonly linear: LinearModel | null;
}

export interface BoostingKernel {
  toSteps(grid: StepGrid, samples: Samples): StepRows;
  /**
   * Adds the unit times the sum of the values of each row's boxes to `ofBoxes`, and then the sum of its terms to
   * `ofTerms`. Both go row by row and output by output, and may be one array.
   */
  addLogits(model: GridModel, samples: Samples, ofBoxes: Float64Array, ofTerms: Float64Array): void;
  /** The bias plus the weighted terms, added in order. Output by output, `stride` apart. */
  sumTerms(model: LinearModel, rows: StepRows): Float32Array;
}

export function emptyStepRows(rows: number, axisCount: number): StepRows {
  const blocks = Math.ceil(rows / STEP_BLOCK_ROWS);
  // With an odd number of blocks, the cells of one row do not compete for the same place in the processor's cache.
  const stride = (blocks < 8 ? blocks : blocks | 1) * STEP_BLOCK_ROWS;
  return { rows, stride, steps: new Uint8Array(stride * axisCount) };
}

/** Adds the results of the two kernels to the logits. */
export function addSums(logits: Float64Array, unit: number, sums: Int32Array, first = 0): void {
  for (let cell = 0; cell < logits.length; cell++) logits[cell] += unit * sums[first + cell];
}

export function addTermSums(
  logits: Float64Array,
  outputs: number,
  stride: number,
  sums: Float32Array,
  first = 0,
): void {
  for (let row = first, cell = 0; cell < logits.length; row++)
    for (let output = 0; output < outputs; output++) logits[cell++] += sums[output * stride + row];
}
