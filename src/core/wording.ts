// How numbers, names and sets are written for people.

import { plural } from "./errors";

type Category = string | boolean;

const MOST_NAMED_CATEGORIES = 12;

/** What a model takes from a date, or the place of an item in an array. */
export type FeaturePart = "date" | "weekday" | "hour" | "month" | number;

export interface Place {
  /** The column of X, from 0. */
  readonly column: number;
  /** The column's name, or null if the columns have none. */
  readonly name: string | null;
  /** For a column of dates or arrays. A `"date"` is in milliseconds since 1970, and an `"hour"` in hours since midnight in UTC. */
  readonly part?: FeaturePart;
  /** The number of the model's feature, where it may differ from `column`. */
  readonly feature?: number;
}

export function featureOf({ column, feature }: Place): number {
  return feature ?? column;
}

/** A day, an hour, a minute and a second, in the unit of each part. */
const TIME_UNITS = { date: [86_400_000, 3_600_000, 60_000, 1000], hour: [24, 1, 1 / 60, 1 / 3600] };
const TIME_UNIT_NAMES = ["day", "hour", "minute", "second"];

function timeUnitsOf(place?: Pick<Place, "part">): number[] | undefined {
  return place?.part === "date" || place?.part === "hour" ? TIME_UNITS[place.part] : undefined;
}

const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** An ordinal is clear both to code, which counts from 0, and to the command line, which counts from 1. */
export function nameOf({ column, name, part = "date" }: Place): string {
  if (part !== "date")
    return nameOf({ column, name }) + (typeof part === "number" ? `[${part}]` : ` (${part})`);
  if (name !== null) return name;
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(column + 1);
  return `${column + 1}${ORDINAL_ENDINGS[form] ?? "th"} column`;
}

/** Of the decimals from `low` to `high` that have the fewest digits, the one nearest the middle. For a time, a whole day or hour. */
export function roundestBetween(low: number, high: number, place?: Pick<Place, "part">): number {
  if (low <= 0 && high >= 0) return 0;
  const middle = low / 2 + high / 2;
  for (const unit of timeUnitsOf(place) ?? []) {
    const rounded = unit * Math.round(middle / unit);
    if (rounded >= low && rounded <= high) return rounded;
  }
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

/** With its `place`, the value of a date or an hour is written as one, in UTC. */
export function valueText(value: number | Category | null, place?: Pick<Place, "part">): string {
  if (value === null) return "missing";
  const units = timeUnitsOf(place);
  if (!units || typeof value !== "number") return String(value);
  const isHour = place?.part === "hour";
  if (isHour && value >= 24) return "24:00";
  const text = new Date(isHour ? 1000 * Math.round(3600 * Math.max(0, value)) : value).toJSON();
  if (text === null) return String(value);
  const [day, time] = text.replace(/(:00)?\.000Z$|Z$/, "").split("T");
  return isHour ? time : time === "00:00" ? day : `${day} ${time}`;
}

/** The size of a difference between two values of a feature, such as `3 days`. */
export function differenceText(difference: number, place: Pick<Place, "part">): string {
  const size = Math.abs(difference);
  const units = timeUnitsOf(place);
  if (!units) return String(size);
  const unit = units.find((length) => size >= length) ?? units[3];
  return plural(significant(size / unit), TIME_UNIT_NAMES[units.indexOf(unit)]);
}

export function setText(categories: readonly (Category | null)[]): string {
  const more = categories.length - MOST_NAMED_CATEGORIES;
  const named = categories
    .slice(0, MOST_NAMED_CATEGORIES)
    .map((category) => valueText(category))
    .join(", ");
  return `{${named}${more > 0 ? ` and ${more} more` : ""}}`;
}

export function labelText(label: number | bigint | Category | null): string {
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

/** A cell of X as the caller gave it. */
export function cellText(cell: unknown): string {
  if (cell instanceof Date) return valueText(cell.getTime(), { part: "date" });
  return valueText(cell === null || cell === undefined || Number.isNaN(cell) ? null : String(cell));
}

/** A number of rows, or the sum of their weights. */
export function countText(count: number): string {
  return String(count >= 100 ? Math.round(count) : significant(count));
}
