// The rows that a model keeps in order to be fitted again: the newest, and an even sample of each class's others.

import { sequence, sum } from "../../core/arrays";
import type { Column, Encoder } from "../../data/columns";
import { classNumbers, type Label, rowsByClass } from "../../data/labels";
import { extremesOf } from "../../data/scaling";
import { type Cell, cellLists, readTable, type Table } from "../../data/table";
import { MEMORY } from "./settings";
import type { KeptRow } from "./state";

const GOLDEN_RATIO = 0.6180339887498949;

export function mostRowsFor(columnCount: number): number {
  return Math.max(MEMORY.leastRows, Math.min(MEMORY.mostRows, Math.floor(MEMORY.mostCells / columnCount)));
}

/** The golden ratio spreads the keys evenly, whatever period the rows may have. A file holds them as float32. */
export function keyOf(rowNumber: number): number {
  return Math.fround((rowNumber * GOLDEN_RATIO) % 1);
}

/** For each class, the share of its rows that is kept if all classes are to have about `most`. */
export function keptSharesOf(classSizes: readonly number[], most: number): number[] {
  const spared = (MEMORY.sparedShare * most) / classSizes.length;
  const total = sum(classSizes);
  return classSizes.map((size) => Math.min(1, Math.max(most / total, spared / size)));
}

export function labelsOf(rows: readonly { readonly label: Label }[], classes: readonly Label[]): Int32Array {
  return classNumbers(
    rows.map(({ label }) => label),
    classes,
  );
}

/** The rows to keep, of those that have these labels and keys. The newest of each class is always one. */
export function rowsToKeep(
  labels: Int32Array,
  keyAt: (row: number) => number,
  classSizes: readonly number[],
  most: number,
  newest = MEMORY.newestShare * most,
): Int32Array {
  if (labels.length <= most) return sequence(labels.length);
  const shares = keptSharesOf(classSizes, most - newest);
  const lasts = new Int32Array(classSizes.length);
  for (let row = 0; row < labels.length; row++) lasts[labels[row]] = row;
  return sequence(labels.length).filter(
    (row) => row >= labels.length - newest || keyAt(row) < shares[labels[row]] || lasts[labels[row]] === row,
  );
}

export function thinned(
  memory: readonly KeptRow[],
  classes: readonly Label[],
  classSizes: readonly number[],
  most: number,
  newest?: number,
): KeptRow[] {
  const kept = rowsToKeep(labelsOf(memory, classes), (row) => memory[row].key, classSizes, most, newest);
  return Array.from(kept, (row) => memory[row]);
}

/** Some rows of a batch whose row 0 has the number `first` in the stream. Those of weight 0 are left out. */
export function keptRowsOf(
  table: Table,
  y: ArrayLike<Label>,
  weights: ArrayLike<number> | undefined,
  first: number,
  listed = sequence(table.rows),
): KeptRow[] {
  const rows = weights ? listed.filter((row) => weights[row] > 0) : listed;
  return cellLists(table, rows).map((cells, at) => {
    const row = rows[at];
    return { cells, label: y[row], weight: weights?.[row] ?? 1, key: keyOf(first + row) };
  });
}

/** `names` may go on past the encoder's. A column of categories stays one, whatever the text of these rows looks like. */
export function tableOf(
  rows: readonly Pick<KeptRow, "cells">[],
  encoder: Encoder,
  names = encoder.names,
): Table {
  const width = names?.length ?? encoder.width;
  const isDictionary = (column: number) =>
    encoder.columns[encoder.featuresOf[column]?.[0]]?.kind === "category";
  const lists = rows.map(({ cells }) =>
    cells.length === width ? cells : Array.from({ length: width }, (_, column) => cells[column] ?? null),
  );
  return Object.assign(readTable(lists, width, names), { isDictionary });
}

/** The rows' own weights, times what gives each class its true size again. */
export function trainingWeightsOf(
  rows: readonly KeptRow[],
  classes: readonly Label[],
  classSizes: readonly number[],
): number[] {
  const labels = labelsOf(rows, classes);
  const factors = Float64Array.from(
    rowsByClass(labels, classes.length),
    ({ length }, label) => classSizes[label] / length,
  );
  const [least, greatest] = extremesOf(factors);
  const isUneven = greatest > MEMORY.leastImbalance * least;
  return rows.map(({ weight }, row) => weight * (isUneven ? factors[labels[row]] : 1));
}

/** The newest `wanted[c]` rows of each class c before row `end`, or as many as there are, in their order. */
export function newestOfEachClass(
  memory: readonly KeptRow[],
  classes: readonly Label[],
  wanted: readonly number[],
  end = memory.length,
): KeptRow[] {
  const lacking = new Map(classes.flatMap((label, at) => (wanted[at] > 0 ? [[label, wanted[at]]] : [])));
  const rows: KeptRow[] = [];
  for (let row = end - 1; row >= 0 && lacking.size > 0; row--) {
    const { label } = memory[row];
    const count = lacking.get(label);
    if (count === undefined) continue;
    rows.push(memory[row]);
    if (count > 1) lacking.set(label, count - 1);
    else lacking.delete(label);
  }
  return rows.reverse();
}

export function classSizesOf(rows: readonly KeptRow[], classes: readonly Label[]): number[] {
  return rowsByClass(labelsOf(rows, classes), classes.length).map(({ length }) => length);
}

/** Whether the cell is under a new key, or is a new value in a column that was constant or empty. */
export function isNewTo({ columns, featuresOf }: Encoder, index: number, cell: Cell): boolean {
  const column: Column | undefined = columns[featuresOf[index]?.[0]];
  if (cell === null || !column) return cell !== null;
  if (column.kind !== "ignored" || column.part !== undefined) return false;
  return column.reason === "empty" || (column.reason === "constant" && cell !== column.value);
}

export function hasStandIns(rows: readonly KeptRow[]): boolean {
  return rows.some(({ group }) => group !== undefined);
}
