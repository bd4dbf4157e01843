// Sums the values of boosted boxes for many rows, with one bit for each row.
//
// A mask has a bit for each of MASK_ROWS rows: row 128·h + 16·j + i is bit j of byte i in half h.
// Each distinct condition "step > edge" gets its mask once, so a cut is one AND. Turning the boxes' masks
// round gives each row its box number as a byte, by which 16 rows look up their values at once.

import { intAt, mark, release, reserve, reserveWords, reserveZeros, setInt } from "../core/workspace";
import { Rounds } from "./layout";

export const MASK_ROWS = 256;
const MASK_BYTES: usize = 32;
const MOST_BOXES = 64;
/** So many values of one byte add up within 16 bits. */
const ROUNDS_A_SUM = 256;

const BOX_MASKS: usize = memory.data(32 * (MOST_BOXES + 8), 64);
const FOUND: usize = memory.data(MASK_ROWS, 64);

/** An axis's conditions ascend from the place `firstConditions` + 1. A step's rank is the number of them that it meets. */
function indexConditions(rounds: Rounds, boxCount: i32): void {
  const ranks = reserveZeros(rounds.axisCount, 64);
  const firsts = reserveWords(rounds.axisCount + 1);
  for (let box = 0; box < boxCount; box++)
    store<u8>(ranks + (intAt(rounds.axes, box) << 8) + load<u8>(rounds.edges + box), 1);
  setInt(firsts, 0, 0);
  for (let axis = 0, rank = ranks; axis < rounds.axisCount; axis++) {
    let count = 0;
    for (const end = rank + 256; rank < end; rank++) {
      const isEdge = i32(load<u8>(rank));
      store<u8>(rank, count);
      count += isEdge;
    }
    setInt(firsts, axis + 1, intAt(firsts, axis) + count + 1);
  }
  rounds.conditions = reserveWords(boxCount);
  for (let box = 0; box < boxCount; box++) {
    const axis = intAt(rounds.axes, box);
    const rank = i32(load<u8>(ranks + (axis << 8) + load<u8>(rounds.edges + box)));
    setInt(rounds.conditions, box, (intAt(firsts, axis) + rank + 1) * i32(MASK_BYTES));
  }
  rounds.ranks = ranks;
  rounds.firstConditions = firsts;
}

export function indexForMasks(rounds: Rounds): void {
  const boxCount = intAt(rounds.starts, rounds.count);
  const outputs = rounds.outputs;
  indexConditions(rounds, boxCount);
  // A round's values are read up to MOST_BOXES past their start.
  let into = reserve(f64(boxCount) * outputs + MOST_BOXES);
  rounds.valuesByOutput = into;
  for (let round = 0; round < rounds.count; round++) {
    const end = intAt(rounds.starts, round + 1) * outputs;
    for (let output = 0; output < outputs; output++) {
      for (let cell = intAt(rounds.starts, round) * outputs + output; cell < end; cell += outputs)
        store<u8>(into++, load<u8>(rounds.values + cell));
    }
  }
}

function orInto(mask: usize, other: usize): void {
  v128.store(mask, v128.or(v128.load(mask), v128.load(other)));
  v128.store(mask, v128.or(v128.load(mask, 16), v128.load(other, 16)), 16);
}

/** Each row sets its bit in the last condition that it meets, and the earlier ones inherit it. */
function fillConditions(rounds: Rounds, steps: usize, rows: i32, stride: i32, masks: usize): void {
  for (let axis = 0; axis < rounds.axisCount; axis++, steps += stride) {
    const first = masks + usize(intAt(rounds.firstConditions, axis)) * MASK_BYTES;
    const last = masks + usize(intAt(rounds.firstConditions, axis + 1) - 1) * MASK_BYTES;
    if (first === last) continue;
    const ranks = rounds.ranks + (axis << 8);
    memory.fill(first, 0, last + MASK_BYTES - first);
    for (let row = 0; row < rows; row += 16) {
      const bit = 1 << ((row >> 4) & 7);
      const half = first + ((row >> 7) << 4);
      for (let lane = 0; lane < 16; lane++) {
        const byte = half + usize(load<u8>(ranks + load<u8>(steps + row + lane))) * MASK_BYTES + lane;
        store<u8>(byte, load<u8>(byte) | bit);
      }
    }
    for (let mask = last - MASK_BYTES; mask > first; mask -= MASK_BYTES) orInto(mask, mask + MASK_BYTES);
  }
}

function cutMasks(masks: usize, conditions: usize, parents: usize, count: i32): void {
  const none = i8x16.splat(0);
  v128.store(BOX_MASKS, v128.not(none));
  v128.store(BOX_MASKS, v128.not(none), 16);
  let own = BOX_MASKS + MASK_BYTES;
  for (let box = 1; box < count; box++, own += MASK_BYTES) {
    const parent = BOX_MASKS + usize(load<u8>(parents + box)) * MASK_BYTES;
    const condition = masks + usize(intAt(conditions, box));
    const low = v128.load(parent);
    const high = v128.load(parent, 16);
    const takenLow = v128.and(low, v128.load(condition));
    const takenHigh = v128.and(high, v128.load(condition, 16));
    v128.store(parent, v128.xor(low, takenLow));
    v128.store(parent, v128.xor(high, takenHigh), 16);
    v128.store(own, takenLow);
    v128.store(own, takenHigh, 16);
  }
  for (; ((own - BOX_MASKS) & (8 * MASK_BYTES - 1)) !== 0; own += MASK_BYTES) {
    v128.store(own, none);
    v128.store(own, none, 16);
  }
}

/** Within each field of 2·width bits, the lower half of `low` and, above it, the lower half of `high`. */
function lowerHalves(low: v128, high: v128, width: i32, mask: v128): v128 {
  return v128.xor(low, i16x8.shl(differences(low, high, width, mask), width));
}

function upperHalves(low: v128, high: v128, width: i32, mask: v128): v128 {
  return v128.xor(high, differences(low, high, width, mask));
}

function differences(low: v128, high: v128, width: i32, mask: v128): v128 {
  return v128.and(v128.xor(i16x8.shr_u(low, width), high), mask);
}

/** The last two of the three exchanges that transpose 8 × 8 bits, for four of the eight vectors. */
function storeTransposed(a: v128, b: v128, c: v128, d: v128, into: usize): void {
  const twos = i8x16.splat(0x33);
  const ones = i8x16.splat(0x55);
  const first = lowerHalves(a, c, 2, twos);
  const second = lowerHalves(b, d, 2, twos);
  const third = upperHalves(a, c, 2, twos);
  const fourth = upperHalves(b, d, 2, twos);
  v128.store(into, lowerHalves(first, second, 1, ones));
  v128.store(into, upperHalves(first, second, 1, ones), 16);
  v128.store(into, lowerHalves(third, fourth, 1, ones), 32);
  v128.store(into, upperHalves(third, fourth, 1, ones), 48);
}

/** Bit k of a row's box number is its bit in the union of the masks whose number has bit k. */
function numberRows(masks: usize, count: i32, into: usize): void {
  const none = i8x16.splat(0);
  let bit0 = none;
  let bit1 = none;
  let bit2 = none;
  let bit3 = none;
  let bit4 = none;
  let bit5 = none;
  for (let box = 0; box < count; box += 8, masks += 8 * MASK_BYTES) {
    const twoThree = v128.or(v128.load(masks, 64), v128.load(masks, 96));
    const sixSeven = v128.or(v128.load(masks, 192), v128.load(masks, 224));
    const upper = v128.or(v128.or(v128.load(masks, 128), v128.load(masks, 160)), sixSeven);
    const all = v128.or(v128.or(v128.load(masks), v128.load(masks, 32)), v128.or(twoThree, upper));
    bit0 = v128.or(bit0, v128.or(v128.load(masks, 32), v128.load(masks, 96)));
    bit0 = v128.or(bit0, v128.or(v128.load(masks, 160), v128.load(masks, 224)));
    bit1 = v128.or(bit1, v128.or(twoThree, sixSeven));
    bit2 = v128.or(bit2, upper);
    if (box & 8) bit3 = v128.or(bit3, all);
    if (box & 16) bit4 = v128.or(bit4, all);
    if (box & 32) bit5 = v128.or(bit5, all);
  }
  const fours = i8x16.splat(0x0f);
  storeTransposed(
    lowerHalves(bit0, bit4, 4, fours),
    lowerHalves(bit1, bit5, 4, fours),
    v128.and(bit2, fours),
    v128.and(bit3, fours),
    into,
  );
  storeTransposed(
    upperHalves(bit0, bit4, 4, fours),
    upperHalves(bit1, bit5, 4, fours),
    upperHalves(bit2, none, 4, fours),
    upperHalves(bit3, none, 4, fours),
    into + 64,
  );
}

/** `sums` holds 16 bits for each row. */
function addValues(values: usize, count: i32, rows: i32, sums: usize): void {
  const sixteen = i8x16.splat(16);
  const first = v128.load(values);
  const second = v128.load(values, 16);
  const third = v128.load(values, 32);
  const fourth = v128.load(values, 48);
  for (let at = FOUND; at < FOUND + rows; at += 16, sums += 32) {
    let boxes = v128.load(at);
    let found = i8x16.swizzle(first, boxes);
    if (count > 16) {
      boxes = i8x16.sub(boxes, sixteen);
      found = v128.or(found, i8x16.swizzle(second, boxes));
      if (count > 32) {
        boxes = i8x16.sub(boxes, sixteen);
        found = v128.or(found, i8x16.swizzle(third, boxes));
        found = v128.or(found, i8x16.swizzle(fourth, i8x16.sub(boxes, sixteen)));
      }
    }
    v128.store(sums, i16x8.add(v128.load(sums), i16x8.extend_low_i8x16_s(found)));
    v128.store(sums, i16x8.add(v128.load(sums, 16), i16x8.extend_high_i8x16_s(found)), 16);
  }
}

function addRound(rounds: Rounds, round: i32, masks: usize, rows: i32, sums: usize): void {
  const first = intAt(rounds.starts, round);
  const count = intAt(rounds.starts, round + 1) - first;
  const outputs = rounds.outputs;
  cutMasks(masks, rounds.conditions + 4 * first, rounds.parents + first, count);
  for (let half = 0; half << 3 < rows; half += 16) numberRows(BOX_MASKS + half, count, FOUND + (half << 3));
  let values = rounds.valuesByOutput + usize(first) * usize(outputs);
  for (let output = 0; output < outputs; output++, values += count, sums += 2 * MASK_ROWS)
    addValues(values, count, rows, sums);
}

/** Adds to `sums`, row by row and output by output. */
export function sumByMasks(rounds: Rounds, steps: usize, rows: i32, stride: i32, sums: usize): void {
  const position = mark();
  const outputs = rounds.outputs;
  const masks = reserveWords(intAt(rounds.firstConditions, rounds.axisCount), 8);
  const partial = reserveWords(outputs, MASK_ROWS / 2);
  for (let start = 0; start < rows; start += MASK_ROWS) {
    const height = min(MASK_ROWS, rows - start);
    fillConditions(rounds, steps + start, height, stride, masks);
    for (let round = 0; round < rounds.count; ) {
      memory.fill(partial, 0, 2 * MASK_ROWS * outputs);
      for (const end = min(rounds.count, round + ROUNDS_A_SUM); round < end; round++)
        addRound(rounds, round, masks, height, partial);
      for (let row = 0, cell = start * outputs; row < height; row++) {
        for (let output = 0; output < outputs; output++, cell++)
          setInt(sums, cell, intAt(sums, cell) + load<i16>(partial + 2 * (output * MASK_ROWS + row)));
      }
    }
  }
  release(position);
}
