// The default ensemble's weighted scores, in integers. See `Panel` in src/kernel/contract.ts.

import { Samples, sequence } from "../samples";
import { intAt, mark, release, reserveWords, setInt, wordAddress } from "../workspace";
import { FARTHEST_STEP } from "./grid";
import { Member } from "./member";
import { COLUMN_ROWS } from "./queries";
import { fillBatch, newBatch, searchHomes, searchRest } from "./search";
import { columnAt, reserveColumns, sweep } from "./sweep";
import { leadOf } from "./votes";

const FULL_SCORE: i32 = 256;
const LEAST_SWEPT_ROWS: i32 = 40;
const MOST_SWEPT_A_CLASS_AND_AXIS: i32 = 700;
const MOST_SWEPT_AXES: i32 = 256;

/** For each least distance, the greatest distance that still scores. */
const REACH: usize = memory.data(1024, 64);

function findReach(penalties: usize): void {
  for (let least = 0, reach = 0; least <= FARTHEST_STEP; least++) {
    while (reach < FARTHEST_STEP && intAt(penalties, reach + 1) < intAt(penalties, least) + FULL_SCORE)
      reach++;
    setInt(REACH, least, reach);
  }
}

function takeLeast(into: usize, a: usize, b: usize, count: i32): void {
  for (let offset: usize = 0; offset < usize(count) << 2; offset += 16) {
    v128.store(into + offset, i32x4.min_s(v128.load(a + offset), v128.load(b + offset)));
  }
}

/** As `sweep`, with the trees. It may take fewer rows, and returns their number. */
function searchClasses(
  member: Member,
  classes: i32,
  samples: Samples,
  rows: usize,
  count: i32,
  columns: usize,
): i32 {
  const position = mark();
  const batch = newBatch(member, count, false);
  fillBatch(batch, samples, rows, count);
  const stride = (batch.size + 3) & ~3;
  const least = reserveWords(2 * classes + 2, stride);
  const overall = wordAddress(least, classes * stride);
  const limits = wordAddress(overall, stride);
  const homes = wordAddress(limits, stride);
  for (let label = 0; label < classes; label++) {
    const ofClass = wordAddress(least, label * stride);
    searchHomes(batch, member.tree(label), ofClass, wordAddress(homes, label * stride));
    takeLeast(overall, label === 0 ? ofClass : overall, ofClass, batch.size);
  }
  for (let label = 0; label < classes; label++) {
    const tree = member.tree(label);
    if (tree.height === 0) continue;
    const ofClass = wordAddress(least, label * stride);
    for (let query = 0; query < batch.size; query++) {
      setInt(limits, query, min(intAt(ofClass, query), intAt(REACH, intAt(overall, query)) + 1));
    }
    searchRest(batch, tree, ofClass, wordAddress(homes, label * stride), limits);
    takeLeast(overall, overall, ofClass, batch.size);
  }
  for (let column = 0; column <= classes; column++) {
    for (let query = 0; query < batch.size; query++)
      store<u8>(columnAt(columns, column) + query, intAt(least, column * stride + query));
  }
  release(position);
  return batch.size;
}

/** A sweep passes every leaf, and spreads the queries out. That is too much for a few rows or a very large member. */
function paysToSweep(member: Member, rows: i32, classes: i32): bool {
  if (!member.isIndexed || rows < LEAST_SWEPT_ROWS || member.axes > MOST_SWEPT_AXES) return false;
  return member.count / classes <= MOST_SWEPT_A_CLASS_AND_AXIS * member.axes;
}

function addScores(
  member: Member,
  weight: i32,
  penalties: usize,
  samples: Samples,
  rows: usize,
  count: i32,
  classes: i32,
  sums: usize,
): void {
  const position = mark();
  const isSwept = paysToSweep(member, count, classes);
  const least = reserveColumns(classes + 1);
  for (let start = 0, size = 0; start < count; start += size) {
    const listed = wordAddress(rows, start);
    size = min(COLUMN_ROWS, count - start);
    if (isSwept) sweep(member, classes, samples, listed, size, REACH, least);
    else size = searchClasses(member, classes, samples, listed, size, least);
    for (let query = 0; query < size; query++) {
      const full = FULL_SCORE + intAt(penalties, load<u8>(columnAt(least, classes) + query));
      const rowSums = wordAddress(sums, intAt(listed, query) * classes);
      for (let label = 0; label < classes; label++) {
        const score = full - intAt(penalties, load<u8>(columnAt(least, label) + query));
        setInt(rowSums, label, intAt(rowSums, label) + weight * (score & ~(score >> 31)));
      }
    }
  }
  release(position);
}

/** Returns the sums, row by row and class by class. With `stopsEarly`, a settled row takes no more scores. */
export function sumScores(
  members: usize,
  memberCount: i32,
  samples: Samples,
  classes: i32,
  weights: usize,
  biases: usize,
  penalties: usize,
  stopsEarly: bool,
): usize {
  findReach(penalties);
  const sums = reserveWords(samples.rows, classes);
  for (let row = 0; row < samples.rows; row++) {
    for (let label = 0; label < classes; label++) setInt(sums, row * classes + label, intAt(biases, label));
  }
  let total = 0;
  for (let index = 0; index < memberCount; index++) total += FULL_SCORE * intAt(weights, index);
  const open = sequence(samples.rows);
  let openCount = samples.rows;
  for (let index = 0, left = total; index < memberCount && openCount > 0; index++) {
    const weight = intAt(weights, index);
    addScores(
      changetype<Member>(intAt(members, index)),
      weight,
      penalties,
      samples,
      open,
      openCount,
      classes,
      sums,
    );
    left -= FULL_SCORE * weight;
    if (!stopsEarly || left > total >> 1) continue;
    let kept = 0;
    for (let place = 0; place < openCount; place++) {
      const row = intAt(open, place);
      setInt(open, kept, row);
      kept += i32(leadOf(wordAddress(sums, row * classes), classes) <= left);
    }
    openCount = kept;
  }
  return sums;
}
