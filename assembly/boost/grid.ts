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

function writeNumbers(feature: Feature, values: usize, rows: i32, into: usize): void {
  const knots = feature.keys;
  const steps = feature.steps;
  const last = feature.keyCount - 1;
  const missingStep = feature.missingStep;
  for (let row = 0; row < rows; row++) {
    const value = floatAt(values, row);
    let low = 0;
    for (let span = last; span > 1; span -= span >> 1)
      low += (span >> 1) & -i32(floatAt(knots, low + (span >> 1)) <= value);
    const knot = f64(floatAt(knots, low));
    const base = i32(load<u8>(steps + low));
    const rise = f64(i32(load<u8>(steps + low, 1)) - base) * (f64(value) - knot);
    const between = i32x4.extract_lane(
      i32x4.trunc_sat_f64x2_s_zero(
        f64x2.splat(f64(base) + 0.5 + rise / (f64(floatAt(knots, low + 1)) - knot)),
      ),
      0,
    );
    const step = select<i32>(load<u8>(steps + last), between, value >= floatAt(knots, last));
    const bounded = select<i32>(load<u8>(steps), step, value <= floatAt(knots, 0));
    store<u8>(into + row, isNaN(value) ? missingStep : bounded);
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
