// Answers from cells, one stage at a time for all queries.
//
// Rounding moves a distance by at most one step, and by less unless the query is halfway between steps or
// outside the frame. So a box that is alone within one step of the least rounded distance has won.
// Otherwise those boxes are measured exactly, which proves the answer or leaves it to the tree.

import { greatestOf, SATURATED } from "../../lanes";
import { Samples } from "../../samples";
import { intAt, wordAddress } from "../../workspace";
import { FARTHEST_STEP, leastByte, measureWide, SLACK, stepsOf, WIDE_LANES, wordsOf } from "../grid";
import { BY_COUNT, Member } from "../member";
import { POINTS, project } from "../queries";
import { findHomes } from "../splits";
import { winnerByCount } from "../ties";
import {
  Cells,
  FARTHEST,
  FRAME_BYTES,
  FRAME_TICKS,
  HEADER_SCALE,
  inFrame,
  LOWER_FACES,
  MOST_AXES,
  MOST_RINGS,
  NO_TICKS,
  NUMBERS_BYTES,
  TICKS_A_STEP,
  UPPER_FACES,
} from "./layout";

export const UNANSWERED: i32 = -1;
export const MOST_LOOKUPS: i32 = 128;
const BYTES_FETCHED_A_ROW: usize = 4096;

/** What is known of one query. After the fields come its words, then a u64 of near lanes for each ring. */
@unmanaged
class Lead {
  query: usize;
  winner: usize;
  cell: usize;
  /** The distance to the cell's nearest face, in ticks. */
  depth: i32;
  /** Not 0 if rounding may have moved a distance by a whole step. */
  doubt: i32;
  ringsRead: i32;
  /** In steps. The near boxes are those within one step of it. */
  least: i32;
  nearCount: i32;
}

const WORDS: usize = 32;
const NEAR_LANES: usize = WORDS + 4 * MOST_AXES;
const LEAD_BYTES: usize = NEAR_LANES + 8 * MOST_RINGS;

const QUERIES: usize = memory.data(4 * MOST_LOOKUPS * MOST_AXES + 16, 64);
const LEADS: usize = memory.data(MOST_LOOKUPS * i32(LEAD_BYTES), 64);
/** The queries' cells at first, then the leads that need another ring. */
const OPEN: usize = memory.data(4 * MOST_LOOKUPS, 64);
const DOUBTFUL: usize = memory.data(4 * MOST_LOOKUPS + 4, 64);
const DISTANCES: usize = memory.data(WIDE_LANES, 64);
const TIED: usize = memory.data(4 * MOST_RINGS * WIDE_LANES + 4, 64);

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
    v128.store(changetype<usize>(lead) + offset, wordsOf(steps), WORDS);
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
  // As if two boxes were near the end of the frame, so that no answer from there passes unmeasured.
  lead.least = FARTHEST_STEP - 2;
  lead.nearCount = 2;
}

function sixteenWithin(steps: v128, limit: v128): u64 {
  return u64(u32(i8x16.bitmask(i8x16.le_u(steps, limit))));
}

function readRing(lead: Lead, ring: i32, block: usize, axes: i32): void {
  const former = lead.least;
  const least = min(former, leastByte(measureWide(block, changetype<usize>(lead) + WORDS, axes, DISTANCES)));
  const limit = i8x16.splat(i8(least + 1));
  const near =
    sixteenWithin(v128.load(DISTANCES), limit) |
    (sixteenWithin(v128.load(DISTANCES, 16), limit) << 16) |
    (sixteenWithin(v128.load(DISTANCES, 32), limit) << 32) |
    (sixteenWithin(v128.load(DISTANCES, 48), limit) << 48);
  store<u64>(changetype<usize>(lead) + usize(ring << 3), near, NEAR_LANES);
  const box = load<u16>(block + usize(2 * WIDE_LANES * axes) + usize((ctz(near) & 63) << 1));
  store<i32>(lead.winner, select<i32>(box, load<i32>(lead.winner), near !== 0));
  lead.nearCount = i32(popcnt(near)) + (lead.nearCount & -i32(former <= least + 1));
  lead.least = least;
  lead.ringsRead = ring + 1;
}

/** No box outside the rings that were read is nearer than this many ticks. */
function coveredTicks(lead: Lead): i32 {
  return lead.depth + intAt(lead.cell, lead.ringsRead - 1);
}

/** Reads each open lead's rings until they cover its near boxes. Returns the end of the doubtful leads. */
function readRings(cells: Cells, axes: i32, openEnd: usize): usize {
  let doubtful = DOUBTFUL;
  for (let ring = 0; openEnd > OPEN; ring++) {
    const offset = cells.firstRing + usize(ring) * cells.ringBytes;
    const hasMore = i32(ring + 1 < cells.rings);
    let kept = OPEN;
    for (let cursor = OPEN; cursor < openEnd; cursor += 4) {
      const lead = load<Lead>(cursor);
      readRing(lead, ring, lead.cell + offset, axes);
      const isOpen = i32(coveredTicks(lead) <= (lead.least + 1) * TICKS_A_STEP);
      const goesOn = isOpen & hasMore;
      const isDoubtful = i32((lead.doubt | (lead.nearCount ^ 1) | isOpen) !== 0);
      store<Lead>(kept, lead);
      kept += usize(goesOn) << 2;
      store<Lead>(doubtful, lead);
      doubtful += usize(isDoubtful & ~goesOn) << 2;
    }
    openEnd = kept;
  }
  return doubtful;
}

/** The bits of the distance. */
function distanceTo(bounds: usize, boxBytes: usize, query: usize): i32 {
  let most = f32x4.splat(0);
  const end = bounds + boxBytes;
  do {
    const point = v128.load(query);
    most = f32x4.pmax(
      most,
      f32x4.pmax(f32x4.sub(v128.load(bounds), point), f32x4.sub(point, v128.load(bounds, 16))),
    );
    bounds += 32;
    query += 16;
  } while (bounds < end);
  return i32x4.extract_lane(greatestOf(most), 0);
}

function measuredWinner(member: Member, cells: Cells, lead: Lead, totals: usize): i32 {
  const bounds = cells.bounds;
  const boxBytes = cells.boxBytes;
  let least = SATURATED;
  let tiedBytes: usize = 0;
  let numbers = lead.cell + cells.firstRing - NUMBERS_BYTES;
  for (let ring = 0; ring < lead.ringsRead; ring++) {
    numbers += cells.ringBytes;
    let near = load<u64>(changetype<usize>(lead) + usize(ring << 3), NEAR_LANES);
    for (; near !== 0; near &= near - 1) {
      const box = usize(load<u16>(numbers + usize(ctz(near) << 1)));
      const distance = distanceTo(bounds + box * boxBytes, boxBytes, lead.query);
      tiedBytes &= -usize(distance >= least);
      store<usize>(tiedBytes, box, TIED);
      tiedBytes += usize(distance <= least) << 2;
      least = min(least, distance);
    }
  }
  const ticks = reinterpret<f32>(least) * load<f32>(lead.cell, HEADER_SCALE) * FRAME_TICKS;
  const othersFrom = min(coveredTicks(lead), (lead.least + 1) * TICKS_A_STEP);
  if (!(ticks + SLACK * f32(TICKS_A_STEP) < f32(othersFrom))) return UNANSWERED;
  if (tiedBytes === 4) return load<i32>(TIED);
  if (member.tieRule !== BY_COUNT) return UNANSWERED;
  return winnerByCount(member, TIED, i32(tiedBytes >> 2), least === 0, totals);
}

/** Writes the winning box, or UNANSWERED, for up to MOST_LOOKUPS rows. They must be points. */
export function lookUp(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  totals: usize,
  winners: usize,
): void {
  const cells = changetype<Cells>(member.cells);
  const axes = member.axes;
  project(member, samples, rows, count, QUERIES, POINTS);
  // Spare axes read the next query, so the last one needs a follower.
  v128.store(wordAddress(QUERIES, count * axes), f32x4.splat(0));
  findHomes(cells.splits, QUERIES, count, axes, OPEN);
  const openEnd = wordAddress(OPEN, count);
  for (let cursor = OPEN, lead = LEADS, query = QUERIES; cursor < openEnd; cursor += 4, lead += LEAD_BYTES) {
    const cell = cells.first + load<usize>(cursor) * cells.cellBytes;
    enterCell(changetype<Lead>(lead), query, cell, cell + cells.firstRing);
    changetype<Lead>(lead).winner = winners + (cursor - OPEN);
    store<usize>(cursor, lead);
    query = wordAddress(query, axes);
  }
  for (let cursor = DOUBTFUL, end = readRings(cells, axes, openEnd); cursor < end; cursor += 4) {
    const lead = load<Lead>(cursor);
    store<i32>(lead.winner, measuredWinner(member, cells, lead, totals));
  }
}

/** Reading the cells in order costs far less than missing the cache on each in turn. */
export function fetchCells(member: Member, rows: i32): void {
  const cells = changetype<Cells>(member.cells);
  const end = cells.bounds + usize(member.count) * cells.boxBytes;
  if (usize(rows) * BYTES_FETCHED_A_ROW < end - cells.first) return;
  let sum = 0;
  for (let line = cells.first; line < end; line += 64) sum += load<i32>(line);
  store<i32>(DISTANCES, sum);
}
