// Median splits of a list of boxes.

import { Boxes } from "./boxes";
import { centreOf } from "./lanes";
import { floatAt, intAt, mark, release, reserveWords, setInt } from "./workspace";

const SPREAD_SAMPLE: i32 = 32;
const SPREADS: usize = memory.data(16, 16);

export function boxCentre(boxes: Boxes, box: i32, axis: i32): f32 {
  const cell = box * boxes.axes + axis;
  return centreOf(floatAt(boxes.lower, cell), floatAt(boxes.upper, cell));
}

/**
 * The centres of a box on four axes, with 0 for an unset one. Lanes beyond its last axis mean nothing; they can
 * be read even for the last box, since something else is always reserved after the arrays.
 */
function fourCentres(boxes: Boxes, box: i32, axis: i32): v128 {
  const offset = usize(box * boxes.axes + axis) << 2;
  const centres = f32x4.add(v128.load(boxes.lower + offset), v128.load(boxes.upper + offset));
  return v128.and(centres, f32x4.eq(centres, centres));
}

export function mostSpreadAxis(boxes: Boxes, ids: usize, count: i32): i32 {
  const step = max(1, count / SPREAD_SAMPLE);
  const taken = f32x4.splat(f32((count + step - 1) / step));
  let best = 0;
  let bestSpread: f32 = -1;
  for (let first = 0; first < boxes.axes; first += 4) {
    // Measuring from one of the boxes keeps the precision of values far from 0.
    const origin = fourCentres(boxes, intAt(ids, 0), first);
    let sum = f32x4.splat(0);
    let squares = sum;
    for (let index = step; index < count; index += step) {
      const centres = f32x4.sub(fourCentres(boxes, intAt(ids, index), first), origin);
      sum = f32x4.add(sum, centres);
      squares = f32x4.add(squares, f32x4.mul(centres, centres));
    }
    v128.store(SPREADS, f32x4.sub(squares, f32x4.div(f32x4.mul(sum, sum), taken)));
    for (let axis = first; axis < min(first + 4, boxes.axes); axis++) {
      const gamma = floatAt(boxes.gamma, axis);
      const spread = floatAt(SPREADS, axis - first) * gamma * gamma;
      if (spread > bestSpread) {
        bestSpread = spread;
        best = axis;
      }
    }
  }
  return best;
}

/** Turns a float's bits into an i32 that orders as the float does, and back. */
export function orderedBits(bits: i32): i32 {
  return bits ^ ((bits >> 31) >>> 1);
}

/** Quickselect on distinct i64 keys: afterwards the first `rank` of them are the least. */
function selectLeast(keys: usize, count: i32, rank: i32): void {
  const target = keys + (usize(rank) << 3);
  let start = keys;
  let last = keys + (usize(count - 1) << 3);
  let random = u32(count);
  while (start < last) {
    random = random * 1664525 + 1013904223;
    const chosen = start + (usize((u64(random) * u64((last - start) >> 3)) >> 32) << 3);
    const pivot = load<i64>(chosen);
    store<i64>(chosen, load<i64>(last));
    let boundary = start;
    for (let cursor = start; cursor < last; cursor += 8) {
      const key = load<i64>(cursor);
      store<i64>(cursor, load<i64>(boundary));
      store<i64>(boundary, key);
      boundary += usize(key < pivot) << 3;
    }
    store<i64>(last, load<i64>(boundary));
    store<i64>(boundary, pivot);
    if (boundary === target) return;
    if (boundary < target) start = boundary + 8;
    else last = boundary - 8;
  }
}

/** Reorders `ids` so that the first `rank` of them lie lowest on the axis. */
export function partition(boxes: Boxes, ids: usize, count: i32, rank: i32, axis: i32): void {
  const position = mark();
  const keys = reserveWords(count, 2);
  for (let index = 0; index < count; index++) {
    const box = intAt(ids, index);
    setInt(keys, 2 * index, box);
    setInt(keys, 2 * index + 1, orderedBits(reinterpret<i32>(boxCentre(boxes, box, axis))));
  }
  selectLeast(keys, count, rank);
  for (let index = 0; index < count; index++) setInt(ids, index, intAt(keys, 2 * index));
  release(position);
}

/**
 * A coordinate that parts partitioned boxes, halfway between two centres. On a lattice many boxes share the
 * median, and queries fall on it too: the cut puts them with most of those boxes, and not on a face.
 */
export function cutAt(boxes: Boxes, ids: usize, count: i32, rank: i32, axis: i32): f32 {
  const median = boxCentre(boxes, intAt(ids, rank), axis);
  let below = f32x4.splat(-Infinity);
  let above = f32x4.splat(Infinity);
  let moreAbove = 0;
  for (let index = 0; index < count; index++) {
    const centre = boxCentre(boxes, intAt(ids, index), axis);
    if (centre === median) moreAbove += index < rank ? -1 : 1;
    else if (index < rank) below = f32x4.pmax(below, f32x4.splat(centre));
    else above = f32x4.pmin(above, f32x4.splat(centre));
  }
  const neighbour = f32x4.extract_lane(moreAbove >= 0 ? below : above, 0);
  return isFinite(neighbour) ? (median + neighbour) / 4 : median / 2;
}
