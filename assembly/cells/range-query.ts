// Finds the boxes nearest to a cell, with the member's tree.

import { firstLanes, LANES, lanesWithin, measureUnit } from "../core/lanes";
import { fillWords, floatAt, intAt, reserve, reserveWords, setFloat, setInt } from "../core/workspace";
import { Member } from "../search/member";
import { MAX_LEVELS } from "../search/tree";
import { MOST_AXES } from "./layout";

const BUCKETS: i32 = 128;

@unmanaged
export class RangeQuery {
  member: Member;
  /** The cell's upper and lower face on each axis. Measuring from that swapped range gives the gaps. */
  faces: usize;
  /** The boxes within this gap of the cell are found. */
  reach: f32;
  count: i32;
  /** Pairs of a gap and a box number: as found, and roughly nearest first. */
  found: usize;
  sorted: usize;
  scratch: usize;

  /** The bits order as the gaps do, and are quicker to compare. */
  gapBitsAt(rank: i32): i32 {
    return intAt(this.sorted, 2 * rank);
  }

  boxAt(rank: i32): i32 {
    return intAt(this.sorted, 2 * rank + 1);
  }
}

export function newRangeQuery(member: Member): RangeQuery {
  const nearby = changetype<RangeQuery>(reserve(offsetof<RangeQuery>()));
  nearby.member = member;
  nearby.faces = reserveWords(2 * MOST_AXES);
  for (let face = 0; face < 2 * MOST_AXES; face++)
    setFloat(nearby.faces, face, face & 1 ? -Infinity : Infinity);
  nearby.reach = 0.01;
  nearby.found = reserveWords(member.count, 2);
  nearby.sorted = reserveWords(member.count, 2);
  nearby.scratch = reserveWords(MAX_LEVELS * LANES + BUCKETS);
  return nearby;
}

function gather(nearby: RangeQuery, level: i32, block: i32, gaps: usize): void {
  const tree = nearby.member.tree(0);
  const axes = nearby.member.axes;
  measureUnit(tree.block(level, block), nearby.faces, axes, gaps);
  const used = firstLanes(tree.lanes(level) - block * LANES);
  for (let mask = used & lanesWithin(gaps, f32x4.splat(nearby.reach)); mask !== 0; mask &= mask - 1) {
    const place = block * LANES + ctz(mask);
    if (level > 0) {
      gather(nearby, level - 1, place, gaps + 64);
    } else {
      setFloat(nearby.found, 2 * nearby.count, floatAt(gaps, ctz(mask)));
      setInt(nearby.found, 2 * nearby.count++ + 1, intAt(tree.ids, place));
    }
  }
}

/** The address of the counter for a gap. Only a gap of 0 falls in the first bucket. */
function bucketOf(nearby: RangeQuery, index: i32, scale: f32): usize {
  return (
    nearby.scratch +
    (usize(reinterpret<i32>(ceil(floatAt(nearby.found, 2 * index) * scale) + 8388608) & 255) << 2)
  );
}

function sortRoughly(nearby: RangeQuery): void {
  const scale = f32(BUCKETS - 2) / nearby.reach;
  fillWords(nearby.scratch, BUCKETS, 0);
  for (let index = 0; index < nearby.count; index++) {
    const bucket = bucketOf(nearby, index, scale);
    store<i32>(bucket, load<i32>(bucket) + 1);
  }
  for (let bucket = 1; bucket < BUCKETS; bucket++)
    setInt(nearby.scratch, bucket, intAt(nearby.scratch, bucket) + intAt(nearby.scratch, bucket - 1));
  for (let index = 0; index < nearby.count; index++) {
    const bucket = bucketOf(nearby, index, scale);
    const rank = load<i32>(bucket) - 1;
    store<i32>(bucket, rank);
    store<i64>(nearby.sorted + (usize(rank) << 3), load<i64>(nearby.found + (usize(index) << 3)));
  }
}

/** Widens the reach until it holds more than `wanted` boxes, or all that have any membership. */
export function findBoxesNearCell(nearby: RangeQuery, wanted: i32): void {
  const tree = nearby.member.tree(0);
  for (; ; nearby.reach *= 1.5) {
    nearby.count = 0;
    for (let block = 0; block < tree.blockCount(tree.height); block++)
      gather(nearby, tree.height, block, nearby.scratch);
    if (nearby.count > wanted || nearby.reach >= 1) break;
  }
  sortRoughly(nearby);
}
