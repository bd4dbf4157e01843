// Answers from cells, one stage at a time for all queries.
//
// Rounding moves a distance by at most one step, and by less unless the query is halfway between steps or
// outside the frame. So the winner is among the boxes within one step of the least rounded distance.
// If there is one, or if only a vote is wanted and they share a class, that is the answer.
// Otherwise they are measured exactly.

import { FARTHEST_STEP, leastByte, measureWide, SLACK, stepsOf, WIDE_LANES, wordsOf } from "../core/bytes";
import { POINTS, project } from "../core/queries";
import { findRuns } from "../core/splits";
import { intAt, wordAddress } from "../core/workspace";
import { Call } from "../search/call";
import { Member } from "../search/member";
import {
  Cells,
  FARTHEST,
  FRAME_BYTES,
  HEADER_SCALE,
  inFrame,
  LOWER_FACES,
  MOST_AXES,
  MOST_LISTS,
  NO_SUBSTEPS,
  SUBSTEPS_A_STEP,
  UPPER_FACES,
} from "./layout";
import { QueryState, SCAN_BYTES, Scan, STATE_BYTES, WORDS_OFFSET } from "./query-state";
import { refine } from "./refine";

export const MOST_LOOKUPS: i32 = 64;

const QUERIES: usize = memory.data(4 * MOST_LOOKUPS * MOST_AXES + 16, 64);
const STATES: usize = memory.data(MOST_LOOKUPS * i32(STATE_BYTES), 64);
const SCANS: usize = memory.data(MOST_LOOKUPS * MOST_LISTS * i32(SCAN_BYTES), 64) + WIDE_LANES;
/** Holds in turn the queries' cells, the queries that need another list, the near scans and the ambiguous queries. */
const WORKLIST: usize = memory.data(4 * MOST_LOOKUPS * MOST_LISTS + 4, 64);

/** From the depths on four axes, any of which is negative if the query has an unset axis. */
function substepsOf(depths: v128, cell: usize): i32 {
  const two = i32x4.min_s(depths, i32x4.shuffle(depths, depths, 2, 3, 0, 1));
  const depth = i32x4.min_s(two, i32x4.shuffle(two, two, 1, 0, 3, 2));
  const share = f32x4.pmin(f32x4.splat(1), f32x4.mul(depth, v128.load32_splat(cell, HEADER_SCALE)));
  // Adding 2^11 leaves a float whose last bit is worth a substep.
  const substeps = i32x4.extract_lane(f32x4.add(share, f32x4.splat(2048)), 0) & 8191;
  return substeps + ((i32x4.extract_lane(depth, 0) >> 31) & NO_SUBSTEPS);
}

function enterCell(state: QueryState, query: usize, cell: usize, framesEnd: usize): void {
  let depths = f32x4.splat(FARTHEST);
  let isClean = i32x4.splat(-1);
  let offset: usize = 0;
  let frame = cell + FRAME_BYTES;
  do {
    const point = v128.load(query + offset);
    const share = inFrame(frame, point);
    const steps = stepsOf(share);
    v128.store(changetype<usize>(state) + offset, wordsOf(steps), WORDS_OFFSET);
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
  state.query = query;
  state.cell = cell;
  state.depth = substepsOf(depths, cell);
  state.isInexact = i32x4.bitmask(isClean) ^ 15;
  state.least = FARTHEST_STEP - 2;
  state.nearScans = 0;
  state.anyBits = 0;
  state.allBits = -1;
}

/** Whether a box outside the lists that were read could be near. */
function isOpen(state: QueryState): bool {
  return state.covered <= (state.least + 1) * SUBSTEPS_A_STEP;
}

/** Reads each listed query's lists until they cover its near boxes. Returns the end of the scans. */
function readLists(cells: Cells, axes: i32, openEnd: usize): usize {
  let next = SCANS;
  for (let list = 0; openEnd > WORKLIST && list < cells.lists; list++) {
    const offset = cells.firstList + usize(list) * cells.listBytes;
    let scan = next;
    for (let cursor = WORKLIST; cursor < openEnd; cursor += 4, next += SCAN_BYTES) {
      const state = load<QueryState>(cursor);
      const block = state.cell + offset;
      changetype<Scan>(next).state = state;
      changetype<Scan>(next).numbers = block + usize(2 * WIDE_LANES * axes);
      changetype<Scan>(next).least = leastByte(
        measureWide(block, changetype<usize>(state) + WORDS_OFFSET, axes, next - WIDE_LANES),
      );
    }
    for (openEnd = WORKLIST; scan < next; scan += SCAN_BYTES) {
      const state = changetype<Scan>(scan).state;
      state.least = min(state.least, changetype<Scan>(scan).least);
      state.covered = state.depth + intAt(state.cell, list);
      store<QueryState>(openEnd, state);
      openEnd += usize(isOpen(state)) << 2;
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

function noteNearBoxes(scan: Scan, labels: usize): void {
  const state = scan.state;
  const distances = changetype<usize>(scan) - WIDE_LANES;
  const limit = i8x16.splat(i8(state.least + 1));
  const near =
    sixteenWithin(v128.load(distances), limit) |
    (sixteenWithin(v128.load(distances, 16), limit) << 16) |
    (sixteenWithin(v128.load(distances, 32), limit) << 32) |
    (sixteenWithin(v128.load(distances, 48), limit) << 48);
  // A list is in the order of class, so its first and last near boxes speak for all.
  const box = i32(load<u16>(scan.numbers + usize(ctz(near) << 1)));
  const first = answerOf(box, labels);
  const last = answerOf(load<u16>(scan.numbers + usize((63 - clz(near)) << 1)), labels);
  store<i32>(state.winner, box);
  state.anyBits |= first | last;
  state.allBits &= first & last;
  scan.near = near;
  scan.next = state.nearScans;
  state.nearScans = changetype<usize>(scan);
}

/** Gives each query a near box as its winner, and lists those for which that proves nothing. Returns the list's end. */
function listAmbiguous(scansEnd: usize, statesEnd: usize, labels: usize): usize {
  let end = WORKLIST;
  for (let scan = SCANS; scan < scansEnd; scan += SCAN_BYTES) {
    store<usize>(end, scan);
    end += usize(changetype<Scan>(scan).least <= changetype<Scan>(scan).state.least + 1) << 2;
  }
  for (let cursor = WORKLIST; cursor < end; cursor += 4) noteNearBoxes(load<Scan>(cursor), labels);
  end = WORKLIST;
  for (let cursor = STATES; cursor < statesEnd; cursor += STATE_BYTES) {
    const state = changetype<QueryState>(cursor);
    const isAtFrameEnd = state.least >= FARTHEST_STEP - 3;
    store<QueryState>(end, state);
    end +=
      usize(
        (state.isInexact | (state.anyBits ^ state.allBits) | i32(isOpen(state)) | i32(isAtFrameEnd)) !== 0,
      ) << 2;
  }
  return end;
}

/** As `findWinners`, for up to MOST_LOOKUPS rows, which must be points. It may write UNANSWERED. */
export function lookUp(call: Call, member: Member, rows: usize, count: i32, winners: usize): void {
  const cells = changetype<Cells>(member.cells);
  const axes = member.axes;
  project(member, call.samples, rows, count, QUERIES, POINTS);
  // Spare axes read the next query, so the last one needs a follower.
  v128.store(wordAddress(QUERIES, count * axes), f32x4.splat(0));
  findRuns(cells.splits, QUERIES, count, axes, WORKLIST);
  const openEnd = wordAddress(WORKLIST, count);
  for (
    let cursor = WORKLIST, state = STATES, query = QUERIES;
    cursor < openEnd;
    cursor += 4, state += STATE_BYTES
  ) {
    const cell = cells.first + load<usize>(cursor) * cells.cellBytes;
    enterCell(changetype<QueryState>(state), query, cell, cell + cells.firstList);
    changetype<QueryState>(state).winner = winners + (cursor - WORKLIST);
    store<usize>(cursor, state);
    query = wordAddress(query, axes);
  }
  const scansEnd = readLists(cells, axes, openEnd);
  const ambiguousEnd = listAmbiguous(
    scansEnd,
    STATES + usize(count) * STATE_BYTES,
    call.isVote ? member.labels : 0,
  );
  if (ambiguousEnd > WORKLIST) refine(member, WORKLIST, ambiguousEnd, call.classTotals);
}
