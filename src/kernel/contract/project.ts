import { codeTablesOf } from "./codes";
import type { Axes, Samples } from "./prediction";

/** The listed rows as these axes see them: sample by sample, a [lower, upper] pair for each axis. */
export function project(
  axes: Axes,
  samples: Samples,
  rows: Int32Array,
  ranges: Float32Array = new Float32Array(2 * rows.length * axes.features.length),
): Float32Array {
  const { features } = axes;
  const tables = codeTablesOf(axes);
  const { lower, upper } = samples;
  const stride = 2 * features.length;
  for (let axis = 0; axis < features.length; axis++) {
    const columnStart = features[axis] * samples.rows;
    const codes = tables[axis];
    if (codes.length > 0) {
      for (let index = 0, pair = 2 * axis; index < rows.length; index++, pair += stride) {
        ranges[pair] = ranges[pair + 1] = codes[lower[columnStart + rows[index]]];
      }
    } else {
      for (let index = 0, pair = 2 * axis; index < rows.length; index++, pair += stride) {
        ranges[pair] = lower[columnStart + rows[index]];
        ranges[pair + 1] = upper[columnStart + rows[index]];
      }
    }
  }
  return ranges;
}
