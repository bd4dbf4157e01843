// A member's winning boxes, by the cheapest means: segments, or a repeated row and then the cells; at last the tree.

import { Samples } from "../samples";
import { intAt, mark, release, reserveWords, setInt, wordAddress } from "../workspace";
import { fetchCells } from "./cells/fetch";
import { lookUp, MOST_LOOKUPS } from "./cells/lookup";
import { FIRST_CELL_CREDIT, Member, UNANSWERED } from "./member";
import { findRepeats } from "./repeats";
import { lookUpSegments } from "./segments";
import { winnersFromTree } from "./tree-winners";

/** Asks the tree about the rows whose winner is UNANSWERED, and returns their number. */
function answerRest(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
): i32 {
  const position = mark();
  const left = reserveWords(count, 3);
  const places = wordAddress(left, count);
  const found = wordAddress(places, count);
  let leftCount = 0;
  for (let at = 0; at < count; at++) {
    if (intAt(winners, at) !== UNANSWERED) continue;
    setInt(left, leftCount, intAt(rows, at));
    setInt(places, leftCount++, at);
  }
  if (leftCount > 0) winnersFromTree(member, samples, left, leftCount, totals, found);
  for (let at = 0; at < leftCount; at++) setInt(winners, intAt(places, at), intAt(found, at));
  release(position);
  return leftCount;
}

function winnersOfDistinct(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
  isVote: bool,
): void {
  if (member.cells === 0) {
    winnersFromTree(member, samples, rows, count, totals, winners);
    return;
  }
  fetchCells(member, count);
  for (let start = 0; start < count; start += MOST_LOOKUPS) {
    const size = min(MOST_LOOKUPS, count - start);
    lookUp(member, samples, wordAddress(rows, start), size, totals, wordAddress(winners, start), isVote);
  }
  const unanswered = answerRest(member, samples, rows, count, totals, winners);
  member.cellCredit = min(16 * FIRST_CELL_CREDIT, member.cellCredit + count - 2 * unanswered);
  if (member.cellCredit < 0) member.cells = 0;
}

function winnersOfRepeated(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
  isVote: bool,
): void {
  const position = mark();
  const originals = reserveWords(count, 3);
  const distinct = wordAddress(originals, count);
  const found = wordAddress(distinct, count);
  findRepeats(member, samples, rows, count, originals);
  // Until the search is done, `winners` holds each original's place among the distinct rows.
  let distinctCount = 0;
  for (let at = 0; at < count; at++) {
    setInt(distinct, distinctCount, intAt(rows, at));
    setInt(winners, at, distinctCount);
    distinctCount += i32(intAt(originals, at) === at);
  }
  winnersOfDistinct(member, samples, distinct, distinctCount, totals, found, isVote);
  for (let at = count - 1; at >= 0; at--)
    setInt(winners, at, intAt(found, intAt(winners, intAt(originals, at))));
  if (distinctCount > count - (count >> 2)) member.rowsForRepeats = 2 * count;
  release(position);
}

/**
 * Writes the winning box of `member`, which has at least one, for each listed row.
 * `totals` has a zero for each class. For a vote, another box of the winner's class may stand in.
 */
export function findWinners(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
  isVote: bool,
): void {
  if (samples.lower !== samples.upper) winnersFromTree(member, samples, rows, count, totals, winners);
  else if (member.segments !== 0) {
    lookUpSegments(member, samples, rows, count, winners);
    answerRest(member, samples, rows, count, totals, winners);
  } else if (count > member.rowsForRepeats)
    winnersOfRepeated(member, samples, rows, count, totals, winners, isVote);
  else winnersOfDistinct(member, samples, rows, count, totals, winners, isVote);
}
