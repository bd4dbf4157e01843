import { Samples, sequence } from "../samples";
import { fillWords, intAt, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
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
  const totals = reserveZeros(classes);
  const open = sequence(samples.rows);
  const winners = reserveWords(samples.rows);
  // For each row, the number of voters left at which it could first be settled.
  const firstCheck = stopsEarly ? (memberCount - 1) >> 1 : -1;
  const nextCheck = reserveWords(samples.rows);
  fillWords(nextCheck, samples.rows, firstCheck);
  let openCount = samples.rows;
  for (let left = memberCount - 1; left >= 0 && openCount > 0; left--) {
    const member = changetype<Member>(intAt(members, memberCount - 1 - left));
    findWinners(member, samples, open, openCount, totals, winners, true);
    for (let index = 0, labels = member.labels; index < openCount; index++) {
      const cell = intAt(open, index) * classes + intAt(labels, intAt(winners, index));
      setInt(votes, cell, intAt(votes, cell) + 1);
    }
    if (left > firstCheck) continue;
    let kept = 0;
    for (let index = 0; index < openCount; index++) {
      const row = intAt(open, index);
      if (intAt(nextCheck, row) === left) {
        const lead = leadOf(wordAddress(votes, row * classes), classes);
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
