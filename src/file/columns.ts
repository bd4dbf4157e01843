// The columns as the file holds them.

import * as v from "valibot";
import { MAX_COLUMNS, MAX_COORDINATE } from "../core/limits";
import { POOLED_CATEGORY } from "../data/categories";
import { type Column, FIRST_CATEGORY } from "../data/columns";
import { arrayOf, between, demand, fields, finite, whole } from "./checks";
import { corrupt } from "./container";

const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);

const feature = {
  part: v.optional(v.union([v.picklist(["date", "weekday", "hour", "month"]), whole])),
  source: v.optional(whole),
  givesLabel: v.optional(v.boolean()),
};

const column = v.variant("kind", [
  v.pipe(
    v.object({
      kind: v.literal("number"),
      knots: v.array(finite),
      levels: v.array(coordinate),
      mayBeAbsent: v.boolean(),
      ...feature,
    }),
    v.check(
      ({ knots, levels }) =>
        knots.length === levels.length && knots.every((knot, at) => at === 0 || knot / 2 > knots[at - 1] / 2),
      "the knots of a scale must ascend and have one level each",
    ),
  ),
  v.object({
    kind: v.literal("category"),
    categories: arrayOf(v.union([v.string(), v.boolean()]), 1),
    mayBeAbsent: v.boolean(),
    pooled: v.optional(v.boolean()),
    sightings: v.optional(v.array(whole)),
    ...feature,
  }),
  v.object({
    kind: v.literal("ignored"),
    reason: v.picklist(["constant", "empty", "identifier", "free text", "target"]),
    value: v.optional(v.union([v.string(), finite, v.boolean()])),
    ...feature,
  }),
]);

/** A column that equals an earlier one is written as that one's number. */
export const storedColumns = arrayOf(v.union([v.number(), column]), 1, MAX_COLUMNS);

const CATEGORY_COUNTS: Partial<Record<string, number>> = { weekday: 7, month: 12 };

/** Whether the encoder can make a feature. `own` are those of its column so far, ending with it. */
function isSound(own: readonly Column[]): boolean {
  const last = own[own.length - 1];
  const { part } = last;
  const count = last.kind === "category" ? last.categories.length : undefined;
  if (part === undefined)
    return (
      own.length === 1 &&
      !(last.kind === "category" && last.pooled && !last.categories.includes(POOLED_CATEGORY))
    );
  const isInPlace =
    own[0].part === "date" ? typeof part === "string" : own[0].part === 0 && part === own.length - 1;
  return isInPlace && count === CATEGORY_COUNTS[part];
}

/** `names` are those of the columns of X. */
export function readColumns(
  stored: v.InferOutput<typeof storedColumns>,
  names: readonly string[] | null,
): Column[] {
  const byColumn: Column[][] = [];
  const features = stored.map((entry) => {
    const found = typeof entry === "number" ? stored[entry] : entry;
    demand(typeof found === "object", "columns");
    const own = byColumn[found.source ?? byColumn.push([]) - 1];
    demand(own?.push(found) > 0 && isSound(own), "columns");
    return found;
  });
  if (names && names.length !== byColumn.length)
    throw corrupt(`it has ${names.length} names for ${byColumn.length} columns`);
  return features;
}

function writeColumn(given: Column): object {
  const shared = ["part", "source", "givesLabel"] as const;
  if (given.kind === "number") return fields(given, "kind", "knots", "levels", "mayBeAbsent", ...shared);
  if (given.kind === "category")
    return fields(given, "kind", "categories", "mayBeAbsent", "pooled", "sightings", ...shared);
  return fields(given, "kind", "reason", "value", ...shared);
}

export function writeColumns(columns: readonly Column[]): (object | number)[] {
  const firsts = new Map<string, number>();
  return columns.map(writeColumn).map((stored, index) => {
    const text = JSON.stringify(stored);
    const first = firsts.get(text);
    if (first === undefined) firsts.set(text, index);
    return first ?? stored;
  });
}

/** Whether the encoder could have given this value for the column. */
export function isEncodedCell(column: Column, value: number): boolean {
  if (Number.isNaN(value) || column.kind === "number") return !(Math.abs(value) > 2 * MAX_COORDINATE);
  const count = column.kind === "category" ? FIRST_CATEGORY + column.categories.length : 1;
  return Number.isInteger(value) && value >= 0 && value < count;
}
