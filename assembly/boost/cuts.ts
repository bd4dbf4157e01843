// The search for cuts. See `CutSearch` in src/kernel/contract/boosting-training.ts.
// A bin is one f32x4 of three gradients and a hessian. Axes go in fours, and their bins are interleaved.

import { floatAt, intAt, setFloat, setInt, wordAddress } from "../core/workspace";

const GROUP = 4;
const BIN_BYTES = 16 * GROUP;

/** Lists the rows whose draw is below their chance, and returns their count. */
export function drawRows(importances: usize, count: i32, seed: i32, factor: f32, rows: usize): i32 {
  let drawn = 0;
  for (let row = 0; row < count; row++) {
    seed = seed * 1664525 + 1013904223;
    setInt(rows, drawn, row);
    drawn += i32(f32(seed >>> 8) < floatAt(importances, row) * factor * 16777216);
  }
  return drawn;
}

/** Writes the bin entry of each listed row at the row's number, and returns their sum of squared gradients. */
export function sketchRows(
  rows: usize,
  count: i32,
  importances: usize,
  factor: f32,
  gradients: usize,
  stride: i32,
  outputs: i32,
  directions: usize,
  entries: usize,
): f32 {
  const line = usize(stride) << 2;
  const matrix = line * usize(outputs);
  let squares = f32x4.splat(0);
  for (let at = 0; at < count; at++) {
    const row = intAt(rows, at);
    let entry = f32x4.splat(0);
    for (let output = 0, cell = wordAddress(gradients, row); output < outputs; output++, cell += line) {
      const derivatives = v128.load32_lane(cell + matrix, v128.load32_splat(cell), 3);
      entry = f32x4.add(entry, f32x4.mul(derivatives, v128.load(directions + 16 * output)));
    }
    const chance = f32x4.mul(v128.load32_splat(wordAddress(importances, row)), f32x4.splat(factor));
    entry = f32x4.div(entry, f32x4.pmin(chance, f32x4.splat(1)));
    v128.store(entries + (usize(row) << 4), entry);
    squares = f32x4.add(squares, f32x4.mul(entry, entry));
  }
  return f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2);
}

function addEntry(bin: usize, entry: v128): void {
  v128.store(bin, f32x4.add(v128.load(bin), entry));
}

/** A step's bin is (step + offset) >> shift. `columns` holds the address of each axis's steps. */
export function fillHistogram(
  histogram: usize,
  bins: i32,
  columns: usize,
  axisCount: i32,
  offset: i32,
  shift: i32,
  rows: usize,
  count: i32,
  entries: usize,
): void {
  const end = wordAddress(rows, count);
  const mask = -1 << shift;
  const scale = BIN_BYTES >> shift;
  memory.fill(histogram, 0, 16 * bins * axisCount);
  for (let axis = 0; axis < axisCount; axis += GROUP, histogram += bins * BIN_BYTES) {
    const a = usize(intAt(columns, axis));
    const b = usize(intAt(columns, axis + 1));
    const c = usize(intAt(columns, axis + 2));
    const d = usize(intAt(columns, axis + 3));
    for (let at = rows; at < end; at += 4) {
      const row = usize(load<i32>(at));
      const entry = v128.load(entries + (row << 4));
      addEntry(histogram + ((i32(load<u8>(a + row)) + offset) & mask) * scale, entry);
      addEntry(histogram + ((i32(load<u8>(b + row)) + offset) & mask) * scale + 16, entry);
      addEntry(histogram + ((i32(load<u8>(c + row)) + offset) & mask) * scale + 32, entry);
      addEntry(histogram + ((i32(load<u8>(d + row)) + offset) & mask) * scale + 48, entry);
    }
  }
}

export function subtractHistogram(from: usize, part: usize, bytes: i32): void {
  for (const end = from + bytes; from < end; from += 32, part += 32) {
    v128.store(from, f32x4.sub(v128.load(from), v128.load(part)));
    v128.store(from, f32x4.sub(v128.load(from, 16), v128.load(part, 16)), 16);
  }
}

function squares(x: v128, y: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
}

/** Writes the running sums of four axes' bins, turned so that each lane is an axis. */
function accumulate(histogram: usize, bins: i32, sums: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (const end = sums + bins * BIN_BYTES; sums < end; sums += BIN_BYTES, histogram += BIN_BYTES) {
    a = f32x4.add(a, v128.load(histogram));
    b = f32x4.add(b, v128.load(histogram, 16));
    c = f32x4.add(c, v128.load(histogram, 32));
    d = f32x4.add(d, v128.load(histogram, 48));
    const lowAB = f32x4.shuffle(a, b, 0, 4, 1, 5);
    const lowCD = f32x4.shuffle(c, d, 0, 4, 1, 5);
    const highAB = f32x4.shuffle(a, b, 2, 6, 3, 7);
    const highCD = f32x4.shuffle(c, d, 2, 6, 3, 7);
    v128.store(sums, i64x2.shuffle(lowAB, lowCD, 0, 2));
    v128.store(sums, i64x2.shuffle(lowAB, lowCD, 1, 3), 16);
    v128.store(sums, i64x2.shuffle(highAB, highCD, 0, 2), 32);
    v128.store(sums, i64x2.shuffle(highAB, highCD, 1, 3), 48);
  }
}

/** Writes four axes' best gains to `gains`, and the sums of the first and the last bin that have them to `places`. */
function scanGroup(sums: usize, bins: i32, l2: v128, leastHessian: v128, gains: usize, places: usize): void {
  const last = sums + (bins - 1) * BIN_BYTES;
  const x = v128.load(last);
  const y = v128.load(last, 16);
  const z = v128.load(last, 32);
  const hessian = v128.load(last, 48);
  let best = f32x4.splat(0);
  let firstBin = best;
  let lastBin = best;
  let bin = best;
  for (; sums < last; sums += BIN_BYTES, bin = i32x4.add(bin, i32x4.splat(1))) {
    const lowX = v128.load(sums);
    const lowY = v128.load(sums, 16);
    const lowZ = v128.load(sums, 32);
    const lowHessian = v128.load(sums, 48);
    const highHessian = f32x4.sub(hessian, lowHessian);
    const low = f32x4.div(squares(lowX, lowY, lowZ), f32x4.add(lowHessian, l2));
    const highSquares = squares(f32x4.sub(x, lowX), f32x4.sub(y, lowY), f32x4.sub(z, lowZ));
    const high = f32x4.div(highSquares, f32x4.add(highHessian, l2));
    const isAllowed = f32x4.ge(f32x4.pmin(lowHessian, highHessian), leastHessian);
    const score = v128.and(f32x4.add(low, high), isAllowed);
    firstBin = i32x4.max_s(firstBin, v128.and(bin, i32x4.gt_s(score, best)));
    lastBin = i32x4.max_s(lastBin, v128.andnot(bin, i32x4.gt_s(best, score)));
    best = i32x4.max_s(best, score);
  }
  v128.store(gains, f32x4.sub(best, f32x4.div(squares(x, y, z), f32x4.add(hessian, l2))));
  v128.store(places, i32x4.add(firstBin, lastBin));
}

/** `found` takes a gain for each axis, then a place for each, then the sum of the hessians. */
export function scanHistogram(
  histogram: usize,
  bins: i32,
  axisCount: i32,
  l2: f32,
  leastHessian: f32,
  sums: usize,
  found: usize,
): void {
  for (let axis = 0; axis < axisCount; axis += GROUP, histogram += bins * BIN_BYTES) {
    const gains = wordAddress(found, axis);
    accumulate(histogram, bins, sums);
    scanGroup(sums, bins, f32x4.splat(l2), f32x4.splat(leastHessian), gains, wordAddress(gains, axisCount));
  }
  setFloat(found, 2 * axisCount, load<f32>(sums + bins * BIN_BYTES - 16));
}

/** Moves the rows at or below `edge` to the front, keeping their order, and returns their count. */
export function partitionRows(rows: usize, count: i32, column: usize, edge: i32, spare: usize): i32 {
  let low = rows;
  let high = spare;
  for (let at = rows, end = wordAddress(rows, count); at < end; at += 4) {
    const row = load<i32>(at);
    const advance = usize((edge - i32(load<u8>(column + row))) >> 31) & 4;
    store<i32>(low, row);
    store<i32>(high, row);
    high += advance;
    low += 4 - advance;
  }
  memory.copy(low, spare, high - spare);
  return i32((low - rows) >> 2);
}
