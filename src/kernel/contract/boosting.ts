// What the two backends compute to predict with boosted boxes and the linear term.

/** The kernels take rows in blocks of this many. */
export const STEP_BLOCK_ROWS = 64;
/** A box's number within its round is a byte. */
export const MOST_BOXES_A_ROUND = 256;

/** Rows on the byte grid, axis by axis: the step of `row` on `axis` is at `axis * stride + row`. */
export interface StepRows {
  readonly rows: number;
  /** `rows`, rounded up to whole blocks. */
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

/** The cuts of all rounds, one after another. A backend may cache by its identity. */
export interface BoostedBoxes extends Cuts {
  readonly outputs: number;
  /** The place of each round's box 0, and then the number of boxes. */
  readonly starts: Int32Array;
  /** Box by box and output by output. */
  readonly values: Int16Array;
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

/** A backend may cache by its identity. */
export interface LinearModel extends Terms {
  readonly outputs: number;
  /** For each output, a weight for each term and then the bias. */
  readonly weights: Float32Array;
}

export interface BoostingKernel {
  /** The values of each row's boxes, summed in 32 bits, row by row and output by output. */
  sumBoxValues(boxes: BoostedBoxes, rows: StepRows): Int32Array;
  /** The bias plus the weighted terms, added in order. Output by output, `stride` apart. */
  sumTerms(model: LinearModel, rows: StepRows): Float32Array;
}

export function emptyStepRows(rows: number, axisCount: number): StepRows {
  const stride = Math.ceil(rows / STEP_BLOCK_ROWS) * STEP_BLOCK_ROWS;
  return { rows, stride, steps: new Uint8Array(stride * axisCount) };
}
