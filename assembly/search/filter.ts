// With many axes a tree prunes little, and the time goes into reading leaves. So the search first
// runs on a copy of the boxes rounded to bytes, four times as dense, and reads exactly only the leaves
// that it points to. Rounding moves a distance by less than one step, so the exact result shows
// whether any other box could have been as near. If one could, the query is searched again in full.

import { FARTHEST_STEP, leastByte, measureWide, SLACK, stepsOf, WIDE_LANES, wordsOf } from "../core/bytes";
import { Counter, countUse } from "../core/counters";
import { INFINITE, LANES } from "../core/lanes";
import { findRuns } from "../core/splits";
import { floatAt, intAt, mark, release, reserve, reserveWords, setInt, wordAddress } from "../core/workspace";
import { appendVisits, Batch, descendFrom, listTopBlocks, visitListedLeaves } from "./batch";
import { Tree } from "./tree";

const NO_SEED: i32 = -1;

/** Fills `words`, and sets `isUnsure` for each query that is an interval or has an unset axis. */
function roundQueries(batch: Batch, coarse: Tree, words: usize, isUnsure: usize): void {
  const axes = batch.member.axes;
  const offset = f32x4.splat(coarse.offset);
  const scale = f32x4.splat(coarse.scale);
  for (let cell = 0, pairs = batch.queries; cell < batch.size * axes; cell += 4, pairs += 32) {
    const lower = f32x4.shuffle(v128.load(pairs), v128.load(pairs, 16), 0, 2, 4, 6);
    v128.store(wordAddress(words, cell), wordsOf(stepsOf(f32x4.mul(f32x4.sub(lower, offset), scale))));
    const upper = f32x4.shuffle(v128.load(pairs), v128.load(pairs, 16), 1, 3, 5, 7);
    for (let mask = i32x4.bitmask(f32x4.ne(lower, upper)); mask !== 0; mask &= mask - 1) {
      setInt(isUnsure, (cell + ctz(mask)) / axes, 1);
    }
  }
}

/** Lowers `steps` by the visited leaves, and logs each visit with its 64 distances. Returns the end of the log. */
function visitCoarse(batch: Batch, coarse: Tree, visitCount: i32, steps: usize, log: usize): usize {
  const axes = batch.member.axes;
  const blocks = coarse.blocks(0);
  const blockBytes = coarse.blockBytes(0);
  const words = batch.queries;
  const end = wordAddress(batch.visits, visitCount);
  for (let cursor = batch.visits; cursor < end; cursor += 4, log += 80) {
    const visit = load<i32>(cursor);
    const block = blocks + usize(visit >>> 8) * blockBytes;
    const least = leastByte(measureWide(block, wordAddress(words, (visit & 255) * axes), axes, log));
    setInt(steps, visit & 255, min(intAt(steps, visit & 255), least));
    store<i32>(log, visit, 64);
    store<i32>(log, least, 68);
  }
  return log;
}

function hasLaneWithin(distances: usize, limit: v128): i32 {
  return i32(v128.any_true(i8x16.eq(i8x16.min_u(v128.load(distances), limit), v128.load(distances))));
}

/** Lists visits to the exact leaves that hold a box within one step of the least, and returns their number. */
function listCandidates(batch: Batch, tree: Tree, steps: usize, log: usize, logEnd: usize): i32 {
  let near = batch.nextVisits;
  for (; log < logEnd; log += 80) {
    store<usize>(near, log);
    near += usize(load<i32>(log, 68) <= intAt(steps, load<i32>(log, 64) & 255) + 1) << 2;
  }
  let output = batch.visits;
  const leaves = tree.blockCount(0);
  for (let cursor = batch.nextVisits; cursor < near; cursor += 4) {
    const entry = load<usize>(cursor);
    const query = load<i32>(entry, 64) & 255;
    const firstLeaf = (load<i32>(entry, 64) >>> 8) * (WIDE_LANES / LANES);
    const limit = i8x16.splat(i8(min(FARTHEST_STEP, intAt(steps, query) + 1)));
    let mask = 0;
    for (let part = 0; part < 4; part++) mask |= hasLaneWithin(entry + (usize(part) << 4), limit) << part;
    mask &= (1 << min(4, leaves - firstLeaf)) - 1;
    output = appendVisits(output, mask, i32x4.splat((firstLeaf << 8) | query));
  }
  return i32((output - batch.visits) >> 2);
}

/** Sets `least` and `batch.nearest` as `searchSeeds` and `searchRest` together would. */
export function searchThroughFilter(batch: Batch, least: usize, seeds: usize): void {
  const tree = batch.member.tree(0);
  const coarse = changetype<Tree>(batch.member.coarse);
  const position = mark();
  const size = batch.size;
  const words = reserveWords(size * batch.member.axes + 4);
  const steps = reserveWords(size);
  const limits = reserveWords(size);
  const isUnsure = reserveWords(size + 4);
  const log = reserve(f64(size * coarse.blockCount(0)) * 80);
  findRuns(tree.splits, batch.queries, size, batch.member.axes, seeds);
  for (let query = 0; query < size; query++) {
    setInt(seeds, query, intAt(seeds, query) / (WIDE_LANES / LANES));
    setInt(batch.visits, query, (intAt(seeds, query) << 8) | query);
    setInt(steps, query, FARTHEST_STEP);
    setInt(least, query, INFINITE);
    setInt(batch.nearest, query, 0);
    setInt(isUnsure, query, 0);
  }
  roundQueries(batch, coarse, words, isUnsure);

  const exactQueries = batch.queries;
  batch.queries = words;
  let logEnd = visitCoarse(batch, coarse, size, steps, log);
  for (let query = 0; query < size; query++)
    setInt(limits, query, min(FARTHEST_STEP, intAt(steps, query) + 2));
  const coarseVisits = descendFrom(batch, coarse, listTopBlocks(batch, coarse), limits, seeds);
  logEnd = visitCoarse(batch, coarse, coarseVisits, steps, logEnd);
  batch.queries = exactQueries;
  visitListedLeaves(batch, tree, listCandidates(batch, tree, steps, log, logEnd), least);

  // Every box that was passed over is at least steps + 2 away when rounded, so over steps + 1 exactly.
  let visitCount = 0;
  for (let query = 0; query < size; query++) {
    const isProven = floatAt(least, query) * coarse.scale * 256 + SLACK <= f32(intAt(steps, query) + 1);
    if (isProven && intAt(steps, query) < FARTHEST_STEP - 2 && intAt(isUnsure, query) === 0) continue;
    setInt(batch.nearest, query, 0);
    setInt(seeds, query, NO_SEED);
    for (let block = 0; block < tree.blockCount(tree.height); block++)
      setInt(batch.visits, visitCount++, (block << 8) | query);
  }
  countUse(Counter.filteredRows, size - visitCount / tree.blockCount(tree.height));
  visitListedLeaves(batch, tree, descendFrom(batch, tree, visitCount, least, seeds), least);
  release(position);
}
