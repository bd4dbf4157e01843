// Boosted boxes and the linear term read rows as bytes: each axis has 256 steps.

import { UNSEEN_CATEGORY } from "./categories";

/** Where training rows had missing numbers, these lie apart from all the others. */
export const MISSING_STEP = 0;

/** Linear between the knots, which ascend, and level beyond them. */
export interface StepScale {
  readonly knots: Float32Array;
  readonly steps: Uint8Array;
}

export interface NumberFeature extends StepScale {
  readonly kind: "number";
  readonly column: number;
  readonly missingStep: number;
}

export interface CategoryFeature {
  readonly kind: "category";
  readonly column: number;
  /** For each axis, the step of each category number. */
  readonly tables: readonly Uint8Array[];
}

/** The categories of two columns, taken together. */
export interface PairFeature {
  readonly kind: "pair";
  readonly column: number;
  readonly other: number;
  /** The pairs with category c in `column` are listed from `starts[c]` on, by their ascending category in `other`. */
  readonly starts: Int32Array;
  readonly others: Int32Array;
  /** For each axis, the step of each listed pair, and then that of all the rest. */
  readonly tables: readonly Uint8Array[];
}

export type Feature = NumberFeature | CategoryFeature | PairFeature;

/** The features' axes are numbered in order. */
export type StepGrid = readonly Feature[];

export function axisCountOf(feature: Feature): number {
  return feature.kind === "number" ? 1 : feature.tables.length;
}

export function columnsOf(feature: Feature): number[] {
  return feature.kind === "pair" ? [feature.column, feature.other] : [feature.column];
}

/** The feature of each axis. */
export function featuresByAxis(grid: StepGrid): Feature[] {
  return grid.flatMap((feature) => new Array<Feature>(axisCountOf(feature)).fill(feature));
}

export function stepAt({ knots, steps }: StepScale, value: number): number {
  const last = knots.length - 1;
  if (value <= knots[0]) return steps[0];
  if (value >= knots[last]) return steps[last];
  let low = 0;
  // No branch, since it could not be predicted.
  for (let span = last; span > 1; span -= span >> 1)
    low += (span >> 1) & -Number(knots[low + (span >> 1)] <= value);
  return (
    (steps[low] +
      0.5 +
      ((steps[low + 1] - steps[low]) * (value - knots[low])) / (knots[low + 1] - knots[low])) |
    0
  );
}

/** A category that came after the grid was learnt is unseen to it. */
export function placeOfCategory({ tables }: CategoryFeature, category: number): number {
  return category < tables[0].length ? category : UNSEEN_CATEGORY;
}

/** The place of a pair in the tables. */
export function placeOfPair({ starts, others }: PairFeature, category: number, other: number): number {
  if (category + 1 >= starts.length) return others.length;
  let low = starts[category];
  const end = starts[category + 1];
  for (let span = end - low; span > 1; span -= span >> 1)
    low += (span >> 1) & -Number(others[low + (span >> 1)] <= other);
  return low < end && others[low] === other ? low : others.length;
}

export function axisTotalOf(grid: StepGrid): number {
  return grid.reduce((count, feature) => count + axisCountOf(feature), 0);
}
