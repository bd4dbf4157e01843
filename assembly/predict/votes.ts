import { Samples, sequence } from "../samples";
import { intAt, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { Member } from "./member";
import { findWinners } from "./winners";

/** The largest of a row's totals minus the next largest. */
export function leadOf(totals: usize, classes: i32): i32 {
  let most = i32.MIN_VALUE >> 1;
  let second = most;
  for (let label = 0; label < classes; label++) {
    const total = intAt(totals, label);
    second = max(second, min(most, total));
    most = max(most, total);
  }
  return most - second;
}

/**
 * Returns the votes, row by row and class by class. With `stopsEarly`, a row takes no more votes
 * once its leader cannot be caught.
 */
export function countVotes(
  members: usize,
  memberCount: i32,
  samples: Samples,
  classes: i32,
  stopsEarly: bool,
): usize {
  const votes = reserveZeros(samples.rows, classes);
  const open = sequence(samples.rows);
  const winners = reserveWords(samples.rows);
  // For each row, the number of voters left at which it could first be settled.
  const nextCheck = reserveWords(samples.rows);
  for (let row = 0; row < samples.rows; row++)
    setInt(nextCheck, row, stopsEarly ? (memberCount - 1) >> 1 : -1);
  let openCount = samples.rows;
  for (let left = memberCount - 1; left >= 0 && openCount > 0; left--) {
    const member = changetype<Member>(intAt(members, memberCount - 1 - left));
    findWinners(member, samples, open, openCount, classes, winners);
    let kept = 0;
    for (let index = 0; index < openCount; index++) {
      const row = intAt(open, index);
      const rowVotes = wordAddress(votes, row * classes);
      const label = intAt(member.labels, intAt(winners, index));
      setInt(rowVotes, label, intAt(rowVotes, label) + 1);
      if (intAt(nextCheck, row) === left) {
        const lead = leadOf(rowVotes, classes);
        if (lead > left) continue;
        // Each vote raises the lead by at most one and lowers the voters left by one.
        setInt(nextCheck, row, left - 1 - ((left - lead) >> 1));
      }
      setInt(open, kept++, row);
    }
    openCount = kept;
  }
  return votes;
}

/** Returns each member's winning box, member by member and row by row. */
export function listWinners(members: usize, memberCount: i32, samples: Samples, classes: i32): usize {
  const winners = reserveWords(memberCount, samples.rows);
  const rows = sequence(samples.rows);
  for (let index = 0; index < memberCount; index++) {
    const member = changetype<Member>(intAt(members, index));
    findWinners(member, samples, rows, samples.rows, classes, wordAddress(winners, index * samples.rows));
  }
  return winners;
}
