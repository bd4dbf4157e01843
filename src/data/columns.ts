// What a model knows about each column, and how it turns cells into the kernels' numbers.

import { RowError } from "../core/errors";
import type { Samples } from "../kernel/contract/prediction";
import { pointsOf } from "../kernel/contract/samples";
import type { Steps } from "../workers/steps";
import { alongLine, asCoordinate, coordinateOf, type Scale } from "./scale";
import { ABSENT, cellError, columnKey, columnLabel, isMissing, readTable, type Table } from "./table";

export type Category = string | boolean;
export type IgnoredReason = "constant" | "empty" | "identifier" | "free text";

interface UsedColumn {
  /** Some training records had no such key, so its absence later means a missing cell. */
  readonly mayBeAbsent: boolean;
}

export interface NumberColumn extends UsedColumn, Scale {
  readonly kind: "number";
}

export interface CategoryColumn extends UsedColumn {
  readonly kind: "category";
  readonly categories: readonly Category[];
}

export interface IgnoredColumn {
  readonly kind: "ignored";
  readonly reason: IgnoredReason;
  /** The value of a constant column. */
  readonly value?: number | Category;
}

export type Column = NumberColumn | CategoryColumn | IgnoredColumn;

/** The numbers that stand for the cells of a category column. */
export const MISSING_CATEGORY = 0;
export const UNSEEN_CATEGORY = 1;
export const FIRST_CATEGORY = 2;

export const EXPECTED_NUMBER = "a finite number, or null for a missing value";

function absenceError(table: Table, row: number, index: number): RowError {
  const problem = `has no ${columnLabel(table, index)}; the model needs it (use null for a missing value)`;
  return new RowError(row, (number) => `X row ${number(row)} ${problem}`, columnKey(table, index));
}

function requireMissing(
  table: Table,
  row: number,
  index: number,
  column: UsedColumn,
  expected: string,
): void {
  const cell = table.cell(row, index);
  if (cell === ABSENT && !column.mayBeAbsent) throw absenceError(table, row, index);
  if (cell !== ABSENT && !isMissing(cell)) throw cellError(table, row, index, expected);
}

export class Encoder {
  private readonly categoryNumbers: (Map<unknown, number> | undefined)[];

  constructor(
    readonly columns: readonly Column[],
    readonly names: readonly string[] | null,
  ) {
    // A file may repeat one column many times, so those share a map.
    const maps = new Map<Column, Map<unknown, number>>();
    this.categoryNumbers = columns.map((column) => {
      if (column.kind === "category" && !maps.has(column))
        maps.set(column, new Map(column.categories.map((name, at) => [name, FIRST_CATEGORY + at])));
      return maps.get(column);
    });
  }

  /** Checks the form of rows that should have these columns. */
  read(X: unknown): Table {
    return readTable(X, this.columns.length, this.names);
  }

  /** Without the scales of all other columns, which on a wide table outweigh the model. */
  readingOnly(read: ReadonlySet<number>): Encoder {
    const columns = this.columns.map((column, index) =>
      column.kind === "number" && !read.has(index) ? { ...column, knots: [], levels: [] } : column,
    );
    return new Encoder(columns, this.names);
  }

  /** Rows `start` to `end` − 1. Empty columns are unset, and other ignored ones 0. */
  encode(table: Table, start = 0, end = table.rows): Samples {
    const values = new Float32Array((end - start) * this.columns.length);
    for (let index = 0; index < this.columns.length; index++)
      this.encodeColumn(table, index, start, end, values);
    return pointsOf(values, end - start);
  }

  *encodeInSteps(table: Table): Steps<Samples> {
    const values = new Float32Array(table.rows * this.columns.length);
    for (let index = 0; index < this.columns.length; index++) {
      yield;
      this.encodeColumn(table, index, 0, table.rows, values);
    }
    return pointsOf(values, table.rows);
  }

  private encodeColumn(table: Table, index: number, start: number, end: number, values: Float32Array): void {
    const column = this.columns[index];
    const offset = index * (end - start) - start;
    if (column.kind === "number") {
      encodeNumbers(table, index, column, start, end, values, offset);
    } else if (column.kind === "category") {
      for (let row = start; row < end; row++)
        values[offset + row] = this.categoryAt(table, row, index, column);
    } else if (column.reason === "constant") {
      for (let row = start; row < end; row++) refuseInfinity(table, row, index);
    } else if (column.reason === "empty") {
      values.fill(Number.NaN, offset + start, offset + end);
    }
  }

  private categoryAt(table: Table, row: number, index: number, column: CategoryColumn): number {
    const cell = table.cell(row, index);
    const known = this.categoryNumbers[index]?.get(cell);
    if (known !== undefined) return known;
    const type = typeof column.categories[0];
    if (typeof cell === type && cell !== "") return UNSEEN_CATEGORY;
    requireMissing(table, row, index, column, `a ${type}, as in training, or null for a missing value`);
    return MISSING_CATEGORY;
  }
}

/** A row goes to `values[offset + row]`. */
function encodeNumbers(
  table: Table,
  index: number,
  column: NumberColumn,
  start: number,
  end: number,
  values: Float32Array,
  offset: number,
): void {
  const { knots, levels } = column;
  // The usual scale is one line, whose ends are then read, and unboxed, only once.
  const isLine = knots.length === 2;
  const x0 = +knots[0];
  const y0 = +levels[0];
  const x1 = +knots[knots.length - 1];
  const y1 = +levels[knots.length - 1];
  for (let row = start; row < end; row++) {
    const cell = table.cell(row, index);
    if (typeof cell === "number" && Number.isFinite(cell)) {
      values[offset + row] = isLine
        ? asCoordinate(alongLine(x0, y0, x1, y1, cell))
        : coordinateOf(column, cell);
    } else {
      requireMissing(table, row, index, column, EXPECTED_NUMBER);
      values[offset + row] = Number.NaN;
    }
  }
}

function refuseInfinity(table: Table, row: number, index: number): void {
  const cell = table.cell(row, index);
  if (cell === Infinity || cell === -Infinity) throw cellError(table, row, index, EXPECTED_NUMBER);
}
