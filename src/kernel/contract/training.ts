// The part of the contract that only training needs. `hyperboxes/predict` ships none of it.

import type { BoostingTrainer } from "./boosting-training";
import type { Bounds, Cover, Kernel, Samples, SelectionKernel } from "./prediction";

export const SIMILARITIES = ["shortest", "longest", "middle-max", "middle-min"] as const;
export type Similarity = (typeof SIMILARITIES)[number];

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

/** The width of a matrix is a multiple of this. */
export const MATVEC_STEP = 8;

/** The products that fitting a weight for each row of a matrix needs. */
export interface MatvecKernel {
  /**
   * Fills `sums` with the sum of the matrix's rows, each times its weight, added in order. Once `revise` has changed
   * them, fills `dots` with each row's dot product with them: MATVEC_STEP running sums, whose upper half is
   * added to the lower until one is left. `revise` must not call the kernel.
   */
  mixAndDot(
    matrix: Int16Array,
    weights: Float32Array,
    sums: Float32Array,
    revise: () => void,
    dots: Float32Array,
  ): void;
}

/** Rows with each member's vote, row by row and member by member. −1 is an abstention. */
export interface VotedRows {
  readonly points: Samples;
  readonly votes: Int32Array;
}

export const EPOCH_LANES = 16;

/**
 * Rows for 16 perceptrons. Where target · (plane · x) ≤ 0, a perceptron's loss rises by its size, and its
 * plane gains draws · target · x.
 */
export interface Epoch {
  /** Row by row. */
  readonly values: Float32Array;
  /** 1 or −1 for each row. */
  readonly targets: Float32Array;
  /** Row by row and lane by lane. */
  readonly draws: Float32Array;
  readonly order: Int32Array;
}

export interface SelectionTrainer {
  /**
   * Extends each member's boxes by the rows that it misses (or hits). A row strictly inside a box changes
   * nothing. Otherwise the box with the nearest centre grows if it stays under θ, or a point box is added.
   */
  coverRows(cover: Cover, rows: VotedRows, labels: Int32Array, coversHits: boolean, theta: number): Cover;
  /** `state` is the 16 losses, then the planes, axis by axis and lane by lane. Returns the state afterwards. */
  perceptronEpoch(epoch: Epoch, state: Float32Array): Float32Array;
}

export interface TrainingKernel extends Kernel, MatvecKernel {
  readonly selection: SelectionKernel & SelectionTrainer;
  readonly boostingTrainer: BoostingTrainer;
  /** Runs `rule` from no boxes. The rule must not call the kernel. */
  learn(input: EditorInput, rule: (editor: BoxEditor) => void): Bounds;
}

/** With many axes every box may stay a point, and then one array serves for both bounds. */
export function copyOfBounds(lower: Float32Array, upper: Float32Array): Bounds {
  let cell = 0;
  while (cell < lower.length && lower[cell] === upper[cell]) cell++;
  const copy = lower.slice();
  return { lower: copy, upper: cell === lower.length ? copy : upper.slice() };
}
