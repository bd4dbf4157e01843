// How numbers, names and sets are written for people.

import { plural } from "./errors";

type Category = string | boolean;

const MOST_NAMED_CATEGORIES = 12;

export interface Place {
  readonly column: number;
  readonly name: string | null;
}

const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** An ordinal is clear both to code, which counts from 0, and to the command line, which counts from 1. */
export function nameOf({ column, name }: Place): string {
  if (name !== null) return name;
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(column + 1);
  return `${column + 1}${ORDINAL_ENDINGS[form] ?? "th"} column`;
}

/** Of the decimals from `low` to `high` that have the fewest digits, the one nearest the middle. */
export function roundestBetween(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const middle = low / 2 + high / 2;
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (rounded >= low && rounded <= high) return rounded;
  }
  return middle;
}

export function significant(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function valueText(value: number | Category | null): string {
  return value === null ? "missing" : String(value);
}

export function setText(categories: readonly (Category | null)[]): string {
  const more = categories.length - MOST_NAMED_CATEGORIES;
  const named = categories.slice(0, MOST_NAMED_CATEGORIES).map(valueText).join(", ");
  return `{${named}${more > 0 ? ` and ${more} more` : ""}}`;
}

export function labelText(label: number | Category | null): string {
  return label === null ? "(no label)" : String(label);
}

export function allOf(conditions: readonly string[]): string {
  return conditions.join(" and ") || "any row";
}

export function measuredRowsText({ source, rows }: { source: string; rows: number }): string {
  if (source === "given rows") return plural(rows, "given row");
  return source === "held-out rows"
    ? `${plural(rows, "row")} that the list was not built on`
    : `${plural(rows, "stand-in row")} drawn from its boxes (not real data)`;
}
