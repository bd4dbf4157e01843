// What a model knows about each of its features.

import type { FeaturePart } from "../core/wording";
import type { Category } from "./categories";
import type { Scale } from "./scale";

export type IgnoredReason = "constant" | "empty" | "identifier" | "free text" | "target";

interface Feature {
  /** Set if the column holds dates or arrays. */
  readonly part?: FeaturePart;
  /** The column of X, for any feature but that column's first. */
  readonly source?: number;
  /** Set if it told the label of every row of the fit. */
  readonly givesLabel?: boolean;
}

interface UsedColumn extends Feature {
  /** Some training records had no such key, so its absence later means a missing cell. */
  readonly mayBeAbsent: boolean;
}

export interface NumberColumn extends UsedColumn, Scale {
  readonly kind: "number";
}

export interface CategoryColumn extends UsedColumn {
  readonly kind: "category";
  readonly categories: readonly Category[];
  /** Whether rare and unseen values count as the category `POOLED_CATEGORY`. */
  readonly pooled?: boolean;
  /** A short hash of each of the latest cells that `partialFit` pooled, by which it sees a value become common. */
  readonly sightings?: readonly number[];
}

export interface IgnoredColumn extends Feature {
  readonly kind: "ignored";
  readonly reason: IgnoredReason;
  /** The value of a constant column. */
  readonly value?: number | Category;
}

export type Column = NumberColumn | CategoryColumn | IgnoredColumn;
