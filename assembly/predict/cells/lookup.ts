// Answers from cells, one stage at a time for all queries.
//
// Rounding moves a distance by at most one step, and by less unless the query is halfway between steps or
// outside the frame. So the winner is among the boxes within one step of the least rounded distance.
// If there is one, or if only a vote is wanted and they share a class, that is the answer.
// Otherwise they are measured exactly.

import { Samples } from "../../samples";
import { intAt, wordAddress } from "../../workspace";
import { FARTHEST_STEP, leastByte, measureWide, SLACK, stepsOf, WIDE_LANES, wordsOf } from "../grid";
import { Member } from "../member";
import { POINTS, project } from "../queries";
import { findHomes } from "../splits";
import {
  Cells,
  FARTHEST,
  FRAME_BYTES,
  HEADER_SCALE,
  inFrame,
  LOWER_FACES,
  MOST_AXES,
  MOST_RINGS,
  NO_TICKS,
  TICKS_A_STEP,
  UPPER_FACES,
} from "./layout";
import { LEAD_BYTES, Lead, READING_BYTES, Reading, WORDS_OFFSET } from "./lead";
import { settle } from "./settle";

export const MOST_LOOKUPS: i32 = 64;

const QUERIES: usize = memory.data(4 * MOST_LOOKUPS * MOST_AXES + 16, 64);
const LEADS: usize = memory.data(MOST_LOOKUPS * i32(LEAD_BYTES), 64);
const READINGS: usize = memory.data(MOST_LOOKUPS * MOST_RINGS * i32(READING_BYTES), 64) + WIDE_LANES;
/** Holds in turn the queries' cells, the leads that need another ring, the near readings and the doubtful leads. */
const LIST: usize = memory.data(4 * MOST_LOOKUPS * MOST_RINGS + 4, 64);

/** From the depths on four axes, any of which is negative if the query has an unset axis. */
function ticksOf(depths: v128, cell: usize): i32 {
  const two = i32x4.min_s(depths, i32x4.shuffle(depths, depths, 2, 3, 0, 1));
  const depth = i32x4.min_s(two, i32x4.shuffle(two, two, 1, 0, 3, 2));
  const share = f32x4.pmin(f32x4.splat(1), f32x4.mul(depth, v128.load32_splat(cell, HEADER_SCALE)));
  // Adding 2^11 leaves a float whose last bit is worth a tick.
  const ticks = i32x4.extract_lane(f32x4.add(share, f32x4.splat(2048)), 0) & 8191;
  return ticks + ((i32x4.extract_lane(depth, 0) >> 31) & NO_TICKS);
}

function enterCell(lead: Lead, query: usize, cell: usize, framesEnd: usize): void {
  let depths = f32x4.splat(FARTHEST);
  let isClean = i32x4.splat(-1);
  let offset: usize = 0;
  let frame = cell + FRAME_BYTES;
  do {
    const point = v128.load(query + offset);
    const share = inFrame(frame, point);
    const steps = stepsOf(share);
    v128.store(changetype<usize>(lead) + offset, wordsOf(steps), WORDS_OFFSET);
    const moved = f32x4.abs(f32x4.sub(share, f32x4.sub(steps, f32x4.splat(32768))));
    isClean = v128.and(isClean, f32x4.le(moved, f32x4.splat((0.5 - SLACK) / 256)));
    const toFaces = f32x4.pmin(
      f32x4.sub(point, v128.load(frame, LOWER_FACES)),
      f32x4.sub(v128.load(frame, UPPER_FACES), point),
    );
    depths = i32x4.min_s(depths, v128.or(toFaces, f32x4.ne(point, point)));
    frame += FRAME_BYTES;
    offset += 16;
  } while (frame < framesEnd);
  lead.query = query;
  lead.cell = cell;
  lead.depth = ticksOf(depths, cell);
  lead.doubt = i32x4.bitmask(isClean) ^ 15;
  lead.least = FARTHEST_STEP - 2;
  lead.nearReadings = 0;
  lead.anyBits = 0;
  lead.allBits = -1;
}

/** Whether a box outside the rings that were read could be near. */
function isOpen(lead: Lead): bool {
  return lead.covered <= (lead.least + 1) * TICKS_A_STEP;
}

/** Reads each listed lead's rings until they cover its near boxes. Returns the end of the readings. */
function readRings(cells: Cells, axes: i32, openEnd: usize): usize {
  let next = READINGS;
  for (let ring = 0; openEnd > LIST && ring < cells.rings; ring++) {
    const offset = cells.firstRing + usize(ring) * cells.ringBytes;
    let reading = next;
    for (let cursor = LIST; cursor < openEnd; cursor += 4, next += READING_BYTES) {
      const lead = load<Lead>(cursor);
      const block = lead.cell + offset;
      changetype<Reading>(next).lead = lead;
      changetype<Reading>(next).numbers = block + usize(2 * WIDE_LANES * axes);
      changetype<Reading>(next).least = leastByte(
        measureWide(block, changetype<usize>(lead) + WORDS_OFFSET, axes, next - WIDE_LANES),
      );
    }
    for (openEnd = LIST; reading < next; reading += READING_BYTES) {
      const lead = changetype<Reading>(reading).lead;
      lead.least = min(lead.least, changetype<Reading>(reading).least);
      lead.covered = lead.depth + intAt(lead.cell, ring);
      store<Lead>(openEnd, lead);
      openEnd += usize(isOpen(lead)) << 2;
    }
  }
  return next;
}

function sixteenWithin(steps: v128, limit: v128): u64 {
  return u64(u32(i8x16.bitmask(i8x16.le_u(steps, limit))));
}

/** A box's class, or its own number if `labels` is 0. */
function answerOf(box: i32, labels: usize): i32 {
  return labels === 0 ? box : intAt(labels, box);
}

function noteNearBoxes(reading: Reading, labels: usize): void {
  const lead = reading.lead;
  const distances = changetype<usize>(reading) - WIDE_LANES;
  const limit = i8x16.splat(i8(lead.least + 1));
  const near =
    sixteenWithin(v128.load(distances), limit) |
    (sixteenWithin(v128.load(distances, 16), limit) << 16) |
    (sixteenWithin(v128.load(distances, 32), limit) << 32) |
    (sixteenWithin(v128.load(distances, 48), limit) << 48);
  // A ring is in the order of class, so its first and last near boxes speak for all.
  const box = i32(load<u16>(reading.numbers + usize(ctz(near) << 1)));
  const first = answerOf(box, labels);
  const last = answerOf(load<u16>(reading.numbers + usize((63 - clz(near)) << 1)), labels);
  store<i32>(lead.winner, box);
  lead.anyBits |= first | last;
  lead.allBits &= first & last;
  reading.near = near;
  reading.next = lead.nearReadings;
  lead.nearReadings = changetype<usize>(reading);
}

/** Gives each lead a near box as its winner, and lists those for which that proves nothing. Returns the list's end. */
function listDoubtful(readingsEnd: usize, leadsEnd: usize, labels: usize): usize {
  let end = LIST;
  for (let reading = READINGS; reading < readingsEnd; reading += READING_BYTES) {
    store<usize>(end, reading);
    end += usize(changetype<Reading>(reading).least <= changetype<Reading>(reading).lead.least + 1) << 2;
  }
  for (let cursor = LIST; cursor < end; cursor += 4) noteNearBoxes(load<Reading>(cursor), labels);
  end = LIST;
  for (let cursor = LEADS; cursor < leadsEnd; cursor += LEAD_BYTES) {
    const lead = changetype<Lead>(cursor);
    const isAtFrameEnd = lead.least >= FARTHEST_STEP - 3;
    store<Lead>(end, lead);
    end +=
      usize((lead.doubt | (lead.anyBits ^ lead.allBits) | i32(isOpen(lead)) | i32(isAtFrameEnd)) !== 0) << 2;
  }
  return end;
}

/** As `findWinners`, for up to MOST_LOOKUPS rows, which must be points. It may write UNANSWERED. */
export function lookUp(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
  isVote: bool,
): void {
  const cells = changetype<Cells>(member.cells);
  const axes = member.axes;
  project(member, samples, rows, count, QUERIES, POINTS);
  // Spare axes read the next query, so the last one needs a follower.
  v128.store(wordAddress(QUERIES, count * axes), f32x4.splat(0));
  findHomes(cells.splits, QUERIES, count, axes, LIST);
  const openEnd = wordAddress(LIST, count);
  for (let cursor = LIST, lead = LEADS, query = QUERIES; cursor < openEnd; cursor += 4, lead += LEAD_BYTES) {
    const cell = cells.first + load<usize>(cursor) * cells.cellBytes;
    enterCell(changetype<Lead>(lead), query, cell, cell + cells.firstRing);
    changetype<Lead>(lead).winner = winners + (cursor - LIST);
    store<usize>(cursor, lead);
    query = wordAddress(query, axes);
  }
  const readingsEnd = readRings(cells, axes, openEnd);
  const doubtfulEnd = listDoubtful(
    readingsEnd,
    LEADS + usize(count) * LEAD_BYTES,
    isVote ? member.labels : 0,
  );
  if (doubtfulEnd > LIST) settle(member, LIST, doubtfulEnd, totals);
}
