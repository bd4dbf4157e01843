// Rows as a model's features, in the user's units: the view from which explanations and rules are made.

import { calendarValue } from "./calendar";
import { isPlaceholder, numberOf, plainCell, timeOf } from "./cells";
import { type Category, type Encoder, FIRST_CATEGORY } from "./columns";
import type { Cell } from "./inputs";
import { ListTable, type Table } from "./views";

/** A feature's value in a row that has been encoded without an error. A date is its milliseconds, and null is missing. */
export function featureCell(
  encoder: Encoder,
  table: Table,
  row: number,
  feature: number,
): number | Category | null {
  const column = encoder.columns[feature];
  const cell = plainCell(table.cell(row, table.holdsFeatures ? feature : encoder.sources[feature]));
  const part = table.holdsFeatures ? undefined : column.part;
  if (part !== undefined || column.kind === "number" ? isPlaceholder(cell) : cell === null) return null;
  if (typeof part === "number") {
    const item = numberOf(plainCell((cell as ArrayLike<unknown>)[part]));
    return Number.isNaN(item) ? null : item;
  }
  if (part !== undefined) {
    const value = part === "date" ? timeOf(cell) : calendarValue(part, timeOf(cell));
    return column.kind === "category" ? column.categories[value] : value;
  }
  if (column.kind === "number") return numberOf(cell);
  const given = typeof cell === "boolean" ? cell : String(cell);
  if (column.kind === "ignored" || column.part) return typeof cell === "number" ? cell : given;
  return (
    column.categories[
      (encoder.readers[encoder.sources[feature]].categories?.find(cell) ?? 0) - FIRST_CATEGORY
    ] ?? given
  );
}

/** A view of `table` with one column for each feature. */
export function featureTable(encoder: Encoder, table: Table): Table {
  return {
    rows: table.rows,
    columns: encoder.columns.length,
    names: encoder.names && encoder.sources.map((column) => encoder.names?.[column] ?? ""),
    holdsFeatures: true,
    slice: (start, end) => table.slice(start, end),
    cell: (row, feature) => featureCell(encoder, table, row, feature),
  };
}

/** Rows that have a cell for each feature, such as stand-ins, as a table that the encoder takes. */
export function readFeatures(encoder: Encoder, rows: readonly (readonly Cell[])[]): Table {
  return new ListTable(rows, encoder.columns.length, null, true);
}

/** From a figure for each feature to their sum for each column of X. */
export function sumByColumn({ width, sources }: Encoder, byFeature: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(width);
  for (const [feature, column] of sources.entries()) sums[column] += byFeature[feature];
  return sums;
}
