import { closeSettled, openRows } from "../core/early-stop";
import { sequence } from "../core/samples";
import { intAt, reserveWords, setInt, wordAddress } from "../core/workspace";
import { Call } from "../search/call";
import { findWinners } from "./winners";

/**
 * Returns the votes of the members before `end`, row by row and class by class. Those before `start` are given as `earlier`.
 * With `stopsEarly`, a settled row takes no more votes.
 */
export function countVotes(call: Call, stopsEarly: bool, start: i32, end: i32, earlier: usize): usize {
  const classes = call.classes;
  const open = openRows(call.samples.rows, classes, call.memberCount);
  const votes = open.totals;
  const rows = open.rows;
  const winners = reserveWords(open.count);
  call.isVote = true;
  if (start > 0) memory.copy(votes, earlier, usize(open.count * classes) << 2);
  for (let next = start; next < end; next++) {
    if (stopsEarly) closeSettled(open, call.memberCount - next);
    if (open.count === 0) break;
    const member = call.member(next);
    findWinners(call, member, rows, open.count, winners);
    for (let index = 0, count = open.count, labels = member.labels; index < count; index++) {
      const cell = intAt(rows, index) * classes + intAt(labels, intAt(winners, index));
      setInt(votes, cell, intAt(votes, cell) + 1);
    }
  }
  return votes;
}

/** Returns each member's winning box, member by member and row by row. */
export function listWinners(call: Call): usize {
  const count = call.samples.rows;
  const winners = reserveWords(call.memberCount, count);
  const rows = sequence(count);
  for (let index = 0; index < call.memberCount; index++)
    findWinners(call, call.member(index), rows, count, wordAddress(winners, index * count));
  return winners;
}
