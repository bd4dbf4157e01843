// The k nearest points by Euclidean distance, by a depth-first search of the tree over point boxes.

import { AXIS_BYTES, firstLanes, LANES, lanesWithin, nearestLane, PAIR_BYTES, UPPER } from "../lanes";
import { Member, project } from "../predict/member";
import { Samples } from "../samples";
import { intAt, reserve, reserveWords, setInt } from "../workspace";

const MAX_LEVELS: i32 = 8;

@unmanaged
class Search {
  member!: Member;
  query!: usize;
  /** The best so far, nearest first, each an i64 of distance bits above row number. */
  found!: usize;
  last!: usize;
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
  v128.store(distances, a);
  v128.store(distances, b, 16);
  v128.store(distances, c, 32);
  v128.store(distances, d, 48);
}

function offer(search: Search, distance: i32, row: i32): void {
  const key = (i64(distance) << 32) | i64(row);
  let place = search.last;
  if (key >= load<i64>(place)) return;
  for (; place > search.found && load<i64>(place - 8) > key; place -= 8)
    store<i64>(place, load<i64>(place - 8));
  store<i64>(place, key);
}

function visit(search: Search, level: i32, index: i32, distances: usize): void {
  const axes = search.member.axes;
  const tree = search.member.tree(0);
  const block = tree.blocks(level) + usize(index) * tree.blockBytes(level, axes);
  measureSquares(block, search.query, axes, v128.load32_splat(search.last, 4), distances);
  let mask = firstLanes(tree.lanes(level) - index * LANES);
  while (true) {
    mask &= lanesWithin(distances, v128.load32_splat(search.last, 4));
    if (mask === 0) return;
    const lane = nearestLane(distances, mask);
    if (level === 0) offer(search, intAt(distances, lane), intAt(tree.ids, index * LANES + lane));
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
  search.found = reserveWords(k, 2);
  search.last = search.found + (usize(k - 1) << 3);
  const tree = search.member.tree(0);
  const distances = reserveWords(MAX_LEVELS, LANES);
  const rowList = reserveWords(1);
  for (let row = 0; row < queries.rows; row++) {
    setInt(rowList, 0, row);
    project(search.member, queries, rowList, 1, search.query, false);
    for (let place = 0; place < k; place++) {
      setInt(search.found, 2 * place, i32.MAX_VALUE);
      setInt(search.found, 2 * place + 1, reinterpret<i32>(f32(Infinity)));
    }
    for (let block = 0; block < tree.blockCount(tree.height); block++)
      visit(search, tree.height, block, distances);
    for (let place = 0; place < k; place++) setInt(result, row * k + place, intAt(search.found, 2 * place));
  }
  return result;
}
