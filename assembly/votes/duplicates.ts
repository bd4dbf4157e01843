// On discrete columns, many rows look the same to a member with few axes. One search serves them all.

import { Samples } from "../core/samples";
import { fillWords, intAt, mark, release, reserveWords, setInt, wordAddress } from "../core/workspace";
import { Member } from "../search/member";

function columnOf(member: Member, samples: Samples, axis: i32): usize {
  return wordAddress(samples.lower, intAt(member.features, axis) * samples.rows);
}

/**
 * For each listed point, writes the place in the list of one that the member sees the same, and that names
 * itself. It is the first with the same hash, so a collision only leaves some duplicates unnoticed.
 */
export function findDuplicates(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  originals: usize,
): void {
  fillWords(originals, count, 0);
  for (let axis = 0; axis < member.axes; axis++) {
    const column = columnOf(member, samples, axis);
    for (let at = 0; at < count; at++)
      setInt(originals, at, (rotl(intAt(originals, at), 13) ^ intAt(column, intAt(rows, at))) * 0x2545f491);
  }
  const position = mark();
  const shift = clz(count) - 2;
  const table = reserveWords(1 << (32 - shift));
  for (let at = count - 1; at >= 0; at--) setInt(table, intAt(originals, at) >>> shift, at);
  for (let at = 0; at < count; at++) setInt(originals, at, intAt(table, intAt(originals, at) >>> shift));
  release(position);
  for (let axis = 0; axis < member.axes; axis++) {
    const column = columnOf(member, samples, axis);
    for (let at = 0; at < count; at++) {
      const original = intAt(originals, at);
      if (intAt(column, intAt(rows, at)) !== intAt(column, intAt(rows, original))) setInt(originals, at, at);
    }
  }
}
