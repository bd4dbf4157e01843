// The default ensemble works on a grid of 256 steps an axis, so that a bound is one byte.

import { GRID_STEPS, type Samples } from "../../../kernel/contract/prediction";

/** Scaled values from 0 to 1 take these steps. The rest leave room for missing cells and for new extremes. */
const FIRST_STEP = 20;
const SPAN_STEPS = 224;
/** At full length, one mismatch in a category or a flag would outweigh every number in the row. */
export const DISCRETE_STRETCH = 0.5;

/** For each column: step = FIRST_STEP + SPAN_STEPS · stretch · (value − offset), rounded and cut to the grid. */
export interface ByteGrid {
  readonly offsets: Float32Array;
  /** 0 for a column that does not hold numbers, which is left as it is. */
  readonly stretches: Float32Array;
  /** The step of a missing cell. */
  readonly fills: Uint8Array;
}

export function stepOf(unit: number): number {
  return Math.max(0, Math.min(GRID_STEPS - 1, Math.floor(FIRST_STEP + 0.5 + SPAN_STEPS * unit)));
}

/** The scaled value at a step of a column. */
export function scaledAt({ offsets, stretches }: ByteGrid, column: number, step: number): number {
  return offsets[column] + (step - FIRST_STEP) / SPAN_STEPS / stretches[column];
}

export function widthOnGrid(scaledWidth: number): number {
  return (scaledWidth * SPAN_STEPS) / GRID_STEPS;
}

export function toGrid({ offsets, stretches, fills }: ByteGrid, { rows, lower }: Samples): Samples {
  const values = lower.slice();
  for (let column = 0; column < stretches.length; column++) {
    const offset = offsets[column];
    const stretch = stretches[column];
    for (let cell = column * rows; cell < (column + 1) * rows; cell++) {
      const value = values[cell];
      if (Number.isNaN(value)) values[cell] = fills[column] / GRID_STEPS;
      else if (stretch > 0) values[cell] = stepOf(stretch * (value - offset)) / GRID_STEPS;
    }
  }
  return { rows, lower: values, upper: values };
}
