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

/** How boxes of equal membership are told apart: by their counts, their centres or their corners. */
export const TIE_RULES = ["count", "manhattan", "corners"] as const;
export type TieRule = (typeof TIE_RULES)[number];

/** How a list of boxes answers. */
export interface Membership {
  /** Simpson's membership, which sums the gaps and needs complete points, in place of GFMM's. */
  readonly isSimpson: boolean;
  readonly tieRule: TieRule;
}

export interface Boxes extends Axes, Bounds, Membership {
  readonly labels: Int32Array;
  readonly counts: Int32Array;
}

/** Lists of boxes that predict together, none of them empty. A backend may cache by its identity. */
export interface Voters {
  readonly members: readonly Boxes[];
  readonly classCount: number;
}

/** Coordinates on the grid are the multiples of 1/GRID_STEPS below 1. */
export const GRID_STEPS = 256;
export const FULL_SCORE = 256;
/** Bounds the sum of the members' weights, and FULL_SCORE times this the biases, so that sums fit 32 bits. */
export const MAX_TOTAL_WEIGHT = 2 ** 20;

/**
 * Weighted members whose boxes, codes and samples are all on the grid, with γ = 1 and nothing unset.
 * With D_c the steps from a row to a member's nearest box of class c (255 if it has none), the member
 * scores max(0, FULL_SCORE + penalties[min D] − penalties[D_c]) for c.
 */
export interface WeightedMembers extends Voters {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  /** One for each distance, never falling. */
  readonly penalties: Int32Array;
}

export interface Kernel {
  readonly backend: Backend;
  /** The compiled kernels, which workers are sent. Null for pure TypeScript. */
  readonly module: WebAssembly.Module | null;
  readonly selection: SelectionKernel;
  /** Each member's winning box, member by member and row by row. */
  listWinners(voters: Voters, samples: Samples): Int32Array;
  /**
   * Each member's vote, summed row by row and class by class. With `stopsEarly`,
   * a row takes no more votes once its leader cannot be caught.
   */
  countVotes(voters: Voters, samples: Samples, stopsEarly: boolean): Int32Array;
  /** The members' class memberships, summed in float64 in member order, row by row and class by class. */
  sumMemberships(voters: Voters, samples: Samples): Float64Array;
  /**
   * Bias plus weighted scores, row by row and class by class. With `stopsEarly`, a row takes no more
   * scores once its leader cannot be caught.
   */
  sumScores(ensemble: WeightedMembers, samples: Samples, stopsEarly: boolean): Int32Array;
}
