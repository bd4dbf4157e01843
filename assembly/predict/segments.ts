// On one axis the winner changes only at a bound, or about halfway between two. So the tree is asked once
// at and beside each bound, and its answers are kept as segments of the line, in which a query is looked up.
// Where rounding could decide, as close to halfway or far from every box, a segment holds UNANSWERED.

import { Boxes } from "../boxes";
import { LANES, lanesWithin } from "../lanes";
import { describeSamples, Samples, sequence } from "../samples";
import {
  fillWords,
  floatAt,
  intAt,
  mark,
  release,
  reserve,
  reserveWords,
  reserveZeros,
  setFloat,
  setInt,
  wordAddress,
} from "../workspace";
import { orderedBits, sortDistinct } from "./median";
import { Member, UNANSWERED } from "./member";
import { POINTS, project } from "./queries";
import { winnersFromTree } from "./tree-winners";

/** Distances that differ by more than one part in this many still differ when rounded. */
const TOLD_APART: f32 = f32(1 << 20);

/** A query's segment is the number of cuts that it has reached. An unset query reaches none. */
@unmanaged
class Segments {
  /** Ascending, in blocks of 16. The last block ends in Infinity. */
  cuts: usize;
  count: i32;
  /** Only on the lowest level. */
  winners: usize;
  /** The level whose cuts are the last of each block, or 0. */
  above: usize;
}

function newSegments(capacity: i32): Segments {
  const segments = changetype<Segments>(reserveZeros(offsetof<Segments>() >> 2));
  segments.cuts = reserveWords(capacity + LANES);
  return segments;
}

function addLevels(segments: Segments): void {
  for (let lane = 0; lane < LANES; lane++) setFloat(segments.cuts, segments.count + lane, Infinity);
  if (segments.count < LANES) return;
  const above = newSegments(segments.count / LANES);
  for (let last = LANES - 1; last < segments.count; last += LANES)
    setFloat(above.cuts, above.count++, floatAt(segments.cuts, last));
  segments.above = changetype<usize>(above);
  addLevels(above);
}

function startSegment(segments: Segments, from: f32, winner: i32): void {
  if (winner === intAt(segments.winners, segments.count)) return;
  setFloat(segments.cuts, segments.count++, from);
  setInt(segments.winners, segments.count, winner);
}

/** The next float. Adding 0 turns −0 into 0, which is no greater. */
function justAbove(value: f32): f32 {
  return reinterpret<f32>(orderedBits(orderedBits(reinterpret<i32>(value + 0)) + 1));
}

/** How far into the gap `ahead` of a bound its boxes surely stay nearer than all others, and unsaturated. */
function reachInto(ahead: f32, behind: f32): f32 {
  return min<f32>(0.5, min<f32>(0.499 * ahead, TOLD_APART * behind));
}

/** The member's winners just below, at and just above each bound, and then for an unset query. */
function probe(member: Member, bounds: usize, count: i32, classes: i32): usize {
  const rows = 3 * count + 1;
  const points = reserveWords(rows);
  for (let at = 0; at < count; at++) {
    setFloat(points, 3 * at, -justAbove(-floatAt(bounds, at)));
    setFloat(points, 3 * at + 1, floatAt(bounds, at));
    setFloat(points, 3 * at + 2, justAbove(floatAt(bounds, at)));
  }
  setFloat(points, 3 * count, NaN);
  // This copy reads the first column as it is.
  const plain = changetype<Member>(reserve(offsetof<Member>()));
  memory.copy(changetype<usize>(plain), changetype<usize>(member), offsetof<Member>());
  plain.features = reserveZeros(1);
  plain.codeCounts = plain.features;
  const winners = reserveWords(rows);
  winnersFromTree(
    plain,
    describeSamples(rows, points, points),
    sequence(rows),
    rows,
    reserveZeros(classes),
    winners,
  );
  return winners;
}

/** For a member with one axis, the count rule and its tree. */
export function addSegments(member: Member, boxes: Boxes, classes: i32): void {
  const capacity = 8 * boxes.count + 1;
  const segments = newSegments(capacity);
  segments.winners = reserveWords(capacity + 1);
  const position = mark();
  const bounds = reserveWords(boxes.count, 2);
  memory.copy(bounds, boxes.lower, usize(boxes.count) << 2);
  memory.copy(wordAddress(bounds, boxes.count), boxes.upper, usize(boxes.count) << 2);
  const count = sortDistinct(bounds, 2 * boxes.count);
  const probed = probe(member, bounds, count, classes);
  setInt(segments.winners, 0, intAt(probed, 3 * count));
  startSegment(segments, -Infinity, UNANSWERED);
  for (let at = 0; at < count; at++) {
    const bound = floatAt(bounds, at);
    const gapBelow = at > 0 ? bound - floatAt(bounds, at - 1) : Infinity;
    const gapAbove = at + 1 < count ? floatAt(bounds, at + 1) - bound : Infinity;
    const winnerAbove = intAt(probed, 3 * at + 2);
    startSegment(
      segments,
      min(bound, justAbove(bound - reachInto(gapBelow, gapAbove))),
      intAt(probed, 3 * at),
    );
    startSegment(segments, bound, intAt(probed, 3 * at + 1));
    startSegment(segments, justAbove(bound), winnerAbove);
    // A winner that spans the gap holds all of it.
    if (floatAt(boxes.lower, winnerAbove) > bound || floatAt(boxes.upper, winnerAbove) <= bound)
      startSegment(segments, max(justAbove(bound), bound + reachInto(gapAbove, gapBelow)), UNANSWERED);
  }
  release(position);
  addLevels(segments);
  member.segments = changetype<usize>(segments);
}

function findSegments(segments: Segments, queries: usize, count: i32, found: usize): void {
  if (segments.above === 0) fillWords(found, count, 0);
  else findSegments(changetype<Segments>(segments.above), queries, count, found);
  const cuts = segments.cuts;
  for (let offset: usize = 0; offset < usize(count) << 2; offset += 4) {
    const first = load<i32>(found + offset) * LANES;
    const reached = lanesWithin(wordAddress(cuts, first), v128.load32_splat(queries + offset));
    store<i32>(found + offset, first + popcnt(reached));
  }
}

/** As `findWinners`, for points. It may write UNANSWERED. */
export function lookUpSegments(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  winners: usize,
): void {
  const segments = changetype<Segments>(member.segments);
  const position = mark();
  const queries = reserveWords(count);
  project(member, samples, rows, count, queries, POINTS);
  findSegments(segments, queries, count, winners);
  for (let at = 0, table = segments.winners; at < count; at++)
    setInt(winners, at, intAt(table, intAt(winners, at)));
  release(position);
}
