// The part of the contract that dynamic selection uses. Its samples are points with nothing unset.

import type { Bounds, Samples, Voters } from "./prediction";

/** The FH-DES boxes of a whole pool. Member m has boxes `starts[m]` to `starts[m + 1]` − 1. */
export interface Cover extends Bounds {
  readonly axes: number;
  readonly starts: Int32Array;
}

/** Rows with each member's vote, row by row and member by member. −1 is an abstention. */
export interface VotedRows {
  readonly points: Samples;
  readonly votes: Int32Array;
}

/**
 * Calibrated perceptrons: for each member and fold, one unit for each class, or only for the second of
 * two. A unit's share is base + Σ clamp((f − start)·slope, 0, rise) over its ramps, where f = bias + a·x.
 * A member's probabilities are the mean over its folds of the shares, each divided by their sum.
 */
export interface Perceptrons {
  readonly members: number;
  readonly folds: number;
  readonly classCount: number;
  readonly axes: number;
  /** For each unit: base, bias, then a. */
  readonly planes: Float32Array;
  /** Unit u has ramps `rampStarts[u]` to `rampStarts[u + 1]` − 1. */
  readonly rampStarts: Int32Array;
  /** For each ramp: start, slope, rise. */
  readonly ramps: Float32Array;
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

export interface PoolOutput {
  readonly votes: Int32Array;
  /** The members' probabilities, as samples with one column for each member and class. */
  readonly profiles: Samples | null;
}

export interface SelectionKernel {
  /** 0.7·b₁ + 0.3·b₂ of each member's two highest memberships (b₁ alone for one box), row by row. */
  coverMemberships(cover: Cover, points: Samples, isSmooth: boolean): Float32Array;
  /** The weight behind each class, row by row. `weights` is laid out like `votes`. */
  weighVotes(votes: Int32Array, weights: Float32Array, members: number, classCount: number): Float64Array;
  /** For each query, its k nearest of the one member's point boxes: nearest first, then lowest first. */
  nearestPoints(reference: Voters, queries: Samples, k: number): Int32Array;
  perceptronVotes(pool: Perceptrons, points: Samples, wantsProfiles: boolean): PoolOutput;
}

/** What only training needs. */
export interface SelectionTrainer {
  /**
   * Extends each member's boxes by the rows that it misses (or hits). A row strictly inside a box changes
   * nothing. Otherwise the box with the nearest centre grows if it stays under θ, or a point box is added.
   */
  coverRows(cover: Cover, rows: VotedRows, labels: Int32Array, coversHits: boolean, theta: number): Cover;
  /** `state` is the 16 losses, then the planes, axis by axis and lane by lane. Returns the state afterwards. */
  perceptronEpoch(epoch: Epoch, state: Float32Array): Float32Array;
}
