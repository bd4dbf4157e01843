// Finds the box that each row lies in, and sums the boxes' values. See `BoostedBoxes` in src/kernel/contract/boosting.ts.

import { intAt, reserveWords, reserveZeros, setInt } from "../core/workspace";

export const BLOCK_ROWS = 64;

/** Box numbers only rise, so the larger one is the later. */
function afterCut(boxes: v128, steps: v128, parent: v128, edge: v128, box: v128): v128 {
  return i8x16.max_u(boxes, v128.andnot(v128.and(i8x16.eq(boxes, parent), box), i8x16.le_u(steps, edge)));
}

/** Writes a byte for each of BLOCK_ROWS rows to `found`. The three lists start at the round's box 0. */
export function findBoxes(
  steps: usize,
  stride: i32,
  axes: usize,
  parents: usize,
  edges: usize,
  count: i32,
  found: usize,
): void {
  const one = i8x16.splat(1);
  let box = i8x16.splat(0);
  let first = box;
  let second = box;
  let third = box;
  let fourth = box;
  for (let cut = 1; cut < count; cut++) {
    const column = steps + usize(intAt(axes, cut)) * usize(stride);
    const parent = v128.load8_splat(parents + cut);
    const edge = v128.load8_splat(edges + cut);
    box = i8x16.add(box, one);
    first = afterCut(first, v128.load(column), parent, edge, box);
    second = afterCut(second, v128.load(column, 16), parent, edge, box);
    third = afterCut(third, v128.load(column, 32), parent, edge, box);
    fourth = afterCut(fourth, v128.load(column, 48), parent, edge, box);
  }
  v128.store(found, first);
  v128.store(found, second, 16);
  v128.store(found, third, 32);
  v128.store(found, fourth, 48);
}

function addTo(sums: usize, values: v128): void {
  v128.store(sums, i32x4.add(v128.load(sums), values));
}

function addEight(sums: usize, values: v128): void {
  addTo(sums, i32x4.extend_low_i16x8_s(values));
  addTo(sums + 16, i32x4.extend_high_i16x8_s(values));
}

/** With one output, 16 rows look up the low and the high bytes of 16 boxes' values at once. */
function addSingleValues(found: usize, values: usize, count: i32, sums: usize): void {
  for (let row = 0; row < BLOCK_ROWS; row += 16, sums += 64) {
    let boxes = v128.load(found + row);
    let low = i8x16.splat(0);
    let high = low;
    for (let at = values; at < values + 2 * count; at += 32) {
      const a = v128.load(at);
      const b = v128.load(at, 16);
      const lows = i8x16.narrow_i16x8_u(v128.and(a, i16x8.splat(255)), v128.and(b, i16x8.splat(255)));
      const highs = i8x16.narrow_i16x8_u(i16x8.shr_u(a, 8), i16x8.shr_u(b, 8));
      low = v128.or(low, i8x16.swizzle(lows, boxes));
      high = v128.or(high, i8x16.swizzle(highs, boxes));
      boxes = i8x16.sub(boxes, i8x16.splat(16));
    }
    addEight(sums, i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
    addEight(
      sums + 32,
      i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
    );
  }
}

/** A row's sums are `width` apart, a multiple of 4. Those past `outputs` take whatever follows the values. */
function addValueRows(found: usize, rows: i32, values: usize, outputs: i32, width: i32, sums: usize): void {
  for (let row = 0; row < rows; row++) {
    let value = values + usize(load<u8>(found + row)) * usize(2 * outputs);
    for (const end = sums + 4 * width; sums < end; sums += 16, value += 8)
      addTo(sums, v128.load16x4_s(value));
  }
}

/** The sums, row by row and output by output. */
export function sumBoxValues(
  steps: usize,
  rows: i32,
  stride: i32,
  outputs: i32,
  rounds: i32,
  starts: usize,
  axes: usize,
  parents: usize,
  edges: usize,
  values: usize,
): usize {
  const width = outputs === 1 ? 1 : (outputs + 3) & ~3;
  const sums = reserveWords(rows, outputs);
  const found = reserveWords(BLOCK_ROWS / 4);
  const block = reserveZeros(BLOCK_ROWS, width);
  // Values are read up to 32 bytes past their end.
  reserveWords(8);
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const height = min(BLOCK_ROWS, rows - start);
    for (let round = 0; round < rounds; round++) {
      const first = intAt(starts, round);
      const count = intAt(starts, round + 1) - first;
      const own = values + usize(first) * usize(2 * outputs);
      findBoxes(steps + start, stride, axes + 4 * first, parents + first, edges + first, count, found);
      if (outputs === 1) addSingleValues(found, own, count, block);
      else addValueRows(found, height, own, outputs, width, block);
    }
    for (let row = 0; row < height; row++) {
      for (let output = 0; output < outputs; output++)
        setInt(sums, (start + row) * outputs + output, intAt(block, row * width + output));
    }
    memory.fill(block, 0, 4 * BLOCK_ROWS * width);
  }
  return sums;
}
