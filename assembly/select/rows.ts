// Kernels that test many rows against one box or model at a time take the rows eight at once.

import { Samples } from "../core/samples";
import { floatAt, intAt, setFloat, setInt } from "../core/workspace";

export const GROUP: i32 = 8;
export const GROUP_BYTES: usize = 32;

/** Copies eight rows to `group`, axis by axis. Past the last row it repeats that row. */
export function loadGroup(points: Samples, first: i32, axes: i32, group: usize): void {
  for (let axis = 0; axis < axes; axis++) {
    for (let lane = 0; lane < GROUP; lane++) {
      const row = min(first + lane, points.rows - 1);
      setFloat(group, axis * GROUP + lane, floatAt(points.lower, axis * points.rows + row));
    }
  }
}

/** Copies the first `count` words of `group` to places `stride` words apart. */
export function scatterGroup(group: usize, count: i32, target: usize, stride: i32): void {
  for (let lane = 0; lane < count; lane++) setInt(target, lane * stride, intAt(group, lane));
}
