import type { Samples } from "../kernel/contract/prediction";

/** A longer column is thinned to about this many rows. */
const MEDIAN_SAMPLE = 20_001;

/** The median of each column's values; 0 for a column that has none. */
export function mediansOf({ rows, lower }: Samples): Float32Array {
  const step = Math.ceil(rows / MEDIAN_SAMPLE);
  return new Float32Array(lower.length / rows).map((_, column) => {
    const values = lower
      .subarray(column * rows, (column + 1) * rows)
      .filter((value, row) => row % step === 0 && !Number.isNaN(value));
    return values.sort()[values.length >> 1] ?? 0;
  });
}

export function withFills(samples: Samples, fills: Float32Array | null): Samples {
  if (!fills) return samples;
  const { rows, lower } = samples;
  const values = lower.slice();
  for (let column = 0, cell = 0; column < fills.length; column++) {
    for (const end = cell + rows; cell < end; cell++)
      if (Number.isNaN(values[cell])) values[cell] = fills[column];
  }
  return { rows, lower: values, upper: values };
}
