// Which of the boxes at the least distance wins.

import { laneAddress, UPPER } from "../core/lanes";
import { floatAt, intAt, setInt, wordAddress } from "../core/workspace";
import { BY_CORNERS, Member } from "./member";

/** The count rule, for a list of box numbers. `totals` has a zero for each class, on entry and on return. */
export function winnerByCount(
  member: Member,
  tied: usize,
  tiedCount: i32,
  isInside: bool,
  totals: usize,
): i32 {
  const labels = member.labels;
  const counts = member.counts;
  const end = wordAddress(tied, tiedCount);
  let firstSingle = u32.MAX_VALUE;
  // The largest total wins, then the lowest label, then the first box of that label.
  let best: u64 = 0;
  for (let cursor = tied; cursor < end; cursor += 4) {
    const box = load<i32>(cursor);
    const label = intAt(labels, box);
    const total = intAt(totals, label) + intAt(counts, box);
    setInt(totals, label, total);
    best = max(best, (u64(u32(total)) << 32) | u64(u32(~label)));
    firstSingle = min(firstSingle, u32(box | -i32(intAt(counts, box) !== 1)));
  }
  let first = u32.MAX_VALUE;
  for (let cursor = tied; cursor < end; cursor += 4) {
    const box = load<i32>(cursor);
    const label = intAt(labels, box);
    setInt(totals, label, 0);
    first = min(first, u32(box | -i32(label !== ~i32(best))));
  }
  return select(firstSingle, first, i32(isInside) & i32(firstSingle !== u32.MAX_VALUE));
}

/** |bound − value| − |value|, in a form that keeps the bound however large the value is. An unset bound is at the value. */
function offsetGap(bound: f64, value: f64): f64 {
  if (isNaN(bound)) return -abs(value);
  return value < 0 ? max(bound, 2 * value - bound) : max(-bound, bound - 2 * value);
}

/**
 * Over the axes set in both: twice the Manhattan distance between centres, or the distances to both corners.
 * Each is less a sum that depends on the query alone.
 */
function tieDistance(member: Member, place: i32, query: usize): f64 {
  const tree = member.tree(0);
  const block = tree.block(0, place >> 4);
  let total: f64 = 0;
  let hasAxis = false;
  for (let axis = 0; axis < member.axes; axis++) {
    const from = f64(floatAt(query, 2 * axis));
    const to = f64(floatAt(query, 2 * axis + 1));
    if (isNaN(from)) continue;
    const lower = f64(load<f32>(laneAddress(block, axis, place & 15)));
    const upper = f64(load<f32>(laneAddress(block, axis, place & 15), UPPER));
    total +=
      member.tieRule === BY_CORNERS
        ? offsetGap(lower, from) + offsetGap(upper, to)
        : offsetGap(lower + upper, from + to);
    hasAxis = hasAxis || !isNaN(lower);
  }
  return hasAxis ? total : Infinity;
}

/** Whether a steep γ leaves a query within the unit range with no membership. As published, all boxes then tie. */
export function tiesAllBoxes(member: Member, query: usize, distance: f32): bool {
  if (distance < 1 || member.gamma === 0 || member.isSimpson) return false;
  let isWithinRange = false;
  for (let axis = 0; axis < member.axes; axis++) {
    if (floatAt(query, 2 * axis) < 0 || floatAt(query, 2 * axis + 1) > 1) return false;
    isWithinRange = isWithinRange || distance <= floatAt(member.gamma, axis);
  }
  return isWithinRange;
}

/** For a list of places in the tree's leaves. */
export function winnerByDistance(member: Member, tied: usize, tiedCount: i32, query: usize): i32 {
  let least: f64 = Infinity;
  let winner = i32.MAX_VALUE;
  for (let index = 0; index < tiedCount; index++) {
    const box = intAt(member.tree(0).ids, intAt(tied, index));
    const distance = tieDistance(member, intAt(tied, index), query);
    if (distance < least || (distance === least && box < winner)) {
      least = distance;
      winner = box;
    }
  }
  return winner;
}
