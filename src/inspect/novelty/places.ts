// Where rows lie on the axes of novelty. These read the cells themselves, since a model's own grid cuts off far values.

import { numberOf, plainCell } from "../../data/cells";
import { type Encoder, MISSING_CATEGORY, UNSEEN_CATEGORY } from "../../data/columns";
import { featureCell } from "../../data/features";
import type { Table } from "../../data/table";
import { type CategoryAxis, isNumberAxis, type NoveltyAxis } from "../../fitted/novelty-model";
import type { Samples } from "../../kernel/contract/prediction";

/** A column of categories or of two values takes this much of an axis. At full length, one mismatch would outweigh every number. */
export const DISCRETE_SPAN = 0.3;

/** Some rows of a table. `samples` are its encoded rows from `start` on, and `rows` are places in them. */
export interface RowSource {
  readonly encoder: Encoder;
  readonly table: Table;
  readonly samples: Samples;
  readonly start: number;
  readonly rows: Int32Array;
}

/** Some sources make a new list each time that a cell is read, so a column of arrays is read once for all its items. */
const arrays = /* @__PURE__ */ new WeakMap<RowSource, { column: number; lists: unknown[] }>();

function itemsOf(source: RowSource, column: number, item: number): Float64Array {
  const { table, start, rows } = source;
  const last = arrays.get(source);
  const lists =
    last?.column === column
      ? last.lists
      : Array.from(rows, (row) => plainCell(table.cell(start + row, column)));
  arrays.set(source, { column, lists });
  const items = new Float64Array(rows.length);
  for (let at = 0; at < items.length; at++)
    items[at] = numberOf((lists[at] as ArrayLike<unknown> | null)?.[item]);
  return items;
}

function numbersOf(source: RowSource, feature: number): Float64Array {
  const { encoder, table, start, rows } = source;
  const [{ part }, column] = [
    encoder.columns[feature],
    table.holdsFeatures ? feature : encoder.sources[feature],
  ];
  if (typeof part === "number" && !table.holdsFeatures) return itemsOf(source, column, part);
  const numbers = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const cell = table.cell(start + rows[at], column);
    numbers[at] =
      typeof cell === "number"
        ? cell
        : Number(featureCell(encoder, table, start + rows[at], feature) ?? Number.NaN);
  }
  return numbers;
}

/** A feature's category numbers, or its numbers with NaN for the missing. An interval counts as its middle. */
export function cellsOf(source: RowSource, feature: number, isNumber: boolean): Float64Array {
  const { table, samples, rows } = source;
  if (!isNumber) {
    const categories = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++)
      categories[at] = samples.lower[feature * samples.rows + rows[at]];
    return categories;
  }
  const numbers = numbersOf(source, feature);
  const uppers = table.upper && numbersOf({ ...source, table: table.upper }, feature);
  return uppers ? numbers.map((lower, at) => lower / 2 + uppers[at] / 2) : numbers;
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
