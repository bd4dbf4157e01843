// One epoch of 16 perceptrons that visit the same rows in the same order, each with its own row weights.

import { LANES, storeLanes } from "../core/lanes";
import { floatAt, intAt, wordAddress } from "../core/workspace";

const SCORES: usize = memory.data(64, 64);

function score(planes: usize, row: usize, width: i32): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (const end = wordAddress(row, width); row < end; row += 4, planes += 64) {
    const value = v128.load32_splat(row);
    a = f32x4.add(a, f32x4.mul(value, v128.load(planes)));
    b = f32x4.add(b, f32x4.mul(value, v128.load(planes, 16)));
    c = f32x4.add(c, f32x4.mul(value, v128.load(planes, 32)));
    d = f32x4.add(d, f32x4.mul(value, v128.load(planes, 48)));
  }
  storeLanes(SCORES, a, b, c, d);
}

/** See `Epoch` in src/kernel/contract/selection.ts. `state` holds the 16 losses and then the planes. */
export function perceptronEpoch(
  values: usize,
  width: i32,
  targets: usize,
  draws: usize,
  order: usize,
  count: i32,
  state: usize,
): void {
  for (let index = 0; index < count; index++) {
    const row = intAt(order, index);
    const point = wordAddress(values, row * width);
    const target = f32x4.splat(floatAt(targets, row));
    score(state + 64, point, width);
    for (let lanes: usize = 0; lanes < 64; lanes += 16) {
      const margin = f32x4.mul(target, v128.load(SCORES + lanes));
      const isWrong = f32x4.le(margin, f32x4.splat(0));
      v128.store(state + lanes, f32x4.sub(v128.load(state + lanes), v128.and(isWrong, margin)));
      const step = v128.and(isWrong, f32x4.mul(target, v128.load(wordAddress(draws, row * LANES) + lanes)));
      if (!v128.any_true(f32x4.ne(step, f32x4.splat(0)))) continue;
      for (let axis = 0, plane = state + 64 + lanes; axis < width; axis++, plane += 64) {
        v128.store(
          plane,
          f32x4.add(v128.load(plane), f32x4.mul(step, v128.load32_splat(wordAddress(point, axis)))),
        );
      }
    }
  }
}
