import { sequence } from "../../core/arrays";
import type { Samples } from "./prediction";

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
