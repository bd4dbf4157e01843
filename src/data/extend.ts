// How the columns of a fitted model make room for a later batch. Coordinates in use never change.

import { type Category, type Column, Encoder } from "./columns";
import { type ColumnCells, collect, describeColumn } from "./profile";
import { type Scaler, spreadAround } from "./scaling";
import type { Table } from "./table";

/** Categories past this many are treated as unseen, so that a stream of identifiers cannot fill the model. */
const MOST_CATEGORIES = 5000;

function withCategories(known: readonly Category[], cells: ColumnCells, mayBeAbsent: boolean): Column {
  const fresh = [...cells.categories].filter((category) => typeof category === typeof known[0]);
  const categories = [...new Set([...known, ...fresh])].slice(0, Math.max(known.length, MOST_CATEGORIES));
  return { kind: "category", categories, mayBeAbsent };
}

function withSpread(value: number, { numbers }: ColumnCells, mayBeAbsent: boolean): Column | null {
  const scale = spreadAround(value, numbers);
  return scale.knots.length > 1 ? { kind: "number", ...scale, mayBeAbsent } : null;
}

function extendColumn(
  column: Column,
  table: Table,
  index: number,
  scaler: Scaler,
  buffer: Float64Array,
): Column {
  const cells = () => collect(table, index, buffer);
  if (column.kind === "category") return withCategories(column.categories, cells(), column.mayBeAbsent);
  if (column.kind === "number")
    return (column.knots.length === 1 && withSpread(column.knots[0], cells(), column.mayBeAbsent)) || column;
  if (column.reason === "empty") {
    const found = describeColumn(table, index, scaler, false, buffer, {
      hadMissing: true,
      willContinue: true,
    });
    return found.kind === "ignored" ? column : { ...found, mayBeAbsent: true };
  }
  if (column.value === undefined) return column;
  if (typeof column.value === "number") return withSpread(column.value, cells(), true) ?? column;
  const varied = withCategories([column.value], cells(), true);
  return varied.kind === "category" && varied.categories.length > 1 ? varied : column;
}

/** New categories are appended, and a column that was constant or empty comes into use once it varies. */
export function extendColumns({ columns, names }: Encoder, table: Table, scaler: Scaler): Encoder {
  const buffer = new Float64Array(table.rows);
  return new Encoder(
    columns.map((column, index) => extendColumn(column, table, index, scaler, buffer)),
    names,
  );
}
