// Puts encoded rows on the byte grid. See src/kernel/contract/step-grid.ts.

import { floatAt, intAt, wordAddress } from "../core/workspace";

const UNSEEN_PLACE = 1;

/** Numbers have `tableCount` 0, and only pairs have `others`. */
@unmanaged
export class Feature {
  column: i32;
  /** The knots of a number, or the starts of a pair. */
  keys: usize;
  keyCount: i32;
  /** The steps at the knots, or the tables one after another. */
  steps: usize;
  tableCount: i32;
  tableLength: i32;
  missingStep: i32;
  other: i32;
  others: usize;
}

/** The address of the knot at which the value's piece begins: `low`, or `bytes` further on. */
function advanced(low: usize, bytes: usize, value: f32): usize {
  return low + (bytes & -usize(load<f32>(low + bytes) <= value));
}

/** The steps of two values, in the first two lanes, from the addresses of their knots. */
function twoSteps(feature: Feature, first: usize, second: usize, values: v128): v128 {
  const knots = v128.load64_lane(second, v128.load64_zero(first), 1);
  const from = f64x2.promote_low_f32x4(f32x4.shuffle(knots, knots, 0, 2, 0, 2));
  const to = f64x2.promote_low_f32x4(f32x4.shuffle(knots, knots, 1, 3, 1, 3));
  const ofFirst = v128.load16_splat(feature.steps + ((first - feature.keys) >> 2));
  const steps = v128.load16_lane(feature.steps + ((second - feature.keys) >> 2), ofFirst, 2);
  const base = v128.and(steps, i32x4.splat(255));
  const rise = f64x2.convert_low_i32x4_s(i32x4.sub(i32x4.shr_u(i32x4.shl(steps, 16), 24), base));
  const along = f64x2.div(
    f64x2.mul(rise, f64x2.sub(f64x2.promote_low_f32x4(values), from)),
    f64x2.sub(to, from),
  );
  const exact = f64x2.add(f64x2.add(f64x2.convert_low_i32x4_s(base), f64x2.splat(0.5)), along);
  return i32x4.trunc_sat_f64x2_s_zero(exact);
}

/** Four rows at a time, since each step of a search waits for the last. It may read, and set to 0, three more. */
function writeNumbers(feature: Feature, values: usize, rows: i32, into: usize): void {
  const knots = feature.keys;
  const last = feature.keyCount - 1;
  for (let row = 0; row < rows; row += 4, values += 16) {
    let a = knots;
    let b = knots;
    let c = knots;
    let d = knots;
    for (let span = last; span > 1; span -= span >> 1) {
      const bytes = usize(span >> 1) << 2;
      a = advanced(a, bytes, load<f32>(values));
      b = advanced(b, bytes, load<f32>(values, 4));
      c = advanced(c, bytes, load<f32>(values, 8));
      d = advanced(d, bytes, load<f32>(values, 12));
    }
    const four = v128.load(values);
    const upper = twoSteps(feature, c, d, v128.load64_zero(values, 8));
    let steps = i64x2.shuffle(twoSteps(feature, a, b, four), upper, 0, 2);
    const isLast = f32x4.ge(four, v128.load32_splat(wordAddress(knots, last)));
    steps = v128.bitselect(v128.load8_splat(feature.steps + last), steps, isLast);
    steps = v128.bitselect(v128.load8_splat(feature.steps), steps, f32x4.le(four, v128.load32_splat(knots)));
    steps = v128.bitselect(steps, i32x4.splat(feature.missingStep), f32x4.eq(four, four));
    steps = v128.and(steps, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(rows - row)));
    v128.store32_lane(
      into + row,
      i8x16.shuffle(steps, steps, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
      0,
    );
  }
}

/** Adding 2^23 leaves a whole number in the last bits. No column has that many categories. */
function categoryAt(values: usize, row: i32): i32 {
  return reinterpret<i32>(floatAt(values, row) + 8388608) & 0x7fffff;
}

function placeOfPair(feature: Feature, category: i32, other: i32): i32 {
  const rest = feature.tableLength - 1;
  if (category + 1 >= feature.keyCount) return rest;
  const others = feature.others;
  const end = intAt(feature.keys, category + 1);
  let low = intAt(feature.keys, category);
  for (let span = end - low; span > 1; span -= span >> 1)
    low += (span >> 1) & -i32(intAt(others, low + (span >> 1)) <= other);
  return select<i32>(low, rest, (i32(low < end) & i32(intAt(others, low) === other)) !== 0);
}

function writeCategories(feature: Feature, cells: usize, rows: i32, stride: i32, into: usize): void {
  const values = wordAddress(cells, feature.column * rows);
  const otherValues = wordAddress(cells, feature.other * rows);
  const length = feature.tableLength;
  const end = into + usize(feature.tableCount) * usize(stride);
  for (let row = 0; row < rows; row++) {
    let place = categoryAt(values, row);
    if (feature.others !== 0) place = placeOfPair(feature, place, categoryAt(otherValues, row));
    else if (place >= length) place = UNSEEN_PLACE;
    for (let axis = into, step = feature.steps + place; axis < end; axis += stride, step += length)
      store<u8>(axis + row, load<u8>(step));
  }
}

/** `features` is a list of pointers, and `cells` holds the rows column by column. */
export function writeSteps(
  features: usize,
  featureCount: i32,
  cells: usize,
  rows: i32,
  stride: i32,
  steps: usize,
): void {
  for (let at = 0; at < featureCount; at++) {
    const feature = changetype<Feature>(intAt(features, at));
    if (feature.tableCount === 0)
      writeNumbers(feature, wordAddress(cells, feature.column * rows), rows, steps);
    else writeCategories(feature, cells, rows, stride, steps);
    steps += usize(max(1, feature.tableCount)) * usize(stride);
  }
}
