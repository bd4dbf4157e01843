// The rows that `partialFit` keeps for the last layer.

import { rowsByClass } from "../../data/labels";
import type { TrainingSet } from "../../data/training-set";
import type { Samples } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import type { KeptRows } from "./fitted/blend";
import { UPDATES } from "./settings";

export const NO_ROWS: KeptRows = {
  cells: new Float32Array(),
  labels: new Int32Array(),
  unlearnt: 0,
  haveLayer: false,
};

/** The rows of a matrix of this width as its columns. */
export function transposed(cells: Float32Array, width: number): Float32Array {
  const height = cells.length / width;
  const turned = new Float32Array(cells.length);
  for (let row = 0, cell = 0; row < height; row++)
    for (let column = 0; column < width; column++) turned[column * height + row] = cells[cell++];
  return turned;
}

function appended<List extends Float32Array | Int32Array>(
  Kind: new (length: number) => List,
  first: List,
  second: ArrayLike<number>,
): List {
  const both = new Kind(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

export function withRows(kept: KeptRows, { rows, lower }: Samples, labels: Int32Array): KeptRows {
  return {
    ...kept,
    cells: appended(Float32Array, kept.cells, transposed(lower, rows)),
    labels: appended(Int32Array, kept.labels, labels),
    unlearnt: kept.unlearnt + rows,
  };
}

export function setOf({ cells, labels }: KeptRows, batch: TrainingSet): TrainingSet {
  return { ...batch, samples: pointsOf(transposed(cells, batch.columns.length), labels.length), labels };
}

/** A row takes a cell for each column, and a logit for each class. */
export function mostRowsFor(columnCount: number, classCount: number): number {
  return Math.ceil(Math.min(UPDATES.mostRows, UPDATES.mostCells / (columnCount + classCount)));
}

/** For each class, its rows that came after the last layer was trained. */
export function unlearntByClass({ labels, unlearnt }: KeptRows, classCount: number): Int32Array[] {
  return rowsByClass(labels, classCount).map((rows) => rows.filter((row) => row >= labels.length - unlearnt));
}
