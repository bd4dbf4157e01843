// The encoder of a refit. It is learnt afresh where it can be, so that it follows the rows.

import { sum } from "../../core/arrays";
import { type Column, Encoder } from "../../data/columns";
import { extendColumns } from "../../data/extend";
import type { Table } from "../../data/table";
import { scalerOf } from "../learn";
import { tableOf } from "./memory";
import { REFITS } from "./settings";
import type { KeptRow, Mixable, Streaming, StreamTrainer } from "./state";

export const EMPTY: Column = { kind: "ignored", reason: "empty" };

/** Whether it is a column of numbers whose scale was not kept, because the model does not read it. */
export function isUnread(column: Column): boolean {
  return column.kind === "number" && column.knots.length === 0;
}

/** A column without a scale has only unset cells, so training must leave it out. */
export function readableColumns(columns: readonly Column[]): Column[] {
  return columns.map((column) => (isUnread(column) ? EMPTY : column));
}

/** No model reads more of such a column than whether it is missing, so it may take any scale once it varies. */
function hasOneNumber(column: Column): boolean {
  if (column.kind === "number") return column.knots.length === 1;
  return (
    column.kind === "ignored" &&
    column.reason === "constant" &&
    ["number", "undefined"].includes(typeof column.value)
  );
}

/** A column is constant in any one row, whose cells must not be stored for that. */
export function withoutConstants({ columns, names }: Encoder): Encoder {
  return new Encoder(
    columns.map((column) => (column.kind === "ignored" ? { ...column, value: undefined } : column)),
    names,
  );
}

export function unlearntRowsOf({ stream }: Streaming<Mixable>): KeptRow[] {
  return stream.memory.slice(-Math.max(1, sum(stream.classSizes) - sum(stream.fittedSizes)));
}

/** The feature of `before` for the same column of X as this one. */
function formerOf(before: Encoder, { sources }: Encoder, feature: number): Column | undefined {
  return before.columns[before.featuresOf[sources[feature]]?.[0]];
}

/** The memory has null for an absent key, so only the former encoder knows which keys may be absent. */
export function withAbsences(encoder: Encoder, before: Encoder): Encoder {
  const marked = encoder.columns.map((column, feature) => {
    const old = formerOf(before, encoder, feature);
    return column.kind === "ignored"
      ? column
      : { ...column, mayBeAbsent: !old || old.kind === "ignored" || old.mayBeAbsent };
  });
  return new Encoder(marked, encoder.names);
}

/**
 * The model's encoder with new keys, categories and varying columns, and with scales for the columns that it did not read.
 * `table` is the memory. Categories are counted only in the unlearnt rows, or a rare one would be counted at every refit.
 */
export function extendedEncoder(
  trainer: StreamTrainer<Mixable>,
  model: Streaming<Mixable>,
  table: Table,
): Encoder {
  const { encoder, stream, targetName } = model;
  const isNarrow = encoder.columns.length <= REFITS.mostUnreadColumns;
  const opened = encoder.columns.map((column): Column => {
    if ((isNarrow && isUnread(column)) || hasOneNumber(column))
      return { ...EMPTY, part: column.part, source: column.source };
    // A small batch cannot show that a column is mostly distinct, but the rows so far can.
    const isDistinct =
      column.kind === "category" &&
      !column.part &&
      column.categories.length > Math.max(REFITS.leastDistinct, sum(stream.fittedSizes) / 2);
    return isDistinct ? { ...column, sightings: column.sightings ?? [] } : column;
  });
  const known = new Encoder(
    [...opened, ...new Array<Column>(table.columns - encoder.width).fill(EMPTY)],
    table.names,
  );
  const roles = { ...trainer.options, targetName: targetName ?? undefined };
  const [ofAll, ofNew] = [table, tableOf(unlearntRowsOf(model), encoder, table.names)].map(
    (rows) => extendColumns(known, rows, scalerOf(trainer), roles).columns,
  );
  const columns = ofNew.map((column, feature) => {
    const own = column.kind === "category" ? column : ofAll[feature];
    return own.kind === "ignored" ? (encoder.columns[feature] ?? own) : own;
  });
  return withAbsences(new Encoder(columns, table.names), encoder);
}

/** Stand-ins have no identifiers or rare values, so among them a batch's own would pass for categories, and be stored. */
export function withFormerCategories(fresh: Encoder, extended: Encoder): Encoder {
  const columns = fresh.columns.map((column, feature) => {
    const old = formerOf(extended, fresh, feature);
    if (!old || column.part !== undefined || old.part !== undefined) return column;
    const isText =
      old.kind === "ignored" ? ["identifier", "free text"].includes(old.reason) : old.kind === "category";
    return isText || column.kind === "category" ? old : column;
  });
  return new Encoder(columns, fresh.names);
}
