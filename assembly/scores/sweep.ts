// Each class's least distance on the grid, for many queries at once.
//
// On many axes a tree prunes too little to pay for its levels. Here the hull of every leaf is measured against
// 16 queries an instruction, and a leaf is then read for just the queries that it could still matter to.
// Three rounds tighten the limits early: a query's nearest hull, then the nearest of each class, then the rest.

import { FARTHEST_STEP, LEAF_AXIS_BYTES, LEAF_LANES, leastBytes, widen } from "../core/bytes";
import { Counter, countUse } from "../core/counters";
import { storeLanes } from "../core/lanes";
import { COLUMN_ROWS, COLUMNS, project } from "../core/queries";
import { Samples } from "../core/samples";
import { intAt, mark, release, reserve } from "../core/workspace";
import { Member } from "../search/member";
import { Tree } from "../search/tree";

/** With this few, nearly every class is within the cutoff, and the first round would save nothing. */
const FEW_CLASSES: i32 = 3;
/** One axis of the queries as words. The spare line keeps the axes out of each other's cache sets. */
const WORDS_BYTES: usize = 4 * COLUMN_ROWS + 64;
const EIGHTS: u64 = (u64(0x08080808) << 32) | 0x08080808;

/** For each query, the greatest distance that matters in this round. */
const LIMITS: usize = memory.data(COLUMN_ROWS, 64);
const VISITORS: usize = memory.data(COLUMN_ROWS + 8, 64);
/** For each 8-bit mask, the numbers of its set bits as bytes. */
const SET_BITS: usize = memory.data(8 * 256, 64);
for (let mask = 0; mask < 256; mask++) {
  for (let rest = mask, slot = 8 * mask; rest !== 0; rest &= rest - 1)
    store<u8>(SET_BITS + slot++, ctz(rest));
}

/** A column holds one byte for each query. */
export function columnAt(columns: usize, index: i32): usize {
  return columns + usize(index * COLUMN_ROWS);
}

export function reserveColumns(count: i32): usize {
  return reserve(f64(count) * COLUMN_ROWS);
}

function fillFarthest(columns: usize, count: i32): void {
  memory.fill(columns, u8(FARTHEST_STEP), count * COLUMN_ROWS);
}

function lowerTo(column: usize, others: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += 16)
    v128.store(column + at, i8x16.min_u(v128.load(column + at), v128.load(others + at)));
}

function spreadToWords(columns: usize, axes: i32, size: usize): usize {
  const words = reserve(f64(axes) * f64(WORDS_BYTES));
  for (let axis = 0; axis < axes; axis++) {
    for (let at: usize = 0, word = words + usize(axis) * WORDS_BYTES; at < size; at += 4, word += 16) {
      const four = v128.load32_zero(columnAt(columns, axis) + at);
      const pairs = i8x16.shuffle(four, four, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
      v128.store(word, i16x8.shuffle(pairs, pairs, 0, 0, 1, 1, 2, 2, 3, 3));
    }
  }
  return words;
}

/** `hull` is a lane of a 16-lane block. */
function measureHull(hull: usize, queries: usize, axes: i32, size: usize, gaps: usize): void {
  for (let at: usize = 0; at < size; at += 64) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let bounds = hull;
    let column = queries + at;
    const end = columnAt(column, axes);
    do {
      const lower = v128.load8_splat(bounds);
      const upper = v128.load8_splat(bounds, 16);
      a = widen(a, lower, upper, v128.load(column));
      b = widen(b, lower, upper, v128.load(column, 16));
      c = widen(c, lower, upper, v128.load(column, 32));
      d = widen(d, lower, upper, v128.load(column, 48));
      bounds += 32;
      column += COLUMN_ROWS;
    } while (column < end);
    storeLanes(gaps + at, a, b, c, d);
  }
}

/** Writes a column of gaps for each leaf, and lowers `nearest` to the least of them. */
function measureHulls(tree: Tree, queries: usize, size: usize, gaps: usize, nearest: usize): void {
  for (let leaf = 0, leaves = tree.blockCount(0); leaf < leaves; leaf++, gaps += COLUMN_ROWS) {
    measureHull(tree.block(1, leaf >> 4) + usize(leaf & 15), queries, tree.axes, size, gaps);
    lowerTo(nearest, gaps, size);
  }
}

function appendVisitors(end: usize, mask: i32, first: u64): usize {
  store<u64>(end, load<u64>(SET_BITS + (usize(mask) << 3)) + first);
  return end + usize(popcnt(mask));
}

/** Lists the queries whose gap is below `least` and within `limits`, and strikes it out. Returns the list's end. */
function listVisitors(gaps: usize, least: usize, limits: usize, size: usize): usize {
  let end = VISITORS;
  for (let at: usize = 0, first: u64 = 0; at < size; at += 16, first += 2 * EIGHTS) {
    const gap = v128.load(gaps + at);
    const isWanted = v128.andnot(
      i8x16.le_u(gap, v128.load(limits + at)),
      i8x16.le_u(v128.load(least + at), gap),
    );
    v128.store(gaps + at, v128.or(gap, isWanted));
    const mask = i8x16.bitmask(isWanted);
    end = appendVisitors(appendVisitors(end, mask & 255, first), mask >> 8, first + EIGHTS);
  }
  return end;
}

/** Two queries share the loads of a leaf, and the search for its nearest box. */
function visitInPair(block: usize, end: usize, words: usize, one: usize, other: usize, least: usize): void {
  let a = i8x16.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let oneWord = words + (one << 2);
  let otherWord = words + (other << 2);
  do {
    const oneValue = v128.load32_splat(oneWord);
    const otherValue = v128.load32_splat(otherWord);
    const firstLower = v128.load(block);
    const lastLower = v128.load(block, 16);
    const firstUpper = v128.load(block, 32);
    const lastUpper = v128.load(block, 48);
    a = widen(a, firstLower, firstUpper, oneValue);
    b = widen(b, lastLower, lastUpper, oneValue);
    c = widen(c, firstLower, firstUpper, otherValue);
    d = widen(d, lastLower, lastUpper, otherValue);
    block += LEAF_AXIS_BYTES;
    oneWord += WORDS_BYTES;
    otherWord += WORDS_BYTES;
  } while (block < end);
  const both = leastBytes(i8x16.min_u(a, b), i8x16.min_u(c, d));
  store<u8>(least + one, min(i32(load<u8>(least + one)), i32x4.extract_lane(both, 0) & 255));
  store<u8>(least + other, min(i32(load<u8>(least + other)), i8x16.extract_lane_u(both, 8)));
}

function visitLeaves(tree: Tree, words: usize, size: usize, gaps: usize, limits: usize, least: usize): void {
  const blockBytes = tree.blockBytes(0);
  const blocksEnd = tree.blocks(0) + usize(tree.blockCount(0)) * blockBytes;
  for (let block = tree.blocks(0); block < blocksEnd; block += blockBytes, gaps += COLUMN_ROWS) {
    const end = listVisitors(gaps, least, limits, size);
    // An odd one out is its own partner.
    store<u8>(end, load<u8>(end - 1));
    for (let cursor = VISITORS; cursor < end; cursor += 2)
      visitInPair(block, block + blockBytes, words, load<u8>(cursor), load<u8>(cursor, 1), least);
  }
}

/**
 * For up to COLUMN_ROWS rows, fills a column of `least` for each of the member's classes and then one of all classes together.
 * A distance beyond the `cutoffs` of that last one may be too large.
 */
export function sweep(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  cutoffs: usize,
  least: usize,
): void {
  const position = mark();
  const axes = member.axes;
  const classes = member.classes;
  const size = usize(count);
  countUse(Counter.sweptRows, count);
  const queries = reserveColumns(axes);
  project(member, samples, rows, count, queries, COLUMNS);
  const words = spreadToWords(queries, axes, size);
  const gaps = reserveColumns(member.count / LEAF_LANES + classes);
  const classGaps = reserveColumns(classes);
  const overall = columnAt(least, classes);
  fillFarthest(classGaps, classes);
  fillFarthest(least, classes + 1);
  fillFarthest(LIMITS, 1);
  for (let label = 0, ofClass = gaps; label < classes; label++) {
    measureHulls(member.tree(label), queries, size, ofClass, columnAt(classGaps, label));
    if (classes > FEW_CLASSES) lowerTo(LIMITS, columnAt(classGaps, label), size);
    // The spare queries of the last 16 need no visits.
    for (let query = size; (query & 15) !== 0; query++) store<u8>(columnAt(least, label) + query, 0);
    ofClass = columnAt(ofClass, member.tree(label).blockCount(0));
  }
  for (let round = classes > FEW_CLASSES ? 1 : 2; round <= 3; round++) {
    for (let label = 0, ofClass = gaps; label < classes; label++) {
      const limits = round === 2 ? columnAt(classGaps, label) : LIMITS;
      if (round === 2) lowerTo(limits, LIMITS, size);
      visitLeaves(member.tree(label), words, size, ofClass, limits, columnAt(least, label));
      lowerTo(overall, columnAt(least, label), size);
      ofClass = columnAt(ofClass, member.tree(label).blockCount(0));
    }
    for (let query: usize = 0; round < 3 && query < size; query++)
      store<u8>(LIMITS + query, intAt(cutoffs, load<u8>(overall + query)));
  }
  release(position);
}
