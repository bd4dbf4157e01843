// Nearest-box search for a batch of queries.
//
// One query at a time, a tree search mostly waits on mispredicted branches. Here the whole batch
// moves one level at a time, so each step is a long loop over independent visits with no branch on
// the data. A visit is the i32 (block << 8) | query.

import { FARTHEST_STEP, leafDistances, leastByte, narrowDistances } from "../core/bytes";
import {
  AXIS_BYTES,
  firstLanes,
  INFINITE,
  LANES,
  lanesWithin,
  leastDistance,
  measure,
  measureSimpson,
  measureUnit,
  PAIR_BYTES,
  SATURATED,
} from "../core/lanes";
import { PAIRS, project, WORDS } from "../core/queries";
import { Samples } from "../core/samples";
import { findRuns } from "../core/splits";
import { fillWords, intAt, reserve, reserveWords, setInt, wordAddress } from "../core/workspace";
import { Member } from "./member";
import { Tree } from "./tree";

const MAX_QUERIES: i32 = 256;
/** Bounds the visit lists, which in the worst case hold every leaf for every query. */
const MAX_VISITS: i32 = 1 << 16;

const DISTANCES: usize = memory.data(64, 64);
/** For each 4-bit mask, its set lanes packed to the front, each shifted to its place in a visit. */
const PACKED_LANES: usize = memory.data(256, 64);
for (let mask = 0; mask < 16; mask++) {
  for (let rest = mask, slot = 4 * mask; rest !== 0; rest &= rest - 1)
    setInt(PACKED_LANES, slot++, ctz(rest) << 8);
}

/** The lanes of one leaf that are at a query's least distance, and the next such leaf. */
@unmanaged
export class Nearest {
  leaf: i32;
  mask: i32;
  next: usize;
}

@unmanaged
export class Batch {
  member: Member;
  capacity: i32;
  size: i32;
  queries: usize;
  visits: usize;
  nextVisits: usize;
  /** For each query, its list of `Nearest`. Kept only when `records` is not 0. */
  nearest: usize;
  records: usize;
  nextRecord: usize;
}

export function newBatch(member: Member, rows: i32, listsNearest: bool): Batch {
  const leaves = member.count / LANES + 2;
  const capacity = max(1, min(min(MAX_QUERIES, rows), MAX_VISITS / max(leaves, member.axes)));
  const batch = changetype<Batch>(reserve(offsetof<Batch>()));
  batch.member = member;
  batch.capacity = capacity;
  batch.queries = reserveWords(capacity + 1, 2 * member.axes + 8);
  batch.visits = reserveWords(capacity * leaves + LANES);
  batch.nextVisits = reserveWords(capacity * leaves + LANES);
  batch.nearest = reserveWords(capacity);
  batch.records = listsNearest ? reserve(f64(2 * capacity * leaves) * offsetof<Nearest>()) : 0;
  return batch;
}

/** Takes as many of the listed rows as fit. */
export function fillBatch(batch: Batch, samples: Samples, rows: usize, available: i32): void {
  batch.size = min(batch.capacity, available);
  batch.nextRecord = batch.records;
  if (batch.member.onGrid) project(batch.member, samples, rows, batch.size, batch.queries, WORDS);
  else project(batch.member, samples, rows, batch.size, batch.queries, PAIRS);
}

// The loops below are compiled once for the usual case, GFMM membership with γ = 1, and once for all others.
type Usual = u8;
type General = u16;

function measureQuery<Case>(member: Member, block: usize, query: usize, axes: i32): void {
  if (sizeof<Case>() === sizeof<Usual>()) measureUnit(block, query, axes, DISTANCES);
  else measureAny(member, block, query);
}

function measureAny(member: Member, block: usize, query: usize): void {
  if (member.isSimpson) measureSimpson(block, query, member.axes, member.gamma, DISTANCES);
  else measure(block, query, member.axes, member.gamma, DISTANCES);
}

/** Lowers `least` (distance bits, one for each query) by the boxes of the visited leaves. */
function visitLeaves<Case>(batch: Batch, tree: Tree, visitCount: i32, least: usize): void {
  const axes = batch.member.axes;
  const member = batch.member;
  const blocks = tree.blocks(0);
  const queries = batch.queries;
  const nearest = batch.nearest;
  const end = wordAddress(batch.visits, visitCount);
  let record = batch.nextRecord;
  for (let cursor = batch.visits; cursor < end; cursor += 4) {
    const query = load<i32>(cursor) & 255;
    const leaf = load<i32>(cursor) >>> 8;
    const block = blocks + usize(leaf * axes) * AXIS_BYTES;
    measureQuery<Case>(member, block, queries + usize(query * axes) * PAIR_BYTES, axes);
    const leafLeast = leastDistance(DISTANCES);
    const distance = i32x4.extract_lane(leafLeast, 0);
    const before = intAt(least, query);
    setInt(least, query, min(before, distance));
    if (record !== 0) {
      const head = intAt(nearest, query);
      const entry = changetype<Nearest>(record);
      entry.leaf = leaf;
      entry.mask = lanesWithin(DISTANCES, leafLeast);
      entry.next = head & -i32(distance === before);
      setInt(nearest, query, select<i32>(i32(record), head, distance <= before));
      record += offsetof<Nearest>();
    }
  }
  batch.nextRecord = record;
}

/** As `visitLeaves`, with distances in steps of the grid. */
function visitGridLeaves(batch: Batch, tree: Tree, visitCount: i32, least: usize): void {
  const axes = batch.member.axes;
  const blocks = tree.blocks(0);
  const blockBytes = tree.blockBytes(0);
  const queries = batch.queries;
  const end = wordAddress(batch.visits, visitCount);
  for (let cursor = batch.visits; cursor < end; cursor += 4) {
    const query = load<i32>(cursor) & 255;
    const block = blocks + usize(load<i32>(cursor) >>> 8) * blockBytes;
    const words = wordAddress(queries, query * axes);
    const distances = leafDistances(block, words, axes);
    setInt(least, query, min(intAt(least, query), leastByte(distances)));
  }
}

/** Sets `least` from every leaf of a tree on the grid. */
function scanGrid(batch: Batch, tree: Tree, least: usize): void {
  const axes = batch.member.axes;
  const first = tree.blocks(0);
  const blockBytes = tree.blockBytes(0);
  const end = first + usize(tree.blockCount(0)) * blockBytes;
  for (let query = 0, size = batch.size; query < size; query++) {
    const words = wordAddress(batch.queries, query * axes);
    let distances = i8x16.splat(-1);
    for (let block = first; block < end; block += blockBytes) {
      distances = i8x16.min_u(distances, leafDistances(block, words, axes));
    }
    setInt(least, query, leastByte(distances));
  }
}

export function visitListedLeaves(batch: Batch, tree: Tree, visitCount: i32, least: usize): void {
  if (tree.onGrid) visitGridLeaves(batch, tree, visitCount, least);
  else if (batch.member.isUsual) visitLeaves<Usual>(batch, tree, visitCount, least);
  else visitLeaves<General>(batch, tree, visitCount, least);
}

/** Appends a visit for each of the low four bits of `mask`. It may write past the end it returns. */
export function appendVisits(cursor: usize, mask: i32, firstVisit: v128): usize {
  v128.store(cursor, i32x4.add(firstVisit, v128.load(PACKED_LANES + (usize(mask & 15) << 4))));
  return cursor + (usize(popcnt(mask & 15)) << 2);
}

/** Replaces the visits by those to their children within `limits`, leaving out the `seeds` leaves. */
function descend<Case>(batch: Batch, tree: Tree, level: i32, count: i32, limits: usize, seeds: usize): i32 {
  const axes = batch.member.axes;
  const member = batch.member;
  const blocks = tree.blocks(level);
  const blockBytes = tree.blockBytes(level);
  const onGrid = tree.onGrid;
  const lanes = tree.lanes(level);
  const queries = batch.queries;
  const end = wordAddress(batch.visits, count);
  const children = batch.nextVisits;
  let output = children;
  for (let cursor = batch.visits; cursor < end; cursor += 4) {
    const query = load<i32>(cursor) & 255;
    const node = load<i32>(cursor) >>> 8;
    const block = blocks + usize(node) * blockBytes;
    const limit = wordAddress(limits, query);
    let within: i32;
    if (onGrid) {
      // Ties do not matter on the grid, so only nearer children count.
      const distances = narrowDistances(block, wordAddress(queries, query * axes), axes);
      within = i8x16.bitmask(i8x16.lt_u(distances, v128.load8_splat(limit)));
    } else {
      measureQuery<Case>(member, block, queries + usize(query * axes) * PAIR_BYTES, axes);
      within = lanesWithin(DISTANCES, v128.load32_splat(limit));
    }
    const seed = intAt(seeds, query);
    const isSeedParent = i32(level === 1) & i32(seed >> 4 === node);
    const wanted = firstLanes(lanes - node * LANES) & ~(isSeedParent << (seed & 15));
    const mask = wanted & within;
    const first = i32x4.splat((node << 12) | query);
    output = appendVisits(output, mask, first);
    output = appendVisits(output, mask >> 4, i32x4.add(first, i32x4.splat(4 << 8)));
    output = appendVisits(output, mask >> 8, i32x4.add(first, i32x4.splat(8 << 8)));
    output = appendVisits(output, mask >> 12, i32x4.add(first, i32x4.splat(12 << 8)));
  }
  batch.nextVisits = batch.visits;
  batch.visits = children;
  return i32((output - children) >> 2);
}

export function listTopBlocks(batch: Batch, tree: Tree): i32 {
  const visits = batch.visits;
  const size = batch.size;
  let count = 0;
  for (let block = 0, blocks = tree.blockCount(tree.height); block < blocks; block++) {
    for (let query = 0; query < size; query++) setInt(visits, count++, (block << 8) | query);
  }
  return count;
}

/**
 * The first half of a search: sets `least` from one likely leaf for each query, its seed, and notes
 * that leaf in `seeds`. A tree without levels is searched in full.
 */
export function searchSeeds(batch: Batch, tree: Tree, least: usize, seeds: usize): void {
  const size = batch.size;
  const onGrid = tree.onGrid;
  if (onGrid && tree.height === 0) {
    scanGrid(batch, tree, least);
    return;
  }
  // A winner is sought at any distance, but a GFMM membership only until it reaches 0.
  const isUnbounded = batch.member.isSimpson || batch.records !== 0;
  fillWords(least, size, onGrid ? FARTHEST_STEP : isUnbounded ? INFINITE : SATURATED);
  if (batch.records !== 0) fillWords(batch.nearest, size, 0);
  if (tree.height === 0) {
    visitListedLeaves(batch, tree, listTopBlocks(batch, tree), least);
    return;
  }
  findRuns(tree.splits, batch.queries, size, batch.member.axes, seeds);
  for (let query = 0; query < size; query++) setInt(batch.visits, query, (intAt(seeds, query) << 8) | query);
  visitListedLeaves(batch, tree, size, least);
}

/** Turns visits to the top level into visits to the leaves within `limits`, and returns their number. */
export function descendFrom(batch: Batch, tree: Tree, visitCount: i32, limits: usize, seeds: usize): i32 {
  for (let level = tree.height; level > 0; level--) {
    if (batch.member.isUsual) visitCount = descend<Usual>(batch, tree, level, visitCount, limits, seeds);
    else visitCount = descend<General>(batch, tree, level, visitCount, limits, seeds);
  }
  return visitCount;
}

/** The second half: afterwards `least` is exact for each query with a box within its limit. */
export function searchRest(batch: Batch, tree: Tree, least: usize, seeds: usize, limits: usize): void {
  if (tree.height === 0) return;
  visitListedLeaves(batch, tree, descendFrom(batch, tree, listTopBlocks(batch, tree), limits, seeds), least);
}
