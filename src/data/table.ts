// One view over the three forms that X can take.

import { sequence } from "../core/arrays";
import { HyperboxesError, plural, RowError, show, showList } from "../core/errors";
import { MAX_COLUMNS, MAX_TRAINING_CELLS } from "../core/limits";
import { isList, isRecord } from "../core/options";

/** `null`, `undefined`, `NaN` and `""` are missing. */
export type Cell = number | string | boolean | null | undefined;
/** ColumnCells in column order, or a record of cells by column name. */
export type Row = ArrayLike<Cell> | object;

/** Numbers, row by row. */
export interface FlatMatrix {
  readonly data: Float32Array | Float64Array;
  readonly rows: number;
  readonly columns: number;
}

/** Rows known only to lie between two bounds, for the GFMM learners. */
export interface Intervals {
  readonly lower: readonly Row[] | FlatMatrix;
  readonly upper: readonly Row[] | FlatMatrix;
}

export type Rows = readonly Row[] | FlatMatrix | Intervals;

/** What `cell` returns where a record has no such key. */
export const ABSENT = Symbol("absent");

export interface Table {
  readonly rows: number;
  readonly columns: number;
  readonly names: readonly string[] | null;
  /** Set for intervals, whose lower bounds are this table. */
  readonly upper?: Table;
  /** The listed rows, in the form that they were given in. */
  slice(start: number, end: number): Rows;
  cell(row: number, column: number): unknown;
}

class FlatTable implements Table {
  constructor(
    private readonly data: FlatMatrix["data"],
    readonly rows: number,
    readonly columns: number,
    readonly names: readonly string[] | null,
  ) {}

  slice(start: number, end: number): Rows {
    return {
      data: this.data.slice(start * this.columns, end * this.columns),
      rows: end - start,
      columns: this.columns,
    };
  }

  cell(row: number, column: number): unknown {
    return this.data[row * this.columns + column];
  }
}

class ListTable implements Table {
  readonly rows: number;

  constructor(
    private readonly lists: readonly ArrayLike<unknown>[],
    readonly columns: number,
    readonly names: readonly string[] | null,
  ) {
    this.rows = lists.length;
  }

  slice(start: number, end: number): Rows {
    return this.lists.slice(start, end);
  }

  cell(row: number, column: number): unknown {
    return this.lists[row][column];
  }
}

class RecordTable implements Table {
  readonly rows: number;
  readonly columns: number;

  constructor(
    private readonly records: readonly Record<string, unknown>[],
    readonly names: readonly string[],
  ) {
    this.rows = records.length;
    this.columns = names.length;
  }

  slice(start: number, end: number): Rows {
    return this.records.slice(start, end);
  }

  cell(row: number, column: number): unknown {
    const record = this.records[row];
    const name = this.names[column];
    const value = record[name];
    // Only these can come from Object.prototype, for names such as "__proto__" and "constructor".
    const mayBeInherited = typeof value === "object" || typeof value === "function" || value === undefined;
    return mayBeInherited && !Object.hasOwn(record, name) ? ABSENT : value;
  }
}

export function isMissing(value: unknown): boolean {
  return value === null || value === undefined || value === "" || Number.isNaN(value);
}

/** A column as errors identify it: by name if it has one. */
export function columnKey(table: Table, column: number): string | number {
  return table.names?.[column] ?? column;
}

export function columnLabel(table: Table, column: number): string {
  return `column ${show(columnKey(table, column))}`;
}

/** With `likeRow`, a cell of the type of that row's was expected. */
export function cellError(
  table: Table,
  row: number,
  column: number,
  expected: string,
  likeRow?: number,
): RowError {
  const found = `${columnLabel(table, column)} is ${show(table.cell(row, column))}; expected ${expected}`;
  return new RowError(
    row,
    (number) =>
      `X row ${number(row)}, ${found}` +
      (likeRow === undefined ? "" : `, like row ${number(likeRow)}, or null for a missing value`),
    columnKey(table, column),
  );
}

/** The listed rows as lists of cells, with `null` for each missing one. */
export function cellLists(table: Table, rows: ArrayLike<number> = sequence(table.rows)): Cell[][] {
  return Array.from(rows, (row) =>
    Array.from({ length: table.columns }, (_, column) => {
      const cell = table.cell(row, column);
      return cell === ABSENT || isMissing(cell) ? null : (cell as Cell);
    }),
  );
}

/** What is known of the columns before X is read. `width` is null in training. */
interface Expected {
  readonly names: readonly string[] | null;
  readonly width: number | null;
}

function widthError(
  subject: string,
  found: number,
  width: number,
  source: string,
  row?: number,
): HyperboxesError {
  return new HyperboxesError(
    `${subject} has ${plural(found, "column")}; expected ${width}, as in ${source}`,
    { row },
  );
}

function readFlat(X: unknown, { names, width }: Expected): Table {
  const { data, rows, columns } = isRecord(X) ? X : ({} as Record<string, unknown>);
  if (!isList(data)) {
    throw new HyperboxesError(
      `X is ${show(X)}; expected an array of rows or of records, or { data, rows, columns }`,
    );
  }
  const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;
  if (!isCount(rows) || !isCount(columns) || rows * columns !== data.length) {
    throw new HyperboxesError(
      `X has rows ${show(rows)} and columns ${show(columns)}; ` +
        `expected whole numbers whose product is the length of X.data, ${data.length}`,
    );
  }
  if (width !== null && columns !== width) throw widthError("X", columns, width, "training");
  return new FlatTable(data as FlatMatrix["data"], rows, columns, names);
}

function readLists(X: readonly unknown[], { names, width }: Expected): Table {
  const columns = width ?? (isList(X[0]) ? X[0].length : 0);
  for (let row = 0; row < X.length; row++) {
    const cells = X[row];
    if (!isList(cells)) {
      const expected = row === 0 ? "an array or a record (X is a list of rows)" : "an array, like row 0";
      throw new HyperboxesError(`X row ${row} is ${show(cells)}; expected ${expected}`, { row });
    }
    if (cells.length !== columns)
      throw widthError(`X row ${row}`, cells.length, columns, width ? "training" : "row 0", row);
  }
  return new ListTable(X as readonly ArrayLike<unknown>[], columns, names);
}

function readRecords(X: readonly unknown[], { names, width }: Expected): Table {
  if (names === null && width !== null) {
    throw new HyperboxesError(
      `X holds records, but the model was trained without column names; expected arrays of ${plural(width, "cell")}`,
    );
  }
  const keys = new Set<string>();
  for (let row = 0; row < X.length; row++) {
    const record = X[row];
    if (!isRecord(record))
      throw new HyperboxesError(`X row ${row} is ${show(record)}; expected a record, like row 0`, { row });
    if (width === null) for (const key of Object.keys(record)) keys.add(key);
  }
  const unknown = width === null ? names?.find((name) => !keys.has(name)) : undefined;
  if (unknown !== undefined) {
    throw new HyperboxesError(`featureNames has ${show(unknown)}; the records have ${showList([...keys])}`);
  }
  return new RecordTable(X as readonly Record<string, unknown>[], names ?? [...keys]);
}

function readIntervals(X: Record<string, unknown>, expected: Expected): Table {
  const lower = readPoints(X.lower, expected);
  const upper = readPoints(X.upper, { names: lower.names, width: lower.columns });
  if (upper.rows === lower.rows) return Object.assign(lower, { upper });
  throw new HyperboxesError(
    `X.lower has ${plural(lower.rows, "row")} and X.upper has ${upper.rows}; expected equally many`,
  );
}

function readAnyForm(X: unknown, expected: Expected): Table {
  return isRecord(X) && "lower" in X ? readIntervals(X, expected) : readPoints(X, expected);
}

function readPoints(X: unknown, expected: Expected): Table {
  if (!Array.isArray(X)) return readFlat(X, expected);
  return isRecord(X[0]) ? readRecords(X, expected) : readLists(X, expected);
}

/** Rows for a fitted model with these columns. There may be none. */
export function readTable(X: unknown, width: number, names: readonly string[] | null): Table {
  return readAnyForm(X, { names, width });
}

export function readTrainingTable(X: unknown, names: readonly string[] | null): Table {
  const table = readAnyForm(X, { names, width: null });
  const shape = `X has ${plural(table.rows, "row")} and ${plural(table.columns, "column")}`;
  if (table.rows === 0 || table.columns === 0)
    throw new HyperboxesError(`${shape}; expected at least one of each`);
  if (table.columns > MAX_COLUMNS || table.rows * table.columns > MAX_TRAINING_CELLS) {
    throw new HyperboxesError(
      `${shape}; the limits are ${MAX_COLUMNS} columns and ${MAX_TRAINING_CELLS} cells`,
    );
  }
  if (names === null) return table;
  if (table.columns !== names.length) throw widthError("X", table.columns, names.length, "featureNames");
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name))
      throw new HyperboxesError(`featureNames has ${show(name)} twice; expected distinct names`);
    seen.add(name);
  }
  return table;
}

export function holdsRecords(X: unknown): boolean {
  return Array.isArray(X) && isRecord(X[0]);
}
