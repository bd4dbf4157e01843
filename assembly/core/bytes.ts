// Tests against boxes whose bounds are multiples of 1/256, held as bytes: 16 boxes an instruction.
//
// A block holds 16, 32 or 64 boxes, axis by axis: their lower bounds, then their upper bounds.
// A query has one word for each axis, with its byte four times, so that a load can splat it.

import { storeLanes } from "./lanes";

export const WIDE_LANES: i32 = 64;
export const LEAF_LANES: i32 = 32;
export const LEAF_AXIS_BYTES: usize = 2 * LEAF_LANES;
export const FARTHEST_STEP: i32 = 255;
/** Covers the float error in rounding a coordinate, in steps. */
export const SLACK: f32 = 0.002;

/** Adding 2^15 leaves a float whose last bit is worth 1/256. */
export function stepOf(coordinate: f32): i32 {
  return reinterpret<i32>(coordinate + 32768) & 255;
}

/** Four coordinates, cut to the grid, as floats whose last byte is the step. NaN becomes step 0. */
export function stepsOf(coordinates: v128): v128 {
  const cut = f32x4.pmin(f32x4.splat(255.0 / 256), f32x4.pmax(f32x4.splat(0), coordinates));
  return f32x4.add(cut, f32x4.splat(32768));
}

export function wordsOf(steps: v128): v128 {
  return i8x16.shuffle(steps, steps, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);
}

export function queryWord(coordinate: f32): i32 {
  return stepOf(coordinate) * 0x01010101;
}

export function widen(distances: v128, lower: v128, upper: v128, query: v128): v128 {
  return i8x16.max_u(distances, v128.or(i8x16.sub_sat_u(lower, query), i8x16.sub_sat_u(query, upper)));
}

/** The distance in steps to each of 16 boxes. */
export function narrowDistances(block: usize, query: usize, axes: i32): v128 {
  let distances = i8x16.splat(0);
  const end = query + (usize(axes) << 2);
  do {
    distances = widen(distances, v128.load(block), v128.load(block, 16), v128.load32_splat(query));
    block += 32;
    query += 4;
  } while (query < end);
  return distances;
}

/** Writes the distances to 64 boxes to `all`. Returns them folded to 16, by taking the least of each four. */
export function measureWide(block: usize, query: usize, axes: i32, all: usize): v128 {
  let a = i8x16.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const end = query + (usize(axes) << 2);
  do {
    const value = v128.load32_splat(query);
    a = widen(a, v128.load(block), v128.load(block, 64), value);
    b = widen(b, v128.load(block, 16), v128.load(block, 80), value);
    c = widen(c, v128.load(block, 32), v128.load(block, 96), value);
    d = widen(d, v128.load(block, 48), v128.load(block, 112), value);
    block += 128;
    query += 4;
  } while (query < end);
  storeLanes(all, a, b, c, d);
  return i8x16.min_u(i8x16.min_u(a, b), i8x16.min_u(c, d));
}

/** Bytes 0 and 8 of the result are the least of `one` and of `other`. */
export function leastBytes(one: v128, other: v128): v128 {
  return leastOfHalves(i8x16.min_u(i64x2.shuffle(one, other, 0, 2), i64x2.shuffle(one, other, 1, 3)));
}

function leastOfHalves(eights: v128): v128 {
  const fours = i8x16.min_u(eights, i64x2.shr_u(eights, 32));
  const twos = i8x16.min_u(fours, i64x2.shr_u(fours, 16));
  return i8x16.min_u(twos, i64x2.shr_u(twos, 8));
}

export function leastByte(bytes: v128): i32 {
  return (
    i32x4.extract_lane(leastOfHalves(i8x16.min_u(bytes, i32x4.shuffle(bytes, bytes, 2, 3, 0, 1))), 0) & 255
  );
}

/** Sets a lane of the 16-lane block `parent` to the bounds of a whole block of `lanes` boxes. */
export function summariseGrid(child: usize, lanes: i32, axes: i32, parent: usize, parentLane: i32): void {
  for (let axis = 0; axis < axes; axis++, child += 2 * lanes, parent += 32) {
    let least = v128.load(child);
    let greatest = v128.load(child + lanes);
    for (let lane = 16; lane < lanes; lane += 16) {
      least = i8x16.min_u(least, v128.load(child + lane));
      greatest = i8x16.max_u(greatest, v128.load(child + lanes + lane));
    }
    store<u8>(parent + parentLane, leastByte(least));
    store<u8>(parent + parentLane, 255 - leastByte(v128.not(greatest)), 16);
  }
}

/** The distances to the 32 boxes of a leaf, folded to 16. */
export function leafDistances(block: usize, query: usize, axes: i32): v128 {
  let a = i8x16.splat(0);
  let b = a;
  const end = query + (usize(axes) << 2);
  do {
    const value = v128.load32_splat(query);
    a = widen(a, v128.load(block), v128.load(block, 32), value);
    b = widen(b, v128.load(block, 16), v128.load(block, 48), value);
    block += LEAF_AXIS_BYTES;
    query += 4;
  } while (query < end);
  return i8x16.min_u(a, b);
}
