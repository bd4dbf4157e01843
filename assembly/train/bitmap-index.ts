// A bitmap index of growing boxes. Where a tree reads many nodes, this tests 128 boxes an instruction.
//
// It holds ranges signed: [v, −w] for each axis, padded with zeros to whole vectors. A box then contains a
// range, meets it, or may fit θ with it, when all its values lie on one side of some limits.
// Each value is binned by its quantile among the samples. A chunk of 512 boxes has a row of bits for each
// class, and for each value and bin: the boxes whose bin is lower. Bins only ever let too many through.

import { stepsOf } from "../core/bytes";
import { Counter, countUse } from "../core/counters";
import { storeLanes } from "../core/lanes";
import {
  floatAt,
  intAt,
  reserve,
  reserveWords,
  reserveZeros,
  setFloat,
  setInt,
  wordAddress,
} from "../core/workspace";

/** Every query reads all the chunks. */
const MOST_BOXES: i32 = 8192;
const CHUNK_BITS: i32 = 9;
const CHUNK_BOXES: i32 = 1 << CHUNK_BITS;
const ROW_BYTES: usize = 64;
const BINS: i32 = 16;
const VALUE_BYTES: usize = usize(BINS + 1) * ROW_BYTES;
const STEPS: i32 = 256;
const BINNED_SAMPLES: i32 = 256;
/** A query earns this credit for each axis, and each box that it finds costs 1. */
const CREDIT_AN_AXIS: i32 = 3;
const MOST_CREDIT: i32 = 2000;

const BITS: usize = memory.data(64, 64);

@unmanaged
export class BitmapIndex {
  values: i32;
  rangeBytes: usize;
  classes: i32;
  count: i32;
  capacity: i32;
  /** Below 0 once it lets so many boxes through that trees would be quicker. */
  credit: i32;
  /** A value's step is 256 · (value − origin) · scale, and `bins` has a byte for each value and step. */
  origins: usize;
  scales: usize;
  bins: usize;
  chunks: usize;
  /** For each value, a copy of the byte that the newest box has in the rows of bins 1 to 16. */
  latest: usize;
  ranges: usize;
  labels: usize;
  /** Room for a list of all the boxes, and for an i64 for each. */
  found: usize;
  keys: usize;
  /** Scratch: an offset into a chunk for each value, and two signed ranges. */
  rows: usize;
  sample: usize;
  limits: usize;
  /** The number of the sample in `sample`, or −1. */
  heldSample: i32;

  rangeOf(box: i32): usize {
    return this.ranges + usize(box) * this.rangeBytes;
  }
}

/** Signs a range, or takes the signs off again. Returns false if an axis is unset. */
export function negateUppers(bitmap: BitmapIndex, range: usize, target: usize): bool {
  let isSet = true;
  for (let at: usize = 0, end = usize(4 * bitmap.values); at < end; at += 8) {
    store<i64>(target + at, load<i64>(range + at) ^ i64.MIN_VALUE);
    isSet &= !isNaN(load<f32>(range + at));
  }
  return isSet;
}

function learnBins(bitmap: BitmapIndex, value: i32, samples: usize, count: i32, sizes: usize): void {
  const stride = max(1, count / BINNED_SAMPLES) * bitmap.values;
  const end = count * bitmap.values;
  const sign = f32x4.splat(value & 1 ? -1 : 1);
  let least = f32x4.splat(f32.MAX_VALUE);
  let greatest = f32x4.neg(least);
  for (let cell = value; cell < end; cell += stride) {
    least = f32x4.pmin(least, f32x4.mul(sign, v128.load32_zero(wordAddress(samples, cell))));
    greatest = f32x4.pmax(greatest, f32x4.mul(sign, v128.load32_zero(wordAddress(samples, cell))));
  }
  const scale = f32x4.div(f32x4.splat(1), f32x4.pmax(f32x4.splat(1e-20), f32x4.sub(greatest, least)));
  setFloat(bitmap.origins, value, f32x4.extract_lane(least, 0));
  setFloat(bitmap.scales, value, f32x4.extract_lane(scale, 0));
  let total = 0;
  for (let cell = value; cell < end; cell += stride, total++) {
    const signed = f32x4.mul(sign, v128.load32_zero(wordAddress(samples, cell)));
    const step = i32x4.extract_lane(stepsOf(f32x4.mul(f32x4.sub(signed, least), scale)), 0) & 255;
    setInt(sizes, step, intAt(sizes, step) + 1);
  }
  for (let step = 0, below = 0, share = (BINS << 16) / (total + 1); step < STEPS; step++) {
    store<u8>(bitmap.bins + usize(value * STEPS + step), (below * share) >> 16);
    below += intAt(sizes, step);
    setInt(sizes, step, 0);
  }
}

export function newBitmapIndex(axes: i32, classes: i32, samples: usize, count: i32): BitmapIndex {
  const bitmap = changetype<BitmapIndex>(reserve(offsetof<BitmapIndex>()));
  const words = (2 * axes + 3) & ~3;
  bitmap.values = 2 * axes;
  bitmap.rangeBytes = usize(4 * words);
  bitmap.classes = classes;
  bitmap.count = 0;
  bitmap.heldSample = -1;
  bitmap.capacity = min(MOST_BOXES, count);
  bitmap.credit = MOST_CREDIT;
  bitmap.origins = reserveZeros(words);
  bitmap.scales = reserveZeros(words);
  bitmap.bins = reserveWords(words, STEPS / 4);
  bitmap.chunks = reserveWords(MOST_BOXES / CHUNK_BOXES);
  bitmap.latest = reserveWords(words, BINS / 4);
  bitmap.ranges = reserveWords(bitmap.capacity, words);
  bitmap.labels = reserveWords(bitmap.capacity);
  bitmap.found = reserveWords(bitmap.capacity);
  bitmap.keys = reserveWords(bitmap.capacity, 2);
  bitmap.rows = reserveWords(words);
  bitmap.sample = reserveZeros(words);
  bitmap.limits = reserveWords(words);
  const sizes = reserveZeros(STEPS);
  for (let value = 0; value < bitmap.values; value++) learnBins(bitmap, value, samples, count, sizes);
  return bitmap;
}

/** Sets `bitmap.rows` to the rows of the boxes whose bin is lower than that of each signed value. */
function findRows(bitmap: BitmapIndex, signed: usize): void {
  const rows = bitmap.rows;
  for (let at: usize = 0; at < bitmap.rangeBytes; at += 16) {
    const moved = f32x4.sub(v128.load(signed + at), v128.load(bitmap.origins + at));
    v128.store(rows + at, stepsOf(f32x4.mul(moved, v128.load(bitmap.scales + at))));
  }
  const end = wordAddress(rows, bitmap.values);
  for (
    let row = rows, bins = bitmap.bins, first: usize = 0;
    row < end;
    row += 4, bins += STEPS, first += VALUE_BYTES
  )
    store<usize>(row, first + usize(load<u8>(bins + usize(load<u8>(row)))) * ROW_BYTES);
}

function classRow(bitmap: BitmapIndex, chunk: usize, label: i32): usize {
  return chunk + usize(bitmap.values) * VALUE_BYTES + usize(label) * ROW_BYTES;
}

function columnOf(bitmap: BitmapIndex, box: i32): usize {
  return usize(intAt(bitmap.chunks, box >> CHUNK_BITS)) + usize((box & (CHUNK_BOXES - 1)) >> 3);
}

/** Makes a box of `bitmap.sample`, and returns its number. */
export function addSample(bitmap: BitmapIndex, label: i32): i32 {
  const box = bitmap.count++;
  if ((box & (CHUNK_BOXES - 1)) === 0)
    setInt(
      bitmap.chunks,
      box >> CHUNK_BITS,
      i32(reserveZeros(bitmap.values * (BINS + 1) + bitmap.classes, 16)),
    );
  if ((box & 7) === 0) memory.fill(bitmap.latest, 0, usize(bitmap.values * BINS));
  const byte = classRow(bitmap, columnOf(bitmap, box), label);
  store<u8>(byte, i32(load<u8>(byte)) | (1 << (box & 7)));
  setInt(bitmap.labels, box, label);
  for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
    v128.store(bitmap.rangeOf(box) + at, v128.load(bitmap.sample + at));
  growToSample(bitmap, box);
  return box;
}

function storeFour(row: usize, bytes: v128): void {
  v128.store8_lane(row, bytes, 0);
  v128.store8_lane(row, bytes, 1, ROW_BYTES);
  v128.store8_lane(row, bytes, 2, 2 * ROW_BYTES);
  v128.store8_lane(row, bytes, 3, 3 * ROW_BYTES);
}

/** A new box has many bits to set. With its byte of all 16 rows in one vector, that takes no branch. */
function markLatest(bitmap: BitmapIndex, column: usize, bit: i32): void {
  const bins = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let value = 0, first: usize = 0; value < bitmap.values; value++, first += VALUE_BYTES) {
    const own = i8x16.splat(i8((usize(intAt(bitmap.rows, value)) - first) / ROW_BYTES));
    const latest = bitmap.latest + usize(value * BINS);
    const bytes = v128.or(v128.load(latest), v128.and(i8x16.splat(i8(bit)), i8x16.ge_s(bins, own)));
    v128.store(latest, bytes);
    const row = column + first + ROW_BYTES;
    storeFour(row, bytes);
    storeFour(row + 4 * ROW_BYTES, i32x4.shuffle(bytes, bytes, 1, 1, 1, 1));
    storeFour(row + 8 * ROW_BYTES, i32x4.shuffle(bytes, bytes, 2, 2, 2, 2));
    storeFour(row + 12 * ROW_BYTES, i32x4.shuffle(bytes, bytes, 3, 3, 3, 3));
  }
}

function markOlder(bitmap: BitmapIndex, column: usize, bit: i32): void {
  for (let value = 0, end = column + VALUE_BYTES; value < bitmap.values; value++, end += VALUE_BYTES) {
    let byte = column + usize(intAt(bitmap.rows, value)) + ROW_BYTES;
    for (; byte < end && (load<u8>(byte) & bit) === 0; byte += ROW_BYTES)
      store<u8>(byte, load<u8>(byte) | bit);
  }
}

/** Grows a box to its hull with `bitmap.sample`. */
export function growToSample(bitmap: BitmapIndex, box: i32): void {
  const range = bitmap.rangeOf(box);
  for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
    v128.store(range + at, f32x4.pmin(v128.load(range + at), v128.load(bitmap.sample + at)));
  findRows(bitmap, range);
  if (box >> 3 === (bitmap.count - 1) >> 3) markLatest(bitmap, columnOf(bitmap, box), 1 << (box & 7));
  else markOlder(bitmap, columnOf(bitmap, box), 1 << (box & 7));
}

function setBytes(bits: v128): u64 {
  return u64(u32(i8x16.bitmask(i8x16.ne(bits, i8x16.splat(0)))));
}

/** Appends the boxes of one chunk's bits to a list, and returns its end. */
function listBits(a: v128, b: v128, c: v128, d: v128, firstBox: i32, end: usize): usize {
  storeLanes(BITS, a, b, c, d);
  let bytes = setBytes(a) | (setBytes(b) << 16) | (setBytes(c) << 32) | (setBytes(d) << 48);
  while (bytes !== 0) {
    const at = usize(ctz(bytes));
    const bits = i32(load<u8>(at, BITS));
    store<i32>(end, firstBox + 8 * i32(at) + ctz(bits));
    end += 4;
    store<u8>(at, bits & (bits - 1), BITS);
    bytes &= bytes - u64((bits & (bits - 1)) === 0);
  }
  return end;
}

// `queryBitmap` is compiled once for each side.
export type AtMost = u8;
export type AtLeast = u16;

function narrowed<Side>(kept: v128, row: v128): v128 {
  return sizeof<Side>() === sizeof<AtMost>() ? v128.and(kept, row) : v128.andnot(kept, row);
}

/**
 * Lists in `bitmap.found`, ascending, the boxes whose values may all be on that side of the limits.
 * They are of this class, or with `areRivals` of any other. Returns their number.
 */
export function queryBitmap<Side>(bitmap: BitmapIndex, limits: usize, label: i32, areRivals: bool): i32 {
  countUse(Counter.bitmapQueries, 1);
  findRows(bitmap, limits);
  const end = wordAddress(bitmap.rows, bitmap.values);
  const flip = i32x4.splat(-i32(areRivals));
  let listed = bitmap.found;
  for (let first = 0; first < bitmap.count; first += CHUNK_BOXES) {
    const chunk = usize(intAt(bitmap.chunks, first >> CHUNK_BITS));
    const own = classRow(bitmap, chunk, label);
    let a = v128.xor(flip, v128.load(own));
    let b = v128.xor(flip, v128.load(own, 16));
    let c = v128.xor(flip, v128.load(own, 32));
    let d = v128.xor(flip, v128.load(own, 48));
    const rows = sizeof<Side>() === sizeof<AtMost>() ? chunk + ROW_BYTES : chunk;
    for (let cursor = bitmap.rows; cursor < end; cursor += 4) {
      const row = rows + load<usize>(cursor);
      a = narrowed<Side>(a, v128.load(row));
      b = narrowed<Side>(b, v128.load(row, 16));
      c = narrowed<Side>(c, v128.load(row, 32));
      d = narrowed<Side>(d, v128.load(row, 48));
    }
    listed = listBits(a, b, c, d, first, listed);
  }
  const count = i32((listed - bitmap.found) >> 2);
  bitmap.credit = min(MOST_CREDIT, bitmap.credit + CREDIT_AN_AXIS * (bitmap.values >> 1) - count);
  return count;
}

/** Returns V followed by W, each box by box. */
export function exportRanges(bitmap: BitmapIndex): usize {
  const axes = bitmap.values >> 1;
  const flat = reserveWords(bitmap.count, 2 * axes);
  for (let box = 0; box < bitmap.count; box++) {
    for (let axis = 0; axis < axes; axis++) {
      setFloat(flat, box * axes + axis, floatAt(bitmap.rangeOf(box), 2 * axis));
      setFloat(flat, (bitmap.count + box) * axes + axis, -floatAt(bitmap.rangeOf(box), 2 * axis + 1));
    }
  }
  return flat;
}
