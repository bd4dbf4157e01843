// The loops that encode rows. Each has a short path for the usual cell, and leaves all others to a function.

import { RowError } from "../core/errors";
import { isList } from "../core/options";
import { FIRST_CATEGORY, MISSING_CATEGORY } from "../kernel/contract/categories";
import { calendarValue } from "./calendar";
import { CategoryNumbers } from "./categories";
import { isPlaceholder, numberOf, plainCell, timeOf } from "./cells";
import type { Column } from "./column-kinds";
import { coordinateOf, MOST_VALUES, type PackedScale, packScale, writeCoordinates } from "./scale";
import { ABSENT, cellError, columnKey, columnLabel, type Table } from "./table";

const OR_MISSING = ", or null for a missing value";
export const EXPECTED_NUMBER = `a finite number${OR_MISSING}`;

/** So many rows stay in the processor's cache while one column after another is read from them. */
const CHUNK_ROWS = MOST_VALUES;

/** The numbers of one column in one chunk of rows. */
const staged = /* @__PURE__ */ new Float64Array(CHUNK_ROWS);

interface Source {
  /** The column of X. */
  readonly column: number;
  /** Whether a record may lack its key. */
  readonly mayBeAbsent: boolean;
}

/** All that is needed to encode one column of X. Every reader has the same shape, which keeps the loops fast. */
export interface ColumnReader extends Source {
  readonly name: string;
  /** The numbers of its features, and what they are. */
  readonly numbers: readonly number[];
  readonly features: readonly Column[];
  /** Set for a plain column of numbers. */
  readonly scale: PackedScale | null;
  /** Set for a column of categories. */
  readonly categories: CategoryNumbers | null;
}

/** `values` holds `rows` rows from row `first` on, feature by feature. */
interface Destination {
  readonly values: Float32Array;
  readonly first: number;
  readonly rows: number;
}

export function readersOf(
  all: readonly Column[],
  featuresOf: readonly (readonly number[])[],
  names: readonly string[] | null,
): ColumnReader[] {
  // A file may repeat one column many times, so those share what is made for them.
  const made = new Map<Column, ColumnReader>();
  return featuresOf.map((numbers, column) => {
    const features = numbers.map((number) => all[number]);
    const [first] = features;
    const like = made.get(first);
    const reader = {
      column,
      mayBeAbsent: features.every((feature) => feature.kind === "ignored" || feature.mayBeAbsent),
      name: names?.[column] ?? "",
      numbers,
      features,
      scale: first.kind === "number" && first.part === undefined ? (like?.scale ?? packScale(first)) : null,
      categories:
        first.kind === "category"
          ? (like?.categories ?? new CategoryNumbers(first.categories, first.pooled))
          : null,
    };
    made.set(first, reader);
    return reader;
  });
}

function plainAt({ column, mayBeAbsent }: Source, table: Table, row: number): unknown {
  const cell = table.cell(row, column);
  if (cell !== ABSENT || mayBeAbsent) return plainCell(cell);
  const problem = `has no ${columnLabel(table, column)}; the model needs it (use null for a missing value)`;
  throw new RowError(row, (number) => `X row ${number(row)} ${problem}`, columnKey(table, column));
}

/** NaN for a missing cell. */
function valueAt(
  source: Source,
  table: Table,
  row: number,
  read: (cell: unknown) => number,
  expected: string,
): number {
  const cell = plainAt(source, table, row);
  const value = read(cell);
  if (Number.isFinite(value) || isPlaceholder(cell)) return value;
  throw cellError(table, row, source.column, expected);
}

/** Fills `items` from the row's array, with NaN for each that is missing. */
export function readItems(source: Source, table: Table, row: number, items: Float64Array): void {
  const cell = plainAt(source, table, row);
  let isSound = cell === null || (isList(cell) && cell.length === items.length);
  for (let at = 0; isSound && at < items.length; at++) {
    const item = plainCell((cell as unknown[] | null)?.[at]);
    items[at] = numberOf(item);
    isSound = Number.isFinite(items[at]) || isPlaceholder(item);
  }
  if (!isSound)
    throw cellError(table, row, source.column, `an array of ${items.length} finite numbers${OR_MISSING}`);
}

/** Into `out` from its start. Reading apart from scaling keeps both loops short, so that many rows are in flight at once. */
function readNumbers(
  reader: ColumnReader,
  table: Table,
  records: Table["records"],
  start: number,
  end: number,
  out: Float64Array,
): void {
  const { column, name } = reader;
  const stored = end - start > 1 ? table.numbersOf?.(column) : undefined;
  if (stored && !stored.areTimes) {
    const { data, first, step } = stored;
    for (let row = start, at = first + start * step; row < end; row++, at += step) {
      const cell = data[at];
      out[row - start] =
        typeof cell === "number" && Math.abs(cell) !== Infinity ? cell : numberAt(reader, table, row);
    }
    return;
  }
  for (let row = start; row < end; row++) {
    const cell = records ? records[row][name] : table.cell(row, column);
    if (typeof cell === "number" && Math.abs(cell) !== Infinity) out[row - start] = cell;
    else out[row - start] = cell === null ? Number.NaN : numberAt(reader, table, row);
  }
}

function numberAt(reader: ColumnReader, table: Table, row: number): number {
  return valueAt(reader, table, row, numberOf, EXPECTED_NUMBER);
}

function categoryAt(reader: ColumnReader, categories: CategoryNumbers, table: Table, row: number): number {
  const cell = plainAt(reader, table, row);
  const number = cell === null ? MISSING_CATEGORY : categories.find(cell);
  if (number !== undefined) return number;
  const [first] = categories.known.keys();
  throw cellError(table, row, reader.column, `a ${typeof first}, as in training${OR_MISSING}`);
}

/** A row goes to `values[offset + row]`. */
function encodeCategories(
  reader: ColumnReader,
  categories: CategoryNumbers,
  table: Table,
  start: number,
  end: number,
  values: Float32Array,
  offset: number,
): void {
  const { column, name } = reader;
  const { records } = table;
  const { known } = categories;
  for (let row = start; row < end; row++) {
    const cell = records ? records[row][name] : table.cell(row, column);
    values[offset + row] =
      cell === null ? MISSING_CATEGORY : (known.get(cell) ?? categoryAt(reader, categories, table, row));
  }
}

/** `whole` is a date's milliseconds, or an array's item. Empty features are unset, and other ignored ones 0. */
function encodePart(feature: Column, whole: number): number {
  if (feature.kind === "ignored") return feature.reason === "empty" ? Number.NaN : 0;
  if (Number.isNaN(whole)) return feature.kind === "number" ? Number.NaN : MISSING_CATEGORY;
  const { part } = feature;
  const value = typeof part === "string" && part !== "date" ? calendarValue(part, whole) : whole;
  return feature.kind === "number" ? coordinateOf(feature, value) : FIRST_CATEGORY + value;
}

/** All the features of a column of dates or arrays. */
function encodeParts(
  reader: ColumnReader,
  table: Table,
  start: number,
  end: number,
  { values, first, rows }: Destination,
): void {
  const { features, numbers } = reader;
  const items = features[0].part === "date" ? null : new Float64Array(features.length);
  const stored = table.numbersOf?.(reader.column);
  for (let row = start; row < end; row++) {
    let time = stored?.areTimes ? Number(stored.data[row]) : Number.NaN;
    if (items) readItems(reader, table, row, items);
    else if (!Number.isFinite(time))
      time = valueAt(reader, table, row, timeOf, `a Date, ISO text such as "2024-03-09"${OR_MISSING}`);
    for (let at = 0; at < features.length; at++)
      values[numbers[at] * rows + row - first] = encodePart(features[at], items ? items[at] : time);
  }
}

function encodeIgnored(
  { column, features: [feature] }: ColumnReader,
  table: Table,
  start: number,
  end: number,
  values: Float32Array,
  offset: number,
): void {
  const reason = feature.kind === "ignored" && feature.reason;
  if (reason === "empty") values.fill(Number.NaN, offset + start, offset + end);
  for (let row = start; row < end && reason === "constant"; row++) {
    const cell = table.cell(row, column);
    if (cell === Infinity || cell === -Infinity) throw cellError(table, row, column, EXPECTED_NUMBER);
  }
}

/** Rows `start` to `end` − 1. */
export function encodeInto(
  readers: readonly ColumnReader[],
  table: Table,
  start: number,
  end: number,
  into: Destination,
): void {
  const { values, first, rows } = into;
  const { records } = table;
  for (let from = start; from < end; from += CHUNK_ROWS) {
    const to = Math.min(end, from + CHUNK_ROWS);
    for (let column = 0; column < readers.length; column++) {
      const reader = readers[column];
      const offset = reader.numbers[0] * rows - first;
      if (reader.scale) {
        readNumbers(reader, table, records, from, to, staged);
        writeCoordinates(reader.scale, staged, to - from, values, offset + from);
      } else if (reader.categories)
        encodeCategories(reader, reader.categories, table, from, to, values, offset);
      else if (reader.features[0].part === undefined) encodeIgnored(reader, table, from, to, values, offset);
      else encodeParts(reader, table, from, to, into);
    }
  }
}
