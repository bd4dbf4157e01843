// The conditions of a rule, as plain data in the user's units and categories.

import { nameOf, type Place, setText, valueText } from "../../core/wording";
import type { Category } from "../../data/columns";

export interface RangeCondition extends Place {
  /** Null for an open end. If no number passes, both are 0. */
  readonly above: number | null;
  /** The greatest number that passes. Null for an open end. */
  readonly atMost: number | null;
  /** Whether a missing cell passes. */
  readonly takesMissing: boolean;
}

interface SetCondition extends Place {
  /** `null` stands for a missing cell. */
  readonly categories: (Category | null)[];
  /** Whether it takes all cells but these. */
  readonly isNegated: boolean;
}

/** A rule's test of one column: a range of numbers, or a set of categories. */
export type Condition = RangeCondition | SetCondition;

/** `cell` is the value of the condition's feature, or null. */
export function passes(condition: Condition, cell: unknown): boolean {
  if ("categories" in condition)
    return condition.categories.includes(cell as Category) !== condition.isNegated;
  if (typeof cell !== "number") return condition.takesMissing;
  return cell > (condition.above ?? -Infinity) && cell <= (condition.atMost ?? Infinity);
}

function rangeText({ above, atMost, takesMissing, ...place }: RangeCondition): string {
  const name = nameOf(place);
  if (above === atMost) return `${name} is ${above === null ? "not " : ""}missing`;
  const [low, high] = [above, atMost].map((bound) => valueText(bound, place));
  const upTo = above === null ? `${name} ≤ ${high}` : `${low} < ${name} ≤ ${high}`;
  const range = atMost === null ? `${name} > ${low}` : upTo;
  return takesMissing ? `(${range} or missing)` : range;
}

/** A condition in words, such as `length ≤ 2.5`. */
export function conditionText(condition: Condition): string {
  if (!("categories" in condition)) return rangeText(condition);
  const { categories, isNegated } = condition;
  const not = isNegated ? "not " : "";
  return categories.length === 1
    ? `${nameOf(condition)} is ${not}${valueText(categories[0])}`
    : `${nameOf(condition)} ${not}in ${setText(categories)}`;
}
