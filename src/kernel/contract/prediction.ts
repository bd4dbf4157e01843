// What the two backends compute. Both work in float32 and round after every operation, so their
// results are identical. docs/architecture.md gives the order of operations and the tie rules.

import type { BoostingKernel } from "./boosting";
import type { Samples } from "./samples";

export type { Samples };

/** What runs the hot loops: WebAssembly SIMD, or pure TypeScript. The results are the same. */
export type Backend = "wasm" | "js";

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

/** Lists of boxes that predict together, none of them empty. A backend may cache by the identity of `members`. */
export interface Voters {
  readonly members: readonly Boxes[];
  readonly classCount: number;
}

/** A count that takes up the `votes` of the members before `start`, and goes on to those before `end`. */
export interface VotePart {
  readonly start: number;
  readonly end: number;
  readonly votes: Int32Array;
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

/** The FH-DES boxes of a whole pool. Member m has boxes `starts[m]` to `starts[m + 1]` − 1. */
export interface Cover extends Bounds {
  readonly axes: number;
  readonly starts: Int32Array;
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

export interface PoolOutput {
  readonly votes: Int32Array;
  /** The members' probabilities, as samples with one column for each member and class. */
  readonly profiles: Samples | null;
}

/** What dynamic selection uses. Its samples are points with nothing unset. */
export interface SelectionKernel {
  /** 0.7·b₁ + 0.3·b₂ of each member's two highest memberships (b₁ alone for one box), row by row. */
  coverMemberships(cover: Cover, points: Samples, isSmooth: boolean): Float32Array;
  /** The weight behind each class, row by row. `weights` is laid out like `votes`. */
  weighVotes(votes: Int32Array, weights: Float32Array, members: number, classCount: number): Float64Array;
  /** For each query, its k nearest of the one member's point boxes: nearest first, then lowest first. */
  nearestPoints(reference: Voters, queries: Samples, k: number): Int32Array;
  perceptronVotes(pool: Perceptrons, points: Samples, wantsProfiles: boolean): PoolOutput;
}

export interface Kernel {
  readonly backend: Backend;
  /** The compiled kernels, which workers are sent. Null for pure TypeScript. */
  readonly module: WebAssembly.Module | null;
  readonly selection: SelectionKernel;
  readonly boosting: BoostingKernel;
  /** Each member's winning box, member by member and row by row. */
  listWinners(voters: Voters, samples: Samples): Int32Array;
  /**
   * Each member's vote, summed row by row and class by class. With `stopsEarly`,
   * a row takes no more votes once its leader cannot be caught.
   */
  countVotes(voters: Voters, samples: Samples, stopsEarly: boolean, part?: VotePart): Int32Array;
  /** The members' class memberships, summed in float64 in member order, row by row and class by class. */
  sumMemberships(voters: Voters, samples: Samples): Float64Array;
  /**
   * Bias plus weighted scores, row by row and class by class. With `stopsEarly`, a row takes no more
   * scores once its leader cannot be caught.
   */
  sumScores(ensemble: WeightedMembers, samples: Samples, stopsEarly: boolean): Int32Array;
}
