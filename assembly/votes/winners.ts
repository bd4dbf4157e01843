// A member's winning boxes, by the cheapest means: a duplicate row, then the cells, and at last the tree.

import { lookUp, MOST_LOOKUPS } from "../cells/lookup";
import { prefetchCells } from "../cells/prefetch";
import { Counter, countUse } from "../core/counters";
import { intAt, mark, release, reserveWords, setInt, wordAddress } from "../core/workspace";
import { Call } from "../search/call";
import { FIRST_CELL_CREDIT, Member, UNANSWERED } from "../search/member";
import { winnersFromTree } from "../search/tree-winners";
import { findDuplicates } from "./duplicates";

/** Asks the tree about the rows whose winner is UNANSWERED, and returns their number. */
function answerRest(call: Call, member: Member, rows: usize, count: i32, winners: usize): i32 {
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
  if (leftCount > 0) winnersFromTree(call, member, left, leftCount, found);
  for (let at = 0; at < leftCount; at++) setInt(winners, intAt(places, at), intAt(found, at));
  release(position);
  return leftCount;
}

function winnersOfDistinct(call: Call, member: Member, rows: usize, count: i32, winners: usize): void {
  if (member.cells === 0) {
    winnersFromTree(call, member, rows, count, winners);
    return;
  }
  prefetchCells(member, count);
  for (let start = 0; start < count; start += MOST_LOOKUPS) {
    const size = min(MOST_LOOKUPS, count - start);
    lookUp(call, member, wordAddress(rows, start), size, wordAddress(winners, start));
  }
  const unanswered = answerRest(call, member, rows, count, winners);
  countUse(Counter.cellRows, count - unanswered);
  member.cellCredit = min(16 * FIRST_CELL_CREDIT, member.cellCredit + count - 2 * unanswered);
  if (member.cellCredit < 0) member.cells = 0;
}

function winnersOfDuplicated(call: Call, member: Member, rows: usize, count: i32, winners: usize): void {
  const position = mark();
  const originals = reserveWords(count, 3);
  const distinct = wordAddress(originals, count);
  const found = wordAddress(distinct, count);
  findDuplicates(member, call.samples, rows, count, originals);
  // Until the search is done, `winners` holds each original's place among the distinct rows.
  let distinctCount = 0;
  for (let at = 0; at < count; at++) {
    setInt(distinct, distinctCount, intAt(rows, at));
    setInt(winners, at, distinctCount);
    distinctCount += i32(intAt(originals, at) === at);
  }
  winnersOfDistinct(call, member, distinct, distinctCount, found);
  for (let at = count - 1; at >= 0; at--)
    setInt(winners, at, intAt(found, intAt(winners, intAt(originals, at))));
  countUse(Counter.duplicateRows, count - distinctCount);
  if (distinctCount > count - (count >> 2)) member.rowsForDuplicates = 2 * count;
  release(position);
}

/** Writes the winning box of `member`, which has at least one, for each listed row. */
export function findWinners(call: Call, member: Member, rows: usize, count: i32, winners: usize): void {
  if (call.samples.lower !== call.samples.upper) winnersFromTree(call, member, rows, count, winners);
  else if (count > member.rowsForDuplicates) winnersOfDuplicated(call, member, rows, count, winners);
  else winnersOfDistinct(call, member, rows, count, winners);
}
