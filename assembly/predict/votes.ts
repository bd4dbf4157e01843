import { Samples, sequence } from "../samples";
import { intAt, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { Member } from "./member";
import { closeSettled, openRows } from "./open-rows";
import { findWinners } from "./winners";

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
  const open = openRows(samples.rows, classes, memberCount);
  const votes = open.totals;
  const rows = open.rows;
  const totals = reserveZeros(classes);
  const winners = reserveWords(samples.rows);
  for (let left = memberCount - 1; left >= 0 && open.count > 0; left--) {
    const member = changetype<Member>(intAt(members, memberCount - 1 - left));
    findWinners(member, samples, rows, open.count, totals, winners, true);
    for (let index = 0, count = open.count, labels = member.labels; index < count; index++) {
      const cell = intAt(rows, index) * classes + intAt(labels, intAt(winners, index));
      setInt(votes, cell, intAt(votes, cell) + 1);
    }
    if (stopsEarly) closeSettled(open, left);
  }
  return votes;
}

/** Returns each member's winning box, member by member and row by row. */
export function listWinners(members: usize, memberCount: i32, samples: Samples, classes: i32): usize {
  const winners = reserveWords(memberCount, samples.rows);
  const totals = reserveZeros(classes);
  const rows = sequence(samples.rows);
  for (let index = 0; index < memberCount; index++) {
    const member = changetype<Member>(intAt(members, index));
    findWinners(
      member,
      samples,
      rows,
      samples.rows,
      totals,
      wordAddress(winners, index * samples.rows),
      false,
    );
  }
  return winners;
}
