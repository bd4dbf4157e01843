import { firstLanes, LANES, PAIR_BYTES } from "../core/lanes";
import { floatAt, intAt, mark, release, reserveWords, setInt, wordAddress } from "../core/workspace";
import { fillBatch, Nearest, newBatch, searchRest, searchSeeds } from "./batch";
import { Call } from "./call";
import { searchThroughFilter } from "./filter";
import { BY_COUNT, Member } from "./member";
import { tiesAllBoxes, winnerByCount, winnerByDistance } from "./ties";

/** Where more boxes than this tie on average, the member's data is taken for a lattice. */
const USUAL_TIES: i32 = 2;

/** Lists their places in the tree's leaves. */
function listTied(member: Member, nearest: usize, allTie: bool, tied: usize): i32 {
  if (allTie) {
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

/** As `findWinners`, from the tree alone. */
export function winnersFromTree(call: Call, member: Member, rows: usize, count: i32, winners: usize): void {
  const position = mark();
  const batch = newBatch(member, count, true);
  const tree = member.tree(0);
  const least = reserveWords(batch.capacity);
  const seeds = reserveWords(batch.capacity);
  const tied = reserveWords(member.count);
  let winnerOfAll = -1;
  for (let start = 0; start < count; start += batch.size) {
    fillBatch(batch, call.samples, wordAddress(rows, start), count - start);
    if (member.coarse !== 0) {
      searchThroughFilter(batch, least, seeds);
    } else {
      searchSeeds(batch, tree, least, seeds);
      searchRest(batch, tree, least, seeds, least);
    }
    for (let query = 0; query < batch.size; query++) {
      const pairs = batch.queries + usize(query * member.axes) * PAIR_BYTES;
      const distance = floatAt(least, query);
      const allTie = tiesAllBoxes(member, pairs, distance);
      let winner = winnerOfAll;
      if (!allTie || winner < 0) {
        const tiedCount = listTied(member, intAt(batch.nearest, query), allTie, tied);
        if (distance <= 1) member.tieExcess += tiedCount - USUAL_TIES;
        if (tiedCount === 1) {
          winner = intAt(tree.ids, intAt(tied, 0));
        } else if (member.tieRule === BY_COUNT && (distance <= 1 || allTie)) {
          for (let index = 0; index < tiedCount; index++)
            setInt(tied, index, intAt(tree.ids, intAt(tied, index)));
          winner = winnerByCount(member, tied, tiedCount, distance === 0, call.classTotals);
          if (allTie) winnerOfAll = winner;
        } else {
          winner = winnerByDistance(member, tied, tiedCount, pairs);
        }
      }
      setInt(winners, start + query, winner);
    }
  }
  release(position);
}
