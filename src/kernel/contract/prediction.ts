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
export const SIMILARITIES = ["shortest", "longest", "middle-max", "middle-min"] as const;
export type TieRule = (typeof TIE_RULES)[number];
export type Similarity = (typeof SIMILARITIES)[number];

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
/** Bounds the sum of a ensemble's weights, and FULL_SCORE times this its biases, so that sums fit 32 bits. */
export const MAX_TOTAL_WEIGHT = 2 ** 20;

/**
 * A weighted voters whose boxes, codes and samples are all on the grid, with γ = 1 and nothing unset.
 * With D_c the steps from a row to a member's nearest box of class c (255 if it has none), the member
 * scores max(0, FULL_SCORE + penalties[min D] − penalties[D_c]) for c.
 */
export interface WeightedMembers extends Voters {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  /** One for each distance, never falling. */
  readonly penalties: Int32Array;
}

/** What a learning rule works on. */
export interface EditorInput {
  /** Samples as `project` lays them out. Such a run of [lower, upper] pairs is a range. */
  readonly ranges: Float32Array;
  readonly gamma: Float32Array;
  readonly classCount: number;
  /** The class number that stands for no label, or −1. It is compatible with every class, and a rival of all. */
  readonly unlabelled: number;
}

export interface Partner {
  readonly box: number;
  /** 1 − similarity. */
  readonly distance: number;
}

/**
 * The searches and changes from which a learning rule is written. Boxes are numbered as they are made.
 * Of equally good boxes, a search returns the lowest number; of none, −1.
 */
export interface BoxEditor {
  /** Makes a range available as a sample, until the next call of `stage` or `bestPartner`. */
  stage(range: Float32Array): number;
  /** Copies a box's bounds into `range`, and returns it. */
  read(box: number, range: Float32Array): Float32Array;
  /** Among the boxes of exactly this class. */
  firstContaining(sample: number, label: number): number;
  /** The compatible box of highest membership whose hull with the sample fits θ and, if asked, meets no rival. */
  nearestGrowable(sample: number, label: number, theta: number, avoidsRivals: boolean): number;
  /** The most similar compatible box within `farthest` whose hull with `box` fits θ and meets no rival. */
  bestPartner(
    box: number,
    label: number,
    theta: number,
    similarity: Similarity,
    farthest: number,
  ): Partner | null;
  /** The class's `k` boxes of highest Simpson membership, highest first. */
  nearestBySum(sample: number, label: number, k: number): number[];
  /** The boxes that meet the sample and are rivals of this class, ascending. */
  rivalsMeeting(sample: number, label: number): number[];
  /** Replaces a box by its hull with the sample. */
  grow(box: number, sample: number): void;
  /** Gives a box the sample's bounds. */
  write(box: number, sample: number): void;
  /** Makes a box from the sample and returns its number. */
  add(sample: number, label: number): number;
  relabel(box: number, label: number): void;
  /** The box keeps its number, and its place in the bounds that `learn` returns. */
  remove(box: number): void;
}

/** The width of a line is a multiple of this. */
export const MATVEC_STEP = 8;

/** The products that fitting a weight for each line of a matrix needs. */
export interface MatvecKernel {
  /**
   * Fills `sums` with the sum of the lines, each times its weight, added in order. Once `revise` has changed
   * them, fills `dots` with each line's dot product with them: MATVEC_STEP running sums, whose upper half is
   * added to the lower until one is left. `revise` must not call the kernel.
   */
  mixAndDot(
    lines: Int16Array,
    weights: Float32Array,
    sums: Float32Array,
    revise: () => void,
    dots: Float32Array,
  ): void;
}

export interface Kernel {
  readonly backend: Backend;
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
