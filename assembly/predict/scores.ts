// The default ensemble's weighted scores, in integers. See `Panel` in src/kernel/contract.ts.

import { Samples, sequence } from "../samples";
import { intAt, mark, release, reserveWords, setInt, wordAddress } from "../workspace";
import { FARTHEST_STEP } from "./grid";
import { Member } from "./member";
import { Batch, fillBatch, newBatch, searchHomes, searchRest } from "./search";
import { leadOf } from "./votes";

const FULL_SCORE: i32 = 256;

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

/** Fills `least` (class by class, `stride` words each) and `overall`. Distances out of reach may be too large. */
function searchClasses(batch: Batch, classes: i32, stride: i32, least: usize, overall: usize): void {
  const position = mark();
  const homes = reserveWords(classes, stride);
  const limits = reserveWords(stride);
  for (let label = 0; label < classes; label++) {
    const ofClass = wordAddress(least, label * stride);
    searchHomes(batch, batch.member.tree(label), ofClass, wordAddress(homes, label * stride));
    takeLeast(overall, label === 0 ? ofClass : overall, ofClass, batch.size);
  }
  for (let label = 0; label < classes; label++) {
    const tree = batch.member.tree(label);
    if (tree.height === 0) continue;
    const ofClass = wordAddress(least, label * stride);
    for (let query = 0; query < batch.size; query++) {
      setInt(limits, query, min(intAt(ofClass, query), intAt(REACH, intAt(overall, query)) + 1));
    }
    searchRest(batch, tree, ofClass, wordAddress(homes, label * stride), limits);
    takeLeast(overall, overall, ofClass, batch.size);
  }
  release(position);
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
  const batch = newBatch(member, count, false);
  const stride = (batch.capacity + 3) & ~3;
  const least = reserveWords(classes, stride);
  const overall = reserveWords(stride);
  for (let start = 0; start < count; start += batch.size) {
    fillBatch(batch, samples, wordAddress(rows, start), count - start);
    searchClasses(batch, classes, stride, least, overall);
    for (let query = 0, size = batch.size; query < size; query++) {
      const full = FULL_SCORE + intAt(penalties, intAt(overall, query));
      const rowSums = wordAddress(sums, intAt(rows, start + query) * classes);
      for (let label = 0; label < classes; label++) {
        const score = full - intAt(penalties, intAt(least, label * stride + query));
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
