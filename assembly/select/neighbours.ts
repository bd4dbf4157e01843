// The k nearest points by Euclidean distance, by a depth-first search of the tree over point boxes.

import {
  AXIS_BYTES,
  firstLanes,
  LANES,
  lanesWithin,
  nearestLane,
  PAIR_BYTES,
  storeLanes,
  UPPER,
} from "../core/lanes";
import { PAIRS, project } from "../core/queries";
import { clearRanking, listRanking, offer, rankingLimit } from "../core/ranking";
import { Samples } from "../core/samples";
import { intAt, reserve, reserveWords, setInt, wordAddress } from "../core/workspace";
import { Member } from "../search/member";
import { MAX_LEVELS } from "../search/tree";

@unmanaged
class Search {
  member: Member;
  query: usize;
  ranking: usize;
  k: i32;
}

function addSquare(total: v128, bounds: usize, value: v128): v128 {
  const gap = f32x4.sub(f32x4.pmin(f32x4.pmax(value, v128.load(bounds)), v128.load(bounds, UPPER)), value);
  return f32x4.add(total, f32x4.mul(gap, gap));
}

/** Writes the squared distances, or gives up once all of them have passed `limit`. */
function measureSquares(block: usize, query: usize, axes: i32, limit: v128, distances: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let axis = 0; axis < axes; axis++, block += AXIS_BYTES, query += PAIR_BYTES) {
    const value = v128.load32_splat(query);
    a = addSquare(a, block, value);
    b = addSquare(b, block + 16, value);
    c = addSquare(c, block + 32, value);
    d = addSquare(d, block + 48, value);
    if ((axis & 15) === 15 && !v128.any_true(f32x4.le(f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d)), limit)))
      break;
  }
  storeLanes(distances, a, b, c, d);
}

function visit(search: Search, level: i32, index: i32, distances: usize): void {
  const axes = search.member.axes;
  const tree = search.member.tree(0);
  const block = tree.block(level, index);
  measureSquares(block, search.query, axes, rankingLimit(search.ranking, search.k), distances);
  let mask = firstLanes(tree.lanes(level) - index * LANES);
  while (true) {
    mask &= lanesWithin(distances, rankingLimit(search.ranking, search.k));
    if (mask === 0) return;
    const lane = nearestLane(distances, mask);
    if (level === 0)
      offer(search.ranking, search.k, intAt(distances, lane), intAt(tree.ids, index * LANES + lane));
    else visit(search, level - 1, index * LANES + lane, distances + 64);
    mask &= ~(1 << lane);
  }
}

/** Returns the numbers of each query's `k` nearest points, nearest first, then lowest first. */
export function nearestPoints(members: usize, queries: Samples, k: i32): usize {
  const result = reserveWords(queries.rows, k);
  const search = changetype<Search>(reserve(offsetof<Search>()));
  search.member = changetype<Member>(intAt(members, 0));
  search.query = reserveWords(search.member.axes, 2);
  search.ranking = reserveWords(k, 2);
  search.k = k;
  const tree = search.member.tree(0);
  const distances = reserveWords(MAX_LEVELS, LANES);
  const rowList = reserveWords(1);
  for (let row = 0; row < queries.rows; row++) {
    setInt(rowList, 0, row);
    project(search.member, queries, rowList, 1, search.query, PAIRS);
    clearRanking(search.ranking, k);
    for (let block = 0; block < tree.blockCount(tree.height); block++)
      visit(search, tree.height, block, distances);
    listRanking(search.ranking, k, wordAddress(result, row * k));
  }
  return result;
}
