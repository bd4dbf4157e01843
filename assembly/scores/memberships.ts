import { Samples, sequence } from "../core/samples";
import { floatAt, intAt, mark, release, reserveWords, reserveZeros, wordAddress } from "../core/workspace";
import { fillBatch, newBatch, searchRest, searchSeeds } from "../search/batch";
import { Call } from "../search/call";
import { Member } from "../search/member";

function addMemberships(member: Member, samples: Samples, rows: usize, classes: i32, sums: usize): void {
  const position = mark();
  const batch = newBatch(member, samples.rows, false);
  const least = reserveWords(batch.capacity);
  const zeroAt: f64 = member.isSimpson ? 2 * member.axes : 1;
  const seeds = reserveWords(batch.capacity);
  for (let start = 0; start < samples.rows; start += batch.size) {
    fillBatch(batch, samples, wordAddress(rows, start), samples.rows - start);
    for (let group = 0; group < member.classes; group++) {
      const label = intAt(member.treeLabels, group);
      searchSeeds(batch, member.tree(group), least, seeds);
      searchRest(batch, member.tree(group), least, seeds, least);
      for (let query = 0; query < batch.size; query++) {
        const cell = sums + (usize((start + query) * classes + label) << 3);
        store<f64>(cell, load<f64>(cell) + max<f64>(0, 1 - f64(floatAt(least, query)) / zeroAt));
      }
    }
  }
  release(position);
}

/** Returns the sum of the members' class memberships as f64, row by row and class by class. */
export function sumMemberships(call: Call): usize {
  const sums = reserveZeros(call.samples.rows, 2 * call.classes);
  const rows = sequence(call.samples.rows);
  for (let index = 0; index < call.memberCount; index++)
    addMemberships(call.member(index), call.samples, rows, call.classes, sums);
  return sums;
}
