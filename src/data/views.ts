// One view over all the forms that X can take. None copies the cells.

import { HyperboxesError, plural, RowError, show } from "../core/errors";
import { isList, isRecord } from "../core/options";
import { arrowCell, isArrowVector } from "./arrow";
import type { ArrowType, Cell, NumberArray, Rows } from "./inputs";

/** What `cell` returns where a record has no such key. */
export const ABSENT = Symbol("absent");

/** A column that lies in a typed array, with row `i` at `data[first + i * step]`. */
export interface StoredNumbers {
  readonly data: ArrayLike<number | bigint>;
  readonly first: number;
  readonly step: number;
  /** Whether they are the milliseconds of dates. */
  readonly areTimes?: boolean;
}

export interface Table {
  readonly rows: number;
  readonly columns: number;
  readonly names: readonly string[] | null;
  /** Set for intervals, whose lower bounds are this table. */
  readonly upper?: Table;
  /** Set if the cells can be read straight from these, by name. */
  readonly records?: readonly Record<string, unknown>[];
  /** Set if it has a column for each of a model's features, and not for each column of X. */
  readonly holdsFeatures?: boolean;
  /** The listed rows, in the form that they were given in. Those of an Arrow table are an object of columns. */
  slice(start: number, end: number): Rows;
  cell(row: number, column: number): unknown;
  /** A faster way to the cells of a column, if there is one. */
  numbersOf?(column: number): StoredNumbers | undefined;
  /** Whether the column's text is categories, whatever it looks like. */
  isDictionary?(column: number): boolean;
}

export class FlatTable implements Table {
  constructor(
    private readonly data: NumberArray,
    readonly rows: number,
    readonly columns: number,
    readonly names: readonly string[] | null,
  ) {}

  slice(start: number, end: number): Rows {
    const { data, columns } = this;
    return { data: (data as Float64Array).slice(start * columns, end * columns), rows: end - start, columns };
  }

  cell(row: number, column: number): unknown {
    return this.data[row * this.columns + column];
  }

  numbersOf(column: number): StoredNumbers | undefined {
    const { data, columns } = this;
    return ArrayBuffer.isView(data) ? { data, first: column, step: columns } : undefined;
  }
}

export class ListTable implements Table {
  readonly rows: number;

  constructor(
    private readonly lists: readonly ArrayLike<unknown>[],
    readonly columns: number,
    readonly names: readonly string[] | null,
    readonly holdsFeatures = false,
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

export class RecordTable implements Table {
  readonly rows: number;
  readonly columns: number;
  readonly records: Table["records"];

  /** `types` are given for the rows of an Arrow table. */
  constructor(
    private readonly given: readonly Record<string, unknown>[],
    readonly names: readonly string[],
    private readonly types?: readonly (ArrowType | undefined)[],
  ) {
    this.rows = given.length;
    this.columns = names.length;
    this.records = types ? undefined : given;
  }

  slice(start: number, end: number): Rows {
    return this.given.slice(start, end);
  }

  cell(row: number, column: number): unknown {
    const record = this.given[row];
    const name = this.names[column];
    const value = record[name];
    const type = this.types?.[column];
    if (type) return arrowCell(value, type);
    // Only these can come from Object.prototype, for names such as "__proto__" and "constructor".
    const mayBeInherited = typeof value === "object" || typeof value === "function" || value === undefined;
    if (!mayBeInherited || Object.hasOwn(record, name)) return value;
    // The records of an ORM may have a getter for each column.
    return value === undefined || name in Object.prototype || typeof value === "function" ? ABSENT : value;
  }
}

export interface ColumnView {
  readonly length: number;
  readonly numbers?: StoredNumbers;
  readonly isDictionary?: boolean;
  at(row: number): unknown;
}

function dictionaryView(codes: ArrayLike<number>, values: ArrayLike<unknown>, subject: string): ColumnView {
  const at = (row: number) => {
    const code = codes[row];
    if (code >= 0 && code < values.length) return values[code];
    if (code === -1) return null;
    const problem = `has the code ${show(code)} but ${plural(values.length, "value")}; expected the place of one, or -1`;
    throw new RowError(row, (number) => `${subject} row ${number(row)} ${problem}`);
  };
  return { length: codes.length, isDictionary: true, at };
}

/** Null if it is not a column in any form. `subject` names it in errors. */
export function columnView(given: unknown, subject: string): ColumnView | null {
  if (isList(given)) {
    const numbers = ArrayBuffer.isView(given) ? { data: given as NumberArray, first: 0, step: 1 } : undefined;
    return { length: given.length, numbers, at: (row) => given[row] };
  }
  if (isArrowVector(given))
    return { length: given.length, at: (row) => arrowCell(given.get(row), given.type) };
  const { codes, values, times } = (isRecord(given) ? given : {}) as Record<string, ArrayLike<number>>;
  if (isList(codes) && isList(values)) return dictionaryView(codes, values, subject);
  if (!isList(times)) return null;
  const numbers = ArrayBuffer.isView(times) ? { data: times, first: 0, step: 1, areTimes: true } : undefined;
  return { length: times.length, numbers, at: (row) => new Date(Number(times[row] ?? Number.NaN)) };
}

export class ColumnTable implements Table {
  readonly rows: number;
  readonly columns: number;
  /** Null for a column that X lacks. */
  private readonly views: (ColumnView | null)[];

  /** `given` has the columns of X by name, of which `names` are read. */
  constructor(
    given: ReadonlyMap<string, unknown>,
    readonly names: readonly string[],
  ) {
    this.columns = names.length;
    this.views = names.map((name) => {
      const view = columnView(given.get(name), `X column ${show(name)},`);
      if (view || !given.has(name)) return view;
      throw new HyperboxesError(
        `X column ${show(name)} is ${show(given.get(name))}; expected an array with a cell for each row`,
        { column: name },
      );
    });
    const first = this.views.findIndex(Boolean);
    this.rows = (this.views[first] ?? columnView([...given.values()][0], ""))?.length ?? 0;
    for (const [index, view] of this.views.entries()) {
      if (!view || view.length === this.rows) continue;
      throw new HyperboxesError(
        `X column ${show(names[index])} has ${plural(view.length, "row")}; expected ${this.rows}, like column ${show(names[first])}`,
        { column: names[index] },
      );
    }
  }

  slice(start: number, end: number): Rows {
    const cellsOf = (view: ColumnView) =>
      Array.from({ length: end - start }, (_, at) => view.at(start + at) as Cell);
    return Object.fromEntries(
      this.views.flatMap((view, index) => (view ? [[this.names[index], cellsOf(view)]] : [])),
    );
  }

  cell(row: number, column: number): unknown {
    const view = this.views[column];
    return view ? view.at(row) : ABSENT;
  }

  numbersOf(column: number): StoredNumbers | undefined {
    return this.views[column]?.numbers;
  }

  isDictionary(column: number): boolean {
    return this.views[column]?.isDictionary === true;
  }
}

/** Null if it is no column. `name` is the option's. */
export function cellsOfColumn(column: unknown, name: string): unknown[] | null {
  const view = columnView(column, name);
  return view && Array.from({ length: view.length }, (_, row) => view.at(row));
}
