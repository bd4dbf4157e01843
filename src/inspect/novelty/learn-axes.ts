// The axes of novelty. They keep round numbers only, and no row's value.

import { sum } from "../../core/arrays";
import { roundestBetween, significant } from "../../core/wording";
import { FIRST_CATEGORY, MISSING_CATEGORY } from "../../data/columns";
import type { CategoryAxis, NumberAxis } from "../../fitted/novelty-model";
import { DISCRETE_SPAN, placeOfRank } from "./places";
import { AXES } from "./settings";

/** Where a kind of cell lies that the rows did not have: two whole ranges beyond the usual. */
export const FAR = 3;

/** `cells` are a sample of the column, and `hasMissing` is of all its rows. */
export function learnNumberAxis(column: number, cells: Float64Array, hasMissing: boolean): NumberAxis {
  const sorted = cells.slice().sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  if (count === 0) return [column, 0, 0, Number.MAX_VALUE];
  const tail = Math.floor(AXES.tailShare * count);
  const trimmed = sorted[tail] < sorted[count - 1 - tail] ? tail : 0;
  const [low, high] = [sorted[trimmed], sorted[count - 1 - trimmed]];
  const isFlag = sorted[sorted.lastIndexOf(low) + 1] === high;
  const width = (high - low || Math.abs(high) || 1) / (isFlag ? DISCRETE_SPAN : 1);
  const unit = Math.min(Number.MAX_VALUE, roundestBetween(1.1 * width, 1.2 * width));
  const offset = Math.max(-Number.MAX_VALUE, roundestBetween(low - 0.08 * unit, low - 0.02 * unit));
  return [column, hasMissing ? significant(sorted[count >> 1] / unit - offset / unit, 2) : FAR, offset, unit];
}

/** `counts` are the rows of each category number. */
export function learnCategoryAxis(column: number, counts: Float64Array): CategoryAxis {
  const common = [...counts.keys()]
    .filter((category) => category >= FIRST_CATEGORY && counts[category] > 0)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, AXES.mostCommon);
  const rest = significant(placeOfRank(common.length, common.length), 2);
  // The share of rows with a category of their own is the chance that the next row's is new (Good, 1953).
  const singles = counts.filter((count) => count === 1).length;
  const expectsUnseen = singles > 1 && singles >= AXES.singleShare * sum(counts);
  return [column, counts[MISSING_CATEGORY] > 0 ? rest : FAR, expectsUnseen ? rest : FAR, common];
}
