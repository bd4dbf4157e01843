// Rows as one member sees them. A query holds the member's axes in one of four layouts.

import { BoxMetadata } from "./boxes";
import { queryWord, stepOf } from "./bytes";
import { PAIR_BYTES } from "./lanes";
import { Samples } from "./samples";
import { floatAt, intAt, wordAddress } from "./workspace";

/** [lower, upper] as f32. */
export const PAIRS: i32 = 0;
/** The lower bound alone. */
export const POINTS: i32 = 1;
/** A step of the grid, four times over. */
export const WORDS: i32 = 2;
/** Steps of the grid, with the queries side by side: each axis is a column of COLUMN_ROWS bytes. */
export const COLUMNS: i32 = 3;
export const COLUMN_ROWS: i32 = 256;

export function axisBytesOf(layout: i32): usize {
  return layout === COLUMNS ? usize(COLUMN_ROWS) : layout === PAIRS ? PAIR_BYTES : 4;
}

function storeAxis(target: usize, lower: usize, upper: usize, layout: i32): void {
  if (layout === COLUMNS) store<u8>(target, stepOf(load<f32>(lower)));
  else store<i32>(target, layout === WORDS ? queryWord(load<f32>(lower)) : load<i32>(lower));
  if (layout === PAIRS) store<i32>(target, load<i32>(upper), 4);
}

/** Writes the listed rows to `target` as queries. */
export function project(
  space: BoxMetadata,
  samples: Samples,
  rows: usize,
  count: i32,
  target: usize,
  layout: i32,
): void {
  const stride = layout === COLUMNS ? usize(1) : usize(space.axes) * axisBytesOf(layout);
  const end = wordAddress(rows, count);
  let codes = space.codes;
  for (let axis = 0; axis < space.axes; axis++, target += axisBytesOf(layout)) {
    const columnStart = intAt(space.features, axis) * samples.rows;
    const lower = wordAddress(samples.lower, columnStart);
    const upper = wordAddress(samples.upper, columnStart);
    const codeCount = intAt(space.codeCounts, axis);
    if (codeCount === 0) {
      for (let row = rows, cursor = target; row < end; row += 4, cursor += stride)
        storeAxis(cursor, wordAddress(lower, load<i32>(row)), wordAddress(upper, load<i32>(row)), layout);
    } else {
      for (let row = rows, cursor = target; row < end; row += 4, cursor += stride) {
        const code = wordAddress(codes, i32(floatAt(lower, load<i32>(row))));
        storeAxis(cursor, code, code, layout);
      }
      codes = wordAddress(codes, codeCount);
    }
  }
}
