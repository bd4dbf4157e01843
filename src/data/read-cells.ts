// The loops that read one column of a few rows. Each has a short path for the usual cell, and leaves all others to a function.

import { RowError } from "../core/errors";
import { isList } from "../core/options";
import { type CategoryNumbers, MISSING_CATEGORY } from "./categories";
import { numberOf, plainCell, timeOf } from "./cells";
import { ABSENT, cellError, columnKey, columnLabel, type Table } from "./table";

export const EXPECTED_NUMBER = "a finite number, or null for a missing value";

/** Rows `start` to `end` − 1 of one column of a table. */
export interface Span {
  readonly table: Table;
  column: number;
  start: number;
  end: number;
  /** Whether a record may lack the column's key. */
  mayBeAbsent: boolean;
}

function plainAt({ table, column, mayBeAbsent }: Span, row: number): unknown {
  const cell = table.cell(row, column);
  if (cell !== ABSENT || mayBeAbsent) return plainCell(cell);
  const problem = `has no ${columnLabel(table, column)}; the model needs it (use null for a missing value)`;
  throw new RowError(row, (number) => `X row ${number(row)} ${problem}`, columnKey(table, column));
}

/** NaN for a missing cell. */
function checked(span: Span, row: number, cell: unknown, value: number, expected: string): number {
  if (Number.isFinite(value) || cell === null) return value;
  throw cellError(span.table, row, span.column, expected);
}

function numberAt(span: Span, row: number): number {
  const cell = plainAt(span, row);
  return checked(span, row, cell, numberOf(cell), EXPECTED_NUMBER);
}

/** A row goes to `out[row - start]`. */
export function readNumbers(span: Span, out: Float64Array): void {
  const { table, column, start, end } = span;
  const { records, names } = table;
  const stored = table.numbersOf?.(column);
  if (records && names) {
    const name = names[column];
    for (let row = start; row < end; row++) {
      const cell = records[row][name];
      out[row - start] =
        typeof cell === "number" && Number.isFinite(cell)
          ? cell
          : cell === null
            ? Number.NaN
            : numberAt(span, row);
    }
  } else if (stored && !stored.areTimes) {
    const { data, first, step } = stored;
    for (let row = start, at = first + start * step; row < end; row++, at += step) {
      const cell = data[at];
      out[row - start] = typeof cell === "number" && Math.abs(cell) !== Infinity ? cell : numberAt(span, row);
    }
  } else {
    for (let row = start; row < end; row++) {
      const cell = table.cell(row, column);
      out[row - start] = typeof cell === "number" && Number.isFinite(cell) ? cell : numberAt(span, row);
    }
  }
}

/** A row's milliseconds go to `out[row - start]`. */
export function readTimes(span: Span, out: Float64Array): void {
  const { table, column, start, end } = span;
  const stored = table.numbersOf?.(column);
  for (let row = start; row < end; row++) {
    const cell = stored?.areTimes ? Number(stored.data[row]) : plainAt(span, row);
    const time = stored?.areTimes ? (cell as number) : timeOf(cell);
    const expected = 'a Date, ISO text such as "2024-03-09", or null for a missing value';
    out[row - start] = checked(span, row, Number.isNaN(cell) ? null : cell, time, expected);
  }
}

/** The row's array of `length` numbers, with NaN for each that is missing. */
export function itemsAt(span: Span, row: number, length: number, out: Float64Array): void {
  const cell = plainAt(span, row);
  const expected = `an array of ${length} finite numbers, or null for a missing value`;
  if (cell === null) out.fill(Number.NaN, 0, length);
  else if (!isList(cell) || cell.length !== length) throw cellError(span.table, row, span.column, expected);
  else {
    for (let at = 0; at < length; at++) {
      const item = plainCell(cell[at]);
      out[at] = checked(span, row, item, numberOf(item), expected);
    }
  }
}

function categoryAt(span: Span, row: number, numbers: CategoryNumbers): number {
  const cell = plainAt(span, row);
  const number = cell === null ? MISSING_CATEGORY : numbers.find(cell);
  if (number !== undefined) return number;
  const [first] = numbers.known.keys();
  throw cellError(
    span.table,
    row,
    span.column,
    `a ${typeof first}, as in training, or null for a missing value`,
  );
}

/** A row's category number goes to `out[offset + row]`. */
export function readCategories(
  span: Span,
  numbers: CategoryNumbers,
  out: Float32Array,
  offset: number,
): void {
  const { table, column, start, end } = span;
  const { records, names } = table;
  const { known } = numbers;
  const name = names?.[column] ?? "";
  for (let row = start; row < end; row++) {
    const cell = records ? records[row][name] : table.cell(row, column);
    out[offset + row] =
      cell === null ? MISSING_CATEGORY : (known.get(cell) ?? categoryAt(span, row, numbers));
  }
}

export function refuseInfinity({ table, column, start, end }: Span): void {
  for (let row = start; row < end; row++) {
    const cell = table.cell(row, column);
    if (cell === Infinity || cell === -Infinity) throw cellError(table, row, column, EXPECTED_NUMBER);
  }
}
