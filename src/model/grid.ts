// The default ensemble works on a grid of 256 steps an axis, so that a bound is one byte.

import { GRID_STEPS, type Samples } from "../kernel/contract";

/** Scaled values from 0 to 1 take these steps. The rest leave room for missing cells and for new extremes. */
const FIRST_STEP = 20;
const SPAN_STEPS = 224;

/** For each column: step = FIRST_STEP + SPAN_STEPS · stretch · (value − offset), rounded and cut to the grid. */
export interface Grid {
  readonly offsets: Float32Array;
  /** 0 for a column that does not hold numbers, which is left as it is. */
  readonly stretches: Float32Array;
  /** The step of a missing cell. */
  readonly fills: Uint8Array;
}

export function stepOf(unit: number): number {
  return Math.max(0, Math.min(GRID_STEPS - 1, Math.floor(FIRST_STEP + 0.5 + SPAN_STEPS * unit)));
}

export function widthOnGrid(scaledWidth: number): number {
  return (scaledWidth * SPAN_STEPS) / GRID_STEPS;
}

export function toGrid({ offsets, stretches, fills }: Grid, { rows, lower }: Samples): Samples {
  const values = lower.slice();
  for (let column = 0; column < stretches.length; column++) {
    const offset = offsets[column];
    const stretch = stretches[column];
    if (stretch === 0) continue;
    for (let cell = column * rows; cell < (column + 1) * rows; cell++) {
      const value = values[cell];
      values[cell] = (Number.isNaN(value) ? fills[column] : stepOf(stretch * (value - offset))) / GRID_STEPS;
    }
  }
  return { rows, lower: values, upper: values };
}
