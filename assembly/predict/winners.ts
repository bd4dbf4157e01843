import { firstLanes, LANES } from "../lanes";
import { Samples } from "../samples";
import { intAt, mark, release, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { Member } from "./member";
import { fillBatch, Nearest, newBatch, SATURATED, searchHomes, searchRest } from "./search";

/** The count rule. `totals` has a zero for each class, on entry and on return. */
function winnerByCount(member: Member, tied: usize, tiedCount: i32, isInside: bool, totals: usize): i32 {
  const labels = member.labels;
  let firstSingle = u32.MAX_VALUE;
  for (let index = 0; index < tiedCount; index++) {
    const box = intAt(tied, index);
    const count = intAt(member.counts, box);
    setInt(totals, intAt(labels, box), intAt(totals, intAt(labels, box)) + count);
    firstSingle = min(firstSingle, u32(box | -i32(count !== 1)));
  }
  if (isInside && firstSingle !== u32.MAX_VALUE) {
    for (let index = 0; index < tiedCount; index++) setInt(totals, intAt(labels, intAt(tied, index)), 0);
    return intAt(labels, firstSingle);
  }
  // The largest total wins, then the lowest label.
  let best: u64 = 0;
  for (let index = 0; index < tiedCount; index++) {
    const label = intAt(labels, intAt(tied, index));
    best = max(best, (u64(u32(intAt(totals, label))) << 32) | u64(u32(~label)));
    setInt(totals, label, 0);
  }
  return ~i32(best);
}

function listTied(member: Member, nearest: usize, distance: i32, tied: usize): i32 {
  if (distance === SATURATED) {
    for (let box = 0; box < member.count; box++) setInt(tied, box, box);
    return member.count;
  }
  const ids = member.tree(0).ids;
  let tiedCount = 0;
  while (nearest !== 0) {
    const entry = changetype<Nearest>(nearest);
    nearest = entry.next;
    const firstLane = entry.leaf * LANES;
    for (let mask = entry.mask & firstLanes(member.count - firstLane); mask !== 0; mask &= mask - 1) {
      setInt(tied, tiedCount++, intAt(ids, firstLane + ctz(mask)));
    }
  }
  return tiedCount;
}

/** Writes the class that `member`, which has at least one box, gives to each listed row. */
export function classify(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  classes: i32,
  labels: usize,
): void {
  const position = mark();
  const batch = newBatch(member, count, true);
  const tree = member.tree(0);
  const least = reserveWords(batch.capacity);
  const homes = reserveWords(batch.capacity);
  const tied = reserveWords(member.count);
  const totals = reserveZeros(classes);
  let labelWhenFar = -1;
  for (let start = 0; start < count; start += batch.size) {
    fillBatch(batch, samples, wordAddress(rows, start), count - start);
    searchHomes(batch, tree, least, homes);
    searchRest(batch, tree, least, homes, least);
    for (let query = 0; query < batch.size; query++) {
      const distance = intAt(least, query);
      let label = labelWhenFar;
      if (distance !== SATURATED || label < 0) {
        const tiedCount = listTied(member, intAt(batch.nearest, query), distance, tied);
        if (tiedCount === 1) label = intAt(member.labels, intAt(tied, 0));
        else label = winnerByCount(member, tied, tiedCount, distance === 0, totals);
        if (distance === SATURATED) labelWhenFar = label;
      }
      setInt(labels, start + query, label);
    }
  }
  release(position);
}
