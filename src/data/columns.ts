// What a model knows about each column, and how it turns cells into the kernels' numbers.

import { HyperboxesError } from "../core/errors";
import { MAX_COORDINATE } from "../core/limits";
import type { Samples } from "../kernel/contract/prediction";
import { pointsOf } from "../kernel/contract/samples";
import type { Steps } from "../workers/steps";
import { ABSENT, cellError, columnLabel, isMissing, type Table } from "./table";

export type Category = string | boolean;
export type IgnoredReason = "constant" | "empty" | "identifier" | "free text";

interface UsedColumn {
  /** Some training records had no such key, so its absence later means a missing cell. */
  readonly mayBeAbsent: boolean;
}

export interface NumberColumn extends UsedColumn {
  readonly kind: "number";
  /**
   * Ascending values and their coordinates. The map is linear between them and beyond the ends. One knot maps
   * all to 0. A column that the model never reads has no knots, and its cells are unset.
   */
  readonly knots: readonly number[];
  readonly levels: readonly number[];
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

export type Scale = Pick<NumberColumn, "knots" | "levels">;

/** Finite, so that a flat piece of a scale cannot make NaN of it. */
const MAX_SHARE = 1e300;

export const EXPECTED_NUMBER = "a finite number, or null for a missing value";

/** Cut to ±limit. A test that seldom fails is much cheaper than Math.min and Math.max. */
function within(limit: number, value: number): number {
  return Math.abs(value) <= limit ? value : Math.sign(value) * limit;
}

/** Maps a point through the line from (x0, y0) to (x1, y1). */
function alongLine(x0: number, y0: number, x1: number, y1: number, value: number): number {
  if (!(x1 > x0)) return y0;
  // Halving first keeps the differences finite near the ends of the float64 range.
  const share = (value / 2 - x0 / 2) / (x1 / 2 - x0 / 2);
  return 2 * (y0 / 2 + within(MAX_SHARE, share) * (y1 / 2 - y0 / 2));
}

/** Maps a point through the polyline with these corners. */
function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  let low = 0;
  // No branch, since it could not be predicted.
  for (let span = from.length - 1; span > 1; span -= span >> 1)
    low += (span >> 1) & -Number(from[low + (span >> 1)] <= value);
  return alongLine(from[low], to[low], from[low + 1], to[low + 1], value);
}

/** The value that has this coordinate. */
export function valueAt({ knots, levels }: Scale, coordinate: number): number {
  return within(Number.MAX_VALUE, interpolate(levels, knots, coordinate));
}

function asCoordinate(level: number): number {
  // Adding 0 turns −0 into 0, whose bits the backends would otherwise have to agree on.
  return Math.fround(within(MAX_COORDINATE, level)) + 0;
}

export function coordinateOf({ knots, levels }: Scale, value: number): number {
  return knots.length > 0 ? asCoordinate(interpolate(knots, levels, value)) : Number.NaN;
}

function requireMissing(
  table: Table,
  row: number,
  index: number,
  column: UsedColumn,
  expected: string,
): void {
  const cell = table.cell(row, index);
  if (cell === ABSENT && !column.mayBeAbsent) {
    throw new HyperboxesError(
      `X row ${row} has no ${columnLabel(table, index)}; the model needs it (use null for a missing value)`,
    );
  }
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
