// Where rows lie on the axes of novelty. These read the cells themselves, since a model's own grid cuts off far values.

import { MISSING_CATEGORY, UNSEEN_CATEGORY } from "../../data/columns";
import type { Table } from "../../data/table";
import { type CategoryAxis, isNumberAxis, type NoveltyAxis } from "../../fitted/novelty-model";
import type { Samples } from "../../kernel/contract/prediction";

/** A column of categories or of two values takes this much of an axis. At full length, one mismatch would outweigh every number. */
export const DISCRETE_SPAN = 0.3;

/** Some rows of a table. `samples` are its encoded rows from `start` on, and `rows` are places in them. */
export interface RowSource {
  readonly table: Table;
  readonly samples: Samples;
  readonly start: number;
  readonly rows: Int32Array;
}

/** A column's category numbers, or its numbers with NaN for the missing. An interval counts as its middle. */
export function cellsOf(
  { table, samples, start, rows }: RowSource,
  column: number,
  isNumber: boolean,
): Float64Array {
  const cells = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const cell = isNumber
      ? table.cell(start + rows[at], column)
      : samples.lower[column * samples.rows + rows[at]];
    cells[at] = typeof cell === "number" ? cell : Number.NaN;
  }
  if (!table.upper || !isNumber) return cells;
  const uppers = cellsOf({ table: table.upper, samples, start, rows }, column, true);
  return cells.map((cell, at) => cell / 2 + uppers[at] / 2);
}

/** For each axis. */
export function cellsOnAxes(axes: readonly NoveltyAxis[], source: RowSource): Float64Array[] {
  return axes.map((axis) => cellsOf(source, axis[0], isNumberAxis(axis)));
}

/** The place of the category of this rank among `count` common ones. All the rest have rank `count`. */
export function placeOfRank(rank: number, count: number): number {
  return (DISCRETE_SPAN * rank) / Math.max(1, count);
}

function placeOfCategory([, blank, unseen, common]: CategoryAxis, category: number): number {
  if (category === MISSING_CATEGORY) return blank;
  if (category === UNSEEN_CATEGORY) return unseen;
  const rank = common.indexOf(category);
  return placeOfRank(rank < 0 ? common.length : rank, common.length);
}

/** Axis by axis and row by row. */
export function placesOf(axes: readonly NoveltyAxis[], cells: readonly Float64Array[]): Float32Array {
  const rows = cells[0]?.length ?? 0;
  const places = new Float32Array(axes.length * rows);
  for (const [index, axis] of axes.entries()) {
    const [own, first] = [cells[index], index * rows];
    if (isNumberAxis(axis)) {
      const [, blank, offset, unit] = axis;
      for (let row = 0; row < rows; row++)
        places[first + row] = Number.isNaN(own[row]) ? blank : own[row] / unit - offset / unit;
    } else {
      for (let row = 0; row < rows; row++) places[first + row] = placeOfCategory(axis, own[row]);
    }
  }
  return places;
}
