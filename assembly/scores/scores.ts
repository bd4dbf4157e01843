// The default ensemble's weighted scores, in integers. See `WeightedMembers` in src/kernel/contract/prediction.ts.

import { FARTHEST_STEP } from "../core/bytes";
import { closeSettled, OpenRows, openRows } from "../core/early-stop";
import { COLUMN_ROWS } from "../core/queries";
import { Samples } from "../core/samples";
import { intAt, mark, release, reserveWords, reserveZeros, setInt, wordAddress } from "../core/workspace";
import { fillBatch, newBatch, searchRest, searchSeeds } from "../search/batch";
import { Call } from "../search/call";
import { Member } from "../search/member";
import { columnAt, reserveColumns, sweep } from "./sweep";

const FULL_SCORE: i32 = 256;
const LEAST_SWEPT_ROWS: i32 = 40;
const MOST_SWEPT_A_CLASS_AND_AXIS: i32 = 700;
const MOST_SWEPT_AXES: i32 = 256;

/** For each least distance, the greatest distance that still scores. */
const CUTOFFS: usize = memory.data(1024, 64);

function findCutoffs(penalties: usize): void {
  for (let least = 0, cutoff = 0; least <= FARTHEST_STEP; least++) {
    while (cutoff < FARTHEST_STEP && intAt(penalties, cutoff + 1) < intAt(penalties, least) + FULL_SCORE)
      cutoff++;
    setInt(CUTOFFS, least, cutoff);
  }
}

function takeLeast(into: usize, a: usize, b: usize, count: i32): void {
  for (let offset: usize = 0; offset < usize(count) << 2; offset += 16) {
    v128.store(into + offset, i32x4.min_s(v128.load(a + offset), v128.load(b + offset)));
  }
}

/** As `sweep`, with the trees. It may take fewer rows, and returns their number. */
function searchClasses(member: Member, samples: Samples, rows: usize, count: i32, columns: usize): i32 {
  const position = mark();
  const classes = member.classes;
  const batch = newBatch(member, count, false);
  fillBatch(batch, samples, rows, count);
  const stride = (batch.size + 3) & ~3;
  const least = reserveWords(2 * classes + 2, stride);
  const overall = wordAddress(least, classes * stride);
  const limits = wordAddress(overall, stride);
  const seeds = wordAddress(limits, stride);
  for (let label = 0; label < classes; label++) {
    const ofClass = wordAddress(least, label * stride);
    searchSeeds(batch, member.tree(label), ofClass, wordAddress(seeds, label * stride));
    takeLeast(overall, label === 0 ? ofClass : overall, ofClass, batch.size);
  }
  for (let label = 0; label < classes; label++) {
    const tree = member.tree(label);
    if (tree.height === 0) continue;
    const ofClass = wordAddress(least, label * stride);
    for (let query = 0; query < batch.size; query++) {
      setInt(limits, query, min(intAt(ofClass, query), intAt(CUTOFFS, intAt(overall, query)) + 1));
    }
    searchRest(batch, tree, ofClass, wordAddress(seeds, label * stride), limits);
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
function paysToSweep(member: Member, rows: i32): bool {
  if (!member.isIndexed || rows < LEAST_SWEPT_ROWS || member.axes > MOST_SWEPT_AXES) return false;
  return member.count / member.classes <= MOST_SWEPT_A_CLASS_AND_AXIS * member.axes;
}

function scoreOf(full: i32, penalty: i32): i32 {
  const score = full - penalty;
  return score & ~(score >> 31);
}

/** What a class without boxes would score goes to the row's `floors`, and only the excess to `open.totals`. */
function addScores(
  member: Member,
  weight: i32,
  penalties: usize,
  samples: Samples,
  open: OpenRows,
  floors: usize,
): void {
  const position = mark();
  const groups = member.classes;
  const labels = member.treeLabels;
  const sums = open.totals;
  const classes = open.classes;
  const isSwept = paysToSweep(member, open.count);
  const least = reserveColumns(groups + 1);
  for (let start = 0, size = 0; start < open.count; start += size) {
    const listed = wordAddress(open.rows, start);
    size = min(COLUMN_ROWS, open.count - start);
    if (isSwept) sweep(member, samples, listed, size, CUTOFFS, least);
    else size = searchClasses(member, samples, listed, size, least);
    for (let query = 0; query < size; query++) {
      const row = intAt(listed, query);
      const full = FULL_SCORE + intAt(penalties, load<u8>(columnAt(least, groups) + query));
      const floor = scoreOf(full, intAt(penalties, FARTHEST_STEP));
      setInt(floors, row, intAt(floors, row) + weight * floor);
      const rowSums = wordAddress(sums, row * classes);
      for (let group = 0; group < groups; group++) {
        const label = intAt(labels, group);
        const score = scoreOf(full, intAt(penalties, load<u8>(columnAt(least, group) + query)));
        setInt(rowSums, label, intAt(rowSums, label) + weight * (score - floor));
      }
    }
  }
  release(position);
}

/** Returns the sums, row by row and class by class. With `stopsEarly`, a settled row takes no more scores. */
export function sumScores(
  call: Call,
  weights: usize,
  biases: usize,
  penalties: usize,
  stopsEarly: bool,
): usize {
  const samples = call.samples;
  const classes = call.classes;
  findCutoffs(penalties);
  let left = 0;
  for (let index = 0; index < call.memberCount; index++) left += FULL_SCORE * intAt(weights, index);
  const open = openRows(samples.rows, classes, left);
  const sums = open.totals;
  for (let row = 0; row < samples.rows; row++)
    memory.copy(wordAddress(sums, row * classes), biases, usize(classes) << 2);
  const floors = reserveZeros(samples.rows);
  for (let index = 0; index < call.memberCount && open.count > 0; index++) {
    const weight = intAt(weights, index);
    addScores(call.member(index), weight, penalties, samples, open, floors);
    left -= FULL_SCORE * weight;
    if (stopsEarly) closeSettled(open, left);
  }
  for (let row = 0, cell = 0; row < samples.rows; row++) {
    for (const end = cell + classes; cell < end; cell++)
      setInt(sums, cell, intAt(sums, cell) + intAt(floors, row));
  }
  return sums;
}
