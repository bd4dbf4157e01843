import { Samples, sequence } from "../samples";
import { floatAt, intAt, mark, release, reserveWords, reserveZeros, wordAddress } from "../workspace";
import { Member } from "./member";
import { fillBatch, newBatch, searchHomes, searchRest } from "./search";

function addMemberships(member: Member, samples: Samples, rows: usize, classes: i32, sums: usize): void {
  const position = mark();
  const batch = newBatch(member, samples.rows, false);
  const least = reserveWords(batch.capacity);
  const reach: f64 = member.isSummed ? 2 * member.axes : 1;
  const homes = reserveWords(batch.capacity);
  for (let start = 0; start < samples.rows; start += batch.size) {
    fillBatch(batch, samples, wordAddress(rows, start), samples.rows - start);
    for (let group = 0; group < member.classes; group++) {
      const label = intAt(member.treeLabels, group);
      searchHomes(batch, member.tree(group), least, homes);
      searchRest(batch, member.tree(group), least, homes, least);
      for (let query = 0; query < batch.size; query++) {
        const cell = sums + (usize((start + query) * classes + label) << 3);
        store<f64>(cell, load<f64>(cell) + max<f64>(0, 1 - f64(floatAt(least, query)) / reach));
      }
    }
  }
  release(position);
}

/** Returns the sum of the members' class memberships as f64, row by row and class by class. */
export function sumMemberships(members: usize, memberCount: i32, samples: Samples, classes: i32): usize {
  const sums = reserveZeros(samples.rows, 2 * classes);
  const rows = sequence(samples.rows);
  for (let index = 0; index < memberCount; index++) {
    addMemberships(changetype<Member>(intAt(members, index)), samples, rows, classes, sums);
  }
  return sums;
}
