// The products of the linear term. See `Terms` in src/kernel/contract/boosting.ts.

import { intAt, setFloat, wordAddress } from "../core/workspace";

/** A term's values for 16 rows. `form` points at its level, its value there, and its mask. */
function termAt(steps: usize, form: usize): v128 {
  const sixteen = v128.load(steps);
  const isAtLevel = i8x16.eq(sixteen, v128.load8_splat(form));
  return v128.bitselect(v128.load8_splat(form, 1), v128.and(sixteen, v128.load8_splat(form, 2)), isAtLevel);
}

function addLow(sum: v128, eight: v128, factor: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(eight)), factor));
}

function addHigh(sum: v128, eight: v128, factor: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(eight)), factor));
}

/** Each output has `count` weights and then its bias. */
export function sumTerms(
  steps: usize,
  stride: i32,
  outputs: i32,
  count: i32,
  axes: usize,
  forms: usize,
  weights: usize,
  logits: usize,
): void {
  for (let output = 0; output < outputs; output++, weights = wordAddress(weights, count + 1)) {
    for (let row = 0; row < stride; row += 16, logits += 64) {
      let first = v128.load32_splat(wordAddress(weights, count));
      let second = first;
      let third = first;
      let fourth = first;
      for (let term = 0; term < count; term++) {
        const values = termAt(steps + usize(intAt(axes, term)) * usize(stride) + row, forms + 3 * term);
        const weight = v128.load32_splat(wordAddress(weights, term));
        const low = i16x8.extend_low_i8x16_u(values);
        const high = i16x8.extend_high_i8x16_u(values);
        first = addLow(first, low, weight);
        second = addHigh(second, low, weight);
        third = addLow(third, high, weight);
        fourth = addHigh(fourth, high, weight);
      }
      v128.store(logits, first);
      v128.store(logits, second, 16);
      v128.store(logits, third, 32);
      v128.store(logits, fourth, 48);
    }
  }
}

function dotTerm(column: usize, stride: i32, form: usize, gradients: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (const end = column + stride; column < end; column += 16, gradients += 64) {
    const values = termAt(column, form);
    const low = i16x8.extend_low_i8x16_u(values);
    const high = i16x8.extend_high_i8x16_u(values);
    even = addLow(addLow(even, low, v128.load(gradients)), high, v128.load(gradients, 32));
    odd = addHigh(addHigh(odd, low, v128.load(gradients, 16)), high, v128.load(gradients, 48));
  }
  const four = f32x4.add(even, odd);
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

/** Fills `dots` in the layout of the weights. */
export function dotTerms(
  steps: usize,
  stride: i32,
  outputs: i32,
  count: i32,
  axes: usize,
  forms: usize,
  gradients: usize,
  dots: usize,
): void {
  for (let output = 0; output < outputs; output++, gradients = wordAddress(gradients, stride)) {
    for (let term = 0; term < count; term++) {
      const column = steps + usize(intAt(axes, term)) * usize(stride);
      setFloat(dots, output * (count + 1) + term, dotTerm(column, stride, forms + 3 * term, gradients));
    }
    let sums = f32x4.splat(0);
    for (let row = 0; row < stride; row += 4) sums = f32x4.add(sums, v128.load(wordAddress(gradients, row)));
    const two = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1));
    setFloat(dots, output * (count + 1) + count, f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1));
  }
}
