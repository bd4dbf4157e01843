// The columns as the file holds them.

import * as v from "valibot";
import { MAX_COLUMNS, MAX_COORDINATE } from "../core/limits";
import { type Column, FIRST_CATEGORY } from "../data/columns";
import { arrayOf, between, demand, fields, finite, label } from "./checks";

const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);

const column = v.variant("kind", [
  v.pipe(
    v.object({
      kind: v.literal("number"),
      knots: v.array(finite),
      levels: v.array(coordinate),
      mayBeAbsent: v.boolean(),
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
  }),
  v.object({
    kind: v.literal("ignored"),
    reason: v.picklist(["constant", "empty", "identifier", "free text"]),
    value: v.optional(label),
  }),
]);

/** A column that equals an earlier one is written as that one's number. */
export const storedColumns = arrayOf(v.union([v.number(), column]), 1, MAX_COLUMNS);

export function readColumns(stored: v.InferOutput<typeof storedColumns>): Column[] {
  return stored.map((entry) => {
    const found = typeof entry === "number" ? stored[entry] : entry;
    demand(typeof found === "object", "columns");
    return found;
  });
}

function writeColumn(given: Column): object {
  if (given.kind === "number") return fields(given, "kind", "knots", "levels", "mayBeAbsent");
  if (given.kind === "category") return fields(given, "kind", "categories", "mayBeAbsent");
  return fields(given, "kind", "reason", "value");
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
