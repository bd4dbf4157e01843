// Tells the forms of X apart, and checks their shape.

import { sequence } from "../core/arrays";
import { HyperboxesError, plural, RowError, show, showList } from "../core/errors";
import { MAX_COLUMNS, MAX_TRAINING_CELLS } from "../core/limits";
import { isList, isRecord } from "../core/options";
import { arrowFieldsOf, isArrowTable } from "./arrow";
import { isDate, plainCell } from "./cells";
import type { Cell, FlatMatrix, Intervals } from "./inputs";
import { ABSENT, ColumnTable, columnView, FlatTable, ListTable, RecordTable, type Table } from "./views";

export type { Cell, FlatMatrix, Intervals, Row, Rows } from "./inputs";
export { ABSENT, type Table };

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
  const cell = table.cell(row, column);
  const found = `${columnLabel(table, column)} is ${show(isRecord(cell) ? plainCell(cell) : cell)}; expected ${expected}`;
  return new RowError(
    row,
    (number) =>
      `X row ${number(row)}, ${found}` +
      (likeRow === undefined ? "" : `, like row ${number(likeRow)}, or null for a missing value`),
    columnKey(table, column),
  );
}

/** A plain cell that the caller cannot change afterwards. */
function ownCell(given: unknown): Cell {
  const cell = plainCell(given);
  if (typeof cell !== "object") return cell as Cell;
  return isList(cell) ? Array.from(cell, ownCell) : isDate(cell) ? new Date(cell) : (cell as Cell);
}

/** The listed rows as lists of plain cells, with `null` for each missing one. */
export function cellLists(table: Table, rows: ArrayLike<number> = sequence(table.rows)): Cell[][] {
  const lists = new Array<Cell[]>(rows.length);
  for (let at = 0; at < rows.length; at++) {
    lists[at] = new Array<Cell>(table.columns);
    for (let column = 0; column < table.columns; column++)
      lists[at][column] = ownCell(table.cell(rows[at], column));
  }
  return lists;
}

/** What is known of the columns before X is read. `width` is null in training. */
interface Expected {
  readonly names: readonly string[] | null;
  readonly width: number | null;
  /** In training, gives the names to read of records or named columns. */
  readonly chooseNames?: (X: unknown, form: string) => readonly string[];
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
  const { data, rows, columns } = (X ?? {}) as Record<string, unknown>;
  if (!isList(data)) {
    throw new HyperboxesError(
      `X is ${show(X)}; expected an array of rows or of records, an object of columns, an Arrow table, or { data, rows, columns }`,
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

/** `form` says what X is. */
function namesToRead(X: unknown, { names, width, chooseNames }: Expected, form: string): readonly string[] {
  const chosen = chooseNames?.(X, form) ?? names;
  if (chosen) return chosen;
  throw new HyperboxesError(
    `X holds ${form}, but the model was trained without column names; expected arrays of ${plural(width as number, "cell")}`,
  );
}

/** The keys of records, or the names of columns. */
function keysOf(X: unknown): Set<string> {
  if (!Array.isArray(X)) return new Set(columnsByName(X)?.keys());
  const fields = arrowFieldsOf(X[0]);
  const keys = new Set(fields?.map(({ name }) => name));
  if (!fields) for (const record of X) for (const key of Object.keys(record)) keys.add(key);
  return keys;
}

function readRecords(X: readonly unknown[], expected: Expected): Table {
  const fields = arrowFieldsOf(X[0]);
  for (let row = 0; row < X.length; row++) {
    const record = X[row] as object;
    if (record?.constructor !== Object && !(fields ? arrowFieldsOf(record) : isRecord(record)))
      throw new HyperboxesError(`X row ${row} is ${show(record)}; expected a record, like row 0`, { row });
  }
  const names = namesToRead(X, expected, "records");
  const types = fields && names.map((name) => fields.find((field) => field.name === name)?.type);
  return new RecordTable(X as readonly Record<string, unknown>[], names, types);
}

/** The columns of an object of columns or an Arrow table, or null for any other form. */
export function columnsByName(X: unknown): Map<string, unknown> | null {
  if (isArrowTable(X)) return new Map(X.schema.fields.map(({ name }, index) => [name, X.getChildAt(index)]));
  if (typeof (X as FlatMatrix | null)?.rows === "number" || !isRecord(X) || holdsIntervals(X)) return null;
  const isColumn = (value: unknown) => columnView(value, "") !== null;
  const isFlat = isList(X.data) && ["rows", "columns"].some((key) => key in X && !isColumn(X[key]));
  return !isFlat && Object.values(X).some(isColumn) ? new Map(Object.entries(X)) : null;
}

/** A table may also have a column that is called "lower". */
export function holdsIntervals(X: unknown): X is Intervals {
  const lower = (X as Intervals | null)?.lower;
  if (lower === undefined) return false;
  if (!Array.isArray(lower)) return !columnView(lower, "");
  return lower.length > 0 ? isList(lower[0]) || holdsRecords(lower) : Object.keys(X as object).length <= 2;
}

function readIntervals(X: Intervals, expected: Expected): Table {
  const lower = readPoints(X.lower, expected);
  const upper = readPoints(X.upper, { names: lower.names, width: lower.columns });
  if (upper.rows === lower.rows) return Object.assign(lower, { upper });
  throw new HyperboxesError(
    `X.lower has ${plural(lower.rows, "row")} and X.upper has ${upper.rows}; expected equally many`,
  );
}

function readAnyForm(X: unknown, expected: Expected): Table {
  return holdsIntervals(X) ? readIntervals(X, expected) : readPoints(X, expected);
}

function readPoints(X: unknown, expected: Expected): Table {
  if (Array.isArray(X)) return holdsRecords(X) ? readRecords(X, expected) : readLists(X, expected);
  const named = columnsByName(X);
  return named ? new ColumnTable(named, namesToRead(X, expected, "named columns")) : readFlat(X, expected);
}

/** Rows for a fitted model with these columns. There may be none. */
export function readTable(X: unknown, width: number, names: readonly string[] | null): Table {
  return readAnyForm(X, { names, width });
}

/** Where X names its columns, `target` is left out. Lists and flat matrices keep their width. */
export function readTrainingTable(
  X: unknown,
  featureNames: readonly string[] | null,
  target?: string,
): Table {
  const chooseNames = (points: unknown, form: string) => {
    const found = keysOf(points);
    const unknown = featureNames?.find((name) => !found.has(name));
    if (unknown === undefined) return (featureNames ?? [...found]).filter((name) => name !== target);
    throw new HyperboxesError(`featureNames has ${show(unknown)}; the ${form} have ${showList([...found])}`);
  };
  const table = readAnyForm(X, { names: featureNames, width: null, chooseNames });
  const { names } = table;
  const shape = `X has ${plural(table.rows, "row")} and ${plural(table.columns, "column")}`;
  if (table.rows === 0 || table.columns === 0)
    throw new HyperboxesError(`${shape}; expected at least one of each`);
  if (table.columns > MAX_COLUMNS || table.rows * table.columns > MAX_TRAINING_CELLS) {
    throw new HyperboxesError(
      `${shape}; the limits are ${MAX_COLUMNS} columns and ${MAX_TRAINING_CELLS} cells`,
    );
  }
  if (names === null || featureNames === null) return table;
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
  return (
    Array.isArray(X) &&
    !Array.isArray(X[0]) &&
    (X[0]?.constructor === Object || isRecord(X[0]) || arrowFieldsOf(X[0]) !== undefined)
  );
}
