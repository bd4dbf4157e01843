// What a round of boosting does with all rows once its cuts are chosen.

import { floatAt, intAt, setFloat } from "../core/workspace";
import { afterCut } from "./round-lanes";

const BLOCK_ROWS = 64;

/** Writes a byte for each of BLOCK_ROWS rows to `found`. The three lists start at the round's box 0. */
function findBoxes(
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

export function placeRows(
  steps: usize,
  stride: i32,
  axes: usize,
  parents: usize,
  edges: usize,
  count: i32,
  found: usize,
): void {
  for (let start = 0; start < stride; start += BLOCK_ROWS)
    findBoxes(steps + start, stride, axes, parents, edges, count, found + start);
}

function addPair(sum: usize, pair: v128): void {
  v128.store64_lane(sum, f32x4.add(v128.load64_zero(sum), pair), 0);
}

/**
 * For each output and box, the sum of the gradients and that of the hessians. Neighbouring rows often share a box,
 * so each box has four such pairs, one for every fourth row, and no addition waits for the last.
 */
export function sumByBox(
  found: usize,
  stride: i32,
  outputs: i32,
  gradients: usize,
  count: i32,
  sums: usize,
): void {
  const matrix = (usize(stride) << 2) * usize(outputs);
  memory.fill(sums, 0, 32 * count * outputs);
  for (let output = 0; output < outputs; output++, sums += 32 * count) {
    for (let at = found; at < found + stride; at += 4, gradients += 16) {
      const gradient = v128.load(gradients);
      const hessian = v128.load(gradients + matrix);
      const low = f32x4.shuffle(gradient, hessian, 0, 4, 1, 5);
      const high = f32x4.shuffle(gradient, hessian, 2, 6, 3, 7);
      addPair(sums + (usize(load<u8>(at)) << 5), low);
      addPair(sums + (usize(load<u8>(at, 1)) << 5) + 8, i64x2.shuffle(low, low, 1, 1));
      addPair(sums + (usize(load<u8>(at, 2)) << 5) + 16, high);
      addPair(sums + (usize(load<u8>(at, 3)) << 5) + 24, i64x2.shuffle(high, high, 1, 1));
    }
  }
}

/** `values` holds a float for each output and box. */
export function addToLogits(
  found: usize,
  stride: i32,
  outputs: i32,
  values: usize,
  count: i32,
  logits: usize,
): void {
  for (let output = 0; output < outputs; output++, values += 4 * count) {
    for (let at = found; at < found + stride; at += 4, logits += 16) {
      setFloat(logits, 0, floatAt(logits, 0) + floatAt(values, load<u8>(at)));
      setFloat(logits, 1, floatAt(logits, 1) + floatAt(values, load<u8>(at, 1)));
      setFloat(logits, 2, floatAt(logits, 2) + floatAt(values, load<u8>(at, 2)));
      setFloat(logits, 3, floatAt(logits, 3) + floatAt(values, load<u8>(at, 3)));
    }
  }
}
