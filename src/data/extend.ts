// How the columns of a fitted model make room for a later batch. Coordinates in use never change.

import { type Category, type Column, coordinateOf, Encoder } from "./columns";
import { type ColumnCells, collect, describeColumn } from "./profile";
import { minMax, type Scaler } from "./scaling";
import type { Table } from "./table";

/** Categories past this many are treated as unseen, so that a stream of identifiers cannot fill the model. */
const MOST_CATEGORIES = 5000;

function withCategories(known: readonly Category[], cells: ColumnCells, mayBeAbsent: boolean): Column {
  const fresh = [...cells.categories].filter((category) => typeof category === typeof known[0]);
  const categories = [...new Set([...known, ...fresh])].slice(0, Math.max(known.length, MOST_CATEGORIES));
  return { kind: "category", categories, mayBeAbsent };
}

/** A column that had one value gets a scale on which that value stays at 0. */
function withSpread(value: number, { numbers }: ColumnCells, mayBeAbsent: boolean): Column | null {
  const scale = minMax(Float64Array.of(value, ...usualRangeOf(numbers)));
  if (scale.knots.length === 1) return null;
  const shift = coordinateOf(scale, value);
  return {
    kind: "number",
    knots: scale.knots,
    levels: scale.levels.map((level) => level - shift),
    mayBeAbsent,
  };
}

function usualRangeOf(numbers: Float64Array): readonly number[] {
  return numbers.length > 0 ? minMax(numbers).knots : [];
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
