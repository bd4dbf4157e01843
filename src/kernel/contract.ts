// What the two backends compute. Both work in float32 and round after every operation, so their
// results are identical. docs/architecture.md gives the order of operations and the tie rules.

import type { SelectionKernel } from "./selection";

export type Backend = "wasm" | "js";

/**
 * Scaled rows, column by column: the cell of `row` in `column` is at `column * rows + row`.
 * For points `upper` is the same array as `lower`. NaN is an unset value. A column of categories
 * holds their numbers, which `Axes.codes` turns into coordinates.
 */
export interface Samples {
  readonly rows: number;
  readonly lower: Float32Array;
  readonly upper: Float32Array;
}

/** The space that one list of boxes lives in. */
export interface Axes {
  /** The column that each axis reads. */
  readonly features: Int32Array;
  readonly gamma: Float32Array;
  /** For each axis, the length of its table in `codes`: 0 unless the column holds categories. */
  readonly codeCounts: Int32Array;
  readonly codes: Float32Array;
}

/** V and W, box by box: axis j of box i is at `i * axes + j`. Both are NaN on an unset axis. */
export interface Bounds {
  readonly lower: Float32Array;
  readonly upper: Float32Array;
}

export interface Boxes extends Axes, Bounds {
  readonly labels: Int32Array;
  readonly counts: Int32Array;
}

/** Lists of boxes that predict together, none of them empty. A backend may cache by its identity. */
export interface Committee {
  readonly members: readonly Boxes[];
  readonly classCount: number;
}

/** Coordinates on the grid are the multiples of 1/GRID_STEPS below 1. */
export const GRID_STEPS = 256;
export const FULL_SCORE = 256;
/** Bounds the sum of a panel's weights, and FULL_SCORE times this its biases, so that sums fit 32 bits. */
export const MAX_TOTAL_WEIGHT = 2 ** 20;

/**
 * A weighted committee whose boxes, codes and samples are all on the grid, with γ = 1 and nothing unset.
 * With D_c the steps from a row to a member's nearest box of class c (255 if it has none), the member
 * scores max(0, FULL_SCORE + penalties[min D] − penalties[D_c]) for c.
 */
export interface Panel extends Committee {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  /** One for each distance, never falling. */
  readonly penalties: Int32Array;
}

/** The searches and changes from which a learning rule is written. Boxes are numbered as they are made. */
export interface BoxEditor {
  /** The lowest-numbered box of the class that contains the sample, or −1. */
  firstContaining(sample: number, label: number): number;
  /**
   * Of the boxes of the class whose hull with the sample fits θ and meets no box of another class,
   * the one with the highest membership, then the lowest number; or −1.
   */
  nearestGrowable(sample: number, label: number, theta: number): number;
  /** Replaces a box by its hull with the sample. */
  grow(box: number, sample: number): void;
  /** Makes a box from the sample and returns its number. */
  add(sample: number, label: number): number;
}

export interface Kernel {
  readonly backend: Backend;
  readonly selection: SelectionKernel;
  /** Runs `rule` from no boxes, on samples laid out by `project`. The rule must not call the kernel. */
  learn(
    ranges: Float32Array,
    gamma: Float32Array,
    classCount: number,
    rule: (editor: BoxEditor) => void,
  ): Bounds;
  /**
   * Each member's vote by the count rule, summed row by row and class by class. With `stopsEarly`,
   * a row takes no more votes once its leader cannot be caught.
   */
  countVotes(committee: Committee, samples: Samples, stopsEarly: boolean): Int32Array;
  /** The members' class memberships, summed in float64 in member order, row by row and class by class. */
  sumMemberships(committee: Committee, samples: Samples): Float64Array;
  /**
   * Bias plus weighted scores, row by row and class by class. With `stopsEarly`, a row takes no more
   * scores once its leader cannot be caught.
   */
  sumScores(panel: Panel, samples: Samples, stopsEarly: boolean): Int32Array;
}
