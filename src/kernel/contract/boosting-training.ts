// What the two backends compute to train boosted boxes and the linear term. Both round to float32 after
// every operation, and add in the same order.

import type { Cuts, LinearModel, StepRows, Terms } from "./boosting";

/** Axes are searched in groups of this many. */
export const AXIS_GROUP = 4;
/** A histogram's bin holds three sums of gradients and one of hessians. */
export const BIN_LANES = 4;
/** Sums by box are kept apart for rows whose numbers differ modulo this. */
export const BOX_SUM_PARTS = 4;

/** A softmax loss over labelled rows. Each array has `stride` values, and the rows past the last weigh nothing. */
export interface Objective {
  readonly rows: StepRows;
  /** One for each class. Two classes have one output: the logit of class 1, against 0 for class 0. */
  readonly outputs: number;
  readonly labels: Int32Array;
  /** 0 for the rows that are held out. */
  readonly weights: Float32Array;
  /** 0 for the rows that are learnt. */
  readonly heldWeights: Float32Array;
}

export interface Losses {
  readonly loss: number;
  readonly heldLoss: number;
  /** The sum of the rows' importances: a row's weight times the sum of a floor and its largest error. */
  readonly importance: number;
}

export interface SearchSettings {
  /** A multiple of AXIS_GROUP. */
  readonly axisCount: number;
  readonly histogramCount: number;
  /** A step's bin is (step + offset) >> shift, with an offset below 2 ** shift. At most 6. */
  readonly shift: number;
  readonly l2: number;
  /** Each side of a cut needs this sum of hessians. */
  readonly leastHessian: number;
  readonly importanceFloor: number;
}

export interface RowDraw {
  readonly seed: number;
  /** A row is drawn with the chance of its importance times this, and counts for the inverse of that chance. */
  readonly factor: number;
  /** For each output, what its gradient adds to a bin's first three lanes, and its hessian to the last. */
  readonly directions: Float32Array;
}

/** The best cut of one histogram on each axis that is searched. It is valid until the next call. */
export interface BestCuts {
  readonly gains: Float32Array;
  /** The sum of the first and the last bin above which a cut has that gain. */
  readonly places: Int32Array;
}

/** The operations from which a round of boosting is written. It holds logits, and a list of drawn rows. */
export interface CutSearch {
  /** Finds the gradients, hessians and importances at the present logits. Without `wantsLosses` those are 0. */
  differentiate(wantsLosses: boolean): Losses;
  /** Makes the list of rows. `squares` is the sum of their squared gradient lanes. */
  drawRows(draw: RowDraw): { count: number; squares: number };
  useAxes(axes: Int32Array, offset: number): void;
  /** From the rows at the places `start` to `end` − 1 of the list. */
  fillHistogram(histogram: number, start: number, end: number): void;
  subtractHistogram(from: number, part: number): void;
  /** Fills `found`, and returns the histogram's sum of hessians. */
  scanHistogram(histogram: number, found: BestCuts): number;
  /** Moves the rows at or below `edge` to the front, keeping their order. Returns the place of the first other one. */
  partition(start: number, end: number, axis: number, edge: number): number;
  /** Finds the box of every row, drawn or not. The result is valid until the next call of this method. */
  placeRows(cuts: Cuts): Uint8Array;
  /** For each output and box, BOX_SUM_PARTS pairs of a sum of gradients and one of hessians. Valid until the next call. */
  sumByBox(boxCount: number): Float32Array;
  /** Takes a value for each output and box. */
  addToLogits(values: Float32Array): void;
  /** A copy, output by output. */
  logits(): Float32Array;
}

/** Finds the losses at these weights, and fills `gradient` with that of `loss`, in the same layout. */
export type LinearLoss = (weights: LinearModel["weights"], gradient: Float32Array) => Losses;

/** The same for logits, output by output. */
export type LogitLoss = (logits: Float32Array, gradients: Float32Array) => Losses;

/** `work` must not call the kernel in any other way. It starts again if memory runs out. */
export interface BoostingTrainer {
  searchCuts<Result>(
    objective: Objective,
    logits: Float32Array,
    settings: SearchSettings,
    work: (search: CutSearch) => Result,
  ): Result;
  fitTerms<Result>(objective: Objective, terms: Terms, work: (loss: LinearLoss) => Result): Result;
  fitLogits<Result>(objective: Objective, work: (loss: LogitLoss) => Result): Result;
}

export function binCountFor(shift: number): number {
  return (256 >> shift) + 1;
}
