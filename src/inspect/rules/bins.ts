// Columns cut into bins, so that the best condition on one is found from a histogram.

import { type Place, roundestBetween } from "../../core/wording";
import { type Category, FIRST_CATEGORY, MISSING_CATEGORY, UNSEEN_CATEGORY } from "../../data/columns";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import type { Condition } from "./conditions";

const MOST_CUTS = 48;
/** In columns of either kind. Bin b > 0 of numbers holds those above cut b − 2, up to cut b − 1. */
export const MISSING_BIN = MISSING_CATEGORY;

export interface BinnedColumn {
  readonly place: Place;
  /** Each row's bin. */
  readonly bins: Int32Array;
  readonly binCount: number;
  /** Null for numbers. */
  readonly categories: readonly Category[] | null;
  readonly cuts: readonly number[];
}

/** The roundest number in each of the slices that the quantiles make, so that thresholds read well. */
function cutsOf(values: Float64Array, place: Place): number[] {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  const quantile = (at: number) => sorted[Math.floor((at * (sorted.length - 1)) / MOST_CUTS)];
  const marks =
    distinct.length <= MOST_CUTS
      ? [...distinct]
      : [...new Set(Array.from({ length: MOST_CUTS + 1 }, (_, at) => quantile(at)))];
  // A cut at the slice's upper end would not part the two.
  return marks.slice(1).map((high, at) => roundestBetween(marks[at], 0.1 * marks[at] + 0.9 * high, place));
}

function binOf(cuts: readonly number[], value: number): number {
  if (Number.isNaN(value)) return MISSING_BIN;
  let below = 0;
  while (below < cuts.length && cuts[below] < value) below++;
  return below + 1;
}

/** `table` holds features. */
export function binColumns(fitted: Fitted, table: Table): BinnedColumn[] {
  const { rows, lower } = fitted.encoder.encode(table);
  return fitted.encoder.columns.flatMap((column, index): BinnedColumn[] => {
    const place = fitted.encoder.placeOf(index);
    if (column.kind === "ignored") return [];
    if (column.kind === "category") {
      const { categories } = column;
      const bins = Int32Array.from(lower.subarray(index * rows, (index + 1) * rows));
      return [{ place, bins, binCount: FIRST_CATEGORY + categories.length, categories, cuts: [] }];
    }
    const values = new Float64Array(rows).map((_, row) =>
      Number.isNaN(lower[index * rows + row]) ? Number.NaN : (table.cell(row, index) as number),
    );
    const cuts = cutsOf(values, place);
    const bins = new Int32Array(rows).map((_, row) => binOf(cuts, values[row]));
    return [{ place, bins, binCount: cuts.length + 2, categories: null, cuts }];
  });
}

/** `takes` has 1 for each bin that passes. */
export function conditionOf({ place, categories, cuts }: BinnedColumn, takes: Uint8Array): Condition {
  if (categories) {
    const isNegated = takes[UNSEEN_CATEGORY] === 1;
    const isNamed = (bin: number) => (takes[bin] === 1) !== isNegated;
    const named = categories.filter((_, at) => isNamed(FIRST_CATEGORY + at));
    return { ...place, categories: isNamed(MISSING_BIN) ? [...named, null] : named, isNegated };
  }
  const [first, last] = [takes.indexOf(1, 1), takes.lastIndexOf(1)];
  const takesMissing = takes[MISSING_BIN] === 1;
  if (first < 0) return { ...place, above: 0, atMost: 0, takesMissing };
  return { ...place, above: cuts[first - 2] ?? null, atMost: cuts[last - 1] ?? null, takesMissing };
}
