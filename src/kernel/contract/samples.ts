import { sequence } from "../../core/arrays";

/**
 * Scaled rows, column by column: the cell of `row` in `column` is at `column * rows + row`.
 * For points `upper` is the same array as `lower`. NaN is an unset value. A column of categories
 * holds their numbers, which `Axes.codes` turns into coordinates.
 */
export interface Samples {
  readonly rows: number;
  readonly lower: Float32Array;
  readonly upper: Float32Array;
}

export function pointsOf(values: Float32Array, rows: number): Samples {
  return { rows, lower: values, upper: values };
}

function pickCells(
  values: Float32Array,
  height: number,
  rows: Int32Array,
  columns: Int32Array,
): Float32Array {
  const picked = new Float32Array(columns.length * rows.length);
  for (let place = 0, cell = 0; place < columns.length; place++) {
    const columnStart = columns[place] * height;
    for (let index = 0; index < rows.length; index++) picked[cell++] = values[columnStart + rows[index]];
  }
  return picked;
}

/** The listed rows and columns; by default, all columns. */
export function pickSamples(
  samples: Samples,
  rows: Int32Array,
  columns = sequence(samples.lower.length / samples.rows),
): Samples {
  const lower = pickCells(samples.lower, samples.rows, rows, columns);
  const upper =
    samples.upper === samples.lower ? lower : pickCells(samples.upper, samples.rows, rows, columns);
  return { rows: rows.length, lower, upper };
}
