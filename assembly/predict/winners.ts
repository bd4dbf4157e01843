import { firstLanes, LANES, laneAddress, PAIR_BYTES, UPPER } from "../lanes";
import { Samples } from "../samples";
import { floatAt, intAt, mark, release, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { searchThroughFilter } from "./filter";
import { BY_CENTRE, BY_COUNT, Member } from "./member";
import { fillBatch, Nearest, newBatch, SATURATED, searchHomes, searchRest } from "./search";
import { Tree } from "./tree";

// Tied boxes are listed by their place in the tree's leaves.

/** The count rule. `totals` has a zero for each class, on entry and on return. */
function winnerByCount(member: Member, tied: usize, tiedCount: i32, isInside: bool, totals: usize): i32 {
  const labels = member.labels;
  let firstSingle = u32.MAX_VALUE;
  for (let index = 0; index < tiedCount; index++) {
    const box = intAt(member.tree(0).ids, intAt(tied, index));
    const count = intAt(member.counts, box);
    setInt(tied, index, box);
    setInt(totals, intAt(labels, box), intAt(totals, intAt(labels, box)) + count);
    firstSingle = min(firstSingle, u32(box | -i32(count !== 1)));
  }
  // The largest total wins, then the lowest label, then the first box of that label.
  let best: u64 = 0;
  for (let index = 0; index < tiedCount; index++) {
    const label = intAt(labels, intAt(tied, index));
    best = max(best, (u64(u32(intAt(totals, label))) << 32) | u64(u32(~label)));
    setInt(totals, label, 0);
  }
  if (isInside && firstSingle !== u32.MAX_VALUE) return firstSingle;
  let first = u32.MAX_VALUE;
  for (let index = 0; index < tiedCount; index++) {
    const box = intAt(tied, index);
    first = min(first, u32(box | -i32(intAt(labels, box) !== ~i32(best))));
  }
  return first;
}

/** Over the axes set in both: twice the Manhattan distance between centres, or the distances to both corners. */
function tieDistance(member: Member, place: i32, query: usize): f64 {
  const tree = member.tree(0);
  const block = tree.blocks(0) + usize(place >> 4) * tree.blockBytes(0, member.axes);
  let total: f64 = 0;
  let hasAxis = false;
  for (let axis = 0; axis < member.axes; axis++) {
    const below = f64(load<f32>(laneAddress(block, axis, place & 15))) - f64(floatAt(query, 2 * axis));
    const above =
      f64(load<f32>(laneAddress(block, axis, place & 15), UPPER)) - f64(floatAt(query, 2 * axis + 1));
    if (isNaN(below)) continue;
    total += member.tieRule === BY_CENTRE ? abs(below + above) : abs(below) + abs(above);
    hasAxis = true;
  }
  return hasAxis ? total : Infinity;
}

function winnerByDistance(member: Member, tied: usize, tiedCount: i32, query: usize): i32 {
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

function listTied(member: Member, nearest: usize, isSaturated: bool, tied: usize): i32 {
  if (isSaturated) {
    for (let place = 0; place < member.count; place++) setInt(tied, place, place);
    return member.count;
  }
  let tiedCount = 0;
  while (nearest !== 0) {
    const entry = changetype<Nearest>(nearest);
    nearest = entry.next;
    const firstLane = entry.leaf * LANES;
    for (let mask = entry.mask & firstLanes(member.count - firstLane); mask !== 0; mask &= mask - 1) {
      setInt(tied, tiedCount++, firstLane + ctz(mask));
    }
  }
  return tiedCount;
}

/** Writes the winning box of `member`, which has at least one, for each listed row. */
export function findWinners(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  classes: i32,
  winners: usize,
): void {
  const position = mark();
  const batch = newBatch(member, count, true);
  const tree = member.tree(0);
  const least = reserveWords(batch.capacity);
  const homes = reserveWords(batch.capacity);
  const tied = reserveWords(member.count);
  const totals = reserveZeros(classes);
  let winnerWhenFar = -1;
  for (let start = 0; start < count; start += batch.size) {
    fillBatch(batch, samples, wordAddress(rows, start), count - start);
    if (member.coarse !== 0) {
      searchThroughFilter(batch, tree, changetype<Tree>(member.coarse), least, homes);
    } else {
      searchHomes(batch, tree, least, homes);
      searchRest(batch, tree, least, homes, least);
    }
    for (let query = 0; query < batch.size; query++) {
      const isSaturated = intAt(least, query) === SATURATED && !member.isSummed;
      let winner = winnerWhenFar;
      if (!isSaturated || winner < 0) {
        const tiedCount = listTied(member, intAt(batch.nearest, query), isSaturated, tied);
        if (tiedCount === 1) {
          winner = intAt(tree.ids, intAt(tied, 0));
        } else if (member.tieRule === BY_COUNT) {
          winner = winnerByCount(member, tied, tiedCount, intAt(least, query) === 0, totals);
          if (isSaturated) winnerWhenFar = winner;
        } else {
          winner = winnerByDistance(
            member,
            tied,
            tiedCount,
            batch.queries + usize(query * member.axes) * PAIR_BYTES,
          );
        }
      }
      setInt(winners, start + query, winner);
    }
  }
  release(position);
}
