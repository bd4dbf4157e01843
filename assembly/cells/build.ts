import { Boxes } from "../core/boxes";
import { stepsOf, WIDE_LANES } from "../core/bytes";
import { greatestOf, storeLanes } from "../core/lanes";
import { orderedBits } from "../core/median";
import { POINTS } from "../core/queries";
import { sequence } from "../core/samples";
import { Split, splitBoxes } from "../core/splits";
import { floatAt, intAt, mark, release, reserve, setInt } from "../core/workspace";
import { Member } from "../search/member";
import {
  Cells,
  FARTHEST,
  FRAME_BYTES,
  FRAME_SCALE,
  FRAME_SUBSTEPS,
  HEADER_SCALE,
  inFrame,
  LOWER_FACES,
  MOST_AXES,
  MOST_LISTS,
  NO_SUBSTEPS,
  NUMBERS_BYTES,
  UPPER_FACES,
} from "./layout";
import { findBoxesNearCell, newRangeQuery, RangeQuery } from "./range-query";

const BOXES_A_CELL: i32 = 32;
const LEAST_BOXES: i32 = 96;
/** Cells hold box numbers in 16 bits, with one more for no box. */
const MOST_BOXES: i32 = 0xffff;
const LATTICE_LISTS: i32 = 3;
/** A frame is at least this wide, and this share of its coordinates, so that rounding cannot shift it. */
const NARROWEST: f32 = 1e-5;

const FOUR_WORDS: usize = memory.data(32, 16);
/** For each box of a list: its label, and the lane at which its class starts. By that lane: the boxes placed so far. */
const LABELS: usize = memory.data(2 * WIDE_LANES, 16);
const FIRST_LANES: usize = memory.data(2 * WIDE_LANES, 16);
const PLACED: usize = memory.data(WIDE_LANES, 16);

function boundsOf(cells: Cells, box: i32): usize {
  return cells.bounds + usize(box) * cells.boxBytes;
}

/** Spans the listed boxes, as far as they are within reach of the cell. Returns the scale. */
function setFrames(cells: Cells, nearby: RangeQuery, cell: usize, listed: i32, reach: f32): f32 {
  let widest = f32x4.splat(NARROWEST);
  for (let group: usize = 0; group < cells.boxBytes; group += 32) {
    const frame = cell + FRAME_BYTES + 2 * group;
    const faces = nearby.faces + group;
    const lowerFaces = f32x4.shuffle(v128.load(faces), v128.load(faces, 16), 1, 3, 5, 7);
    const upperFaces = f32x4.shuffle(v128.load(faces), v128.load(faces, 16), 0, 2, 4, 6);
    let least = f32x4.splat(f32.MAX_VALUE);
    let greatest = f32x4.neg(least);
    for (let rank = 0; rank < listed; rank++) {
      least = f32x4.pmin(least, v128.load(boundsOf(cells, nearby.boxAt(rank)) + group));
      greatest = f32x4.pmax(greatest, v128.load(boundsOf(cells, nearby.boxAt(rank)) + group, 16));
    }
    least = f32x4.pmax(least, f32x4.sub(lowerFaces, f32x4.splat(reach)));
    greatest = f32x4.pmin(greatest, f32x4.add(upperFaces, f32x4.splat(reach)));
    const centre = f32x4.mul(f32x4.splat(0.5), f32x4.add(least, greatest));
    widest = f32x4.pmax(widest, f32x4.sub(greatest, least));
    widest = f32x4.pmax(widest, f32x4.mul(f32x4.splat(NARROWEST), f32x4.abs(centre)));
    v128.store(frame, centre);
    v128.store(frame, lowerFaces, LOWER_FACES);
    v128.store(frame, upperFaces, UPPER_FACES);
  }
  const width: f32 = 1.1 * f32x4.extract_lane(greatestOf(widest), 0);
  for (let axis = 0; axis < i32(cells.boxBytes >> 3); axis++) {
    const origin = cell + FRAME_BYTES * usize(1 + (axis >> 2)) + usize(4 * (axis & 3));
    store<f32>(origin, load<f32>(origin) - width / 2);
    store<f32>(origin, axis < nearby.member.axes ? f32(1) / width : 0, FRAME_SCALE);
  }
  store<f32>(cell, f32(1) / width, HEADER_SCALE);
  return f32(1) / width;
}

/** Rounded down, with a substep to spare for the rounding of a query's depth. */
function setRadii(cells: Cells, nearby: RangeQuery, cell: usize, scale: f32): void {
  let bits = reinterpret<i32>(min(FARTHEST, nearby.reach));
  for (let list = cells.lists, rank = nearby.count; list > 0; list--) {
    for (; rank > list * WIDE_LANES; rank--) bits = min(bits, nearby.gapBitsAt(rank - 1));
    const radius = reinterpret<f32>(bits);
    setInt(cell, list - 1, radius > 0 ? i32(min<f32>(1, radius * scale) * FRAME_SUBSTEPS) - 1 : NO_SUBSTEPS);
  }
}

function shiftIn(words: v128, steps: v128): v128 {
  return v128.or(i32x4.shr_u(words, 8), i32x4.shl(steps, 24));
}

/** Fills a list's block from its numbers, four boxes and four axes at a time. An unset axis covers the frame. */
function roundList(cells: Cells, cell: usize, block: usize, axes: i32): void {
  const numbers = block + cells.listBytes - NUMBERS_BYTES;
  for (let axis = 0; axis < axes; axis += 4) {
    const frame = cell + FRAME_BYTES + usize(16 * axis);
    const rowsEnd = block + usize(2 * WIDE_LANES * min(axes, axis + 4));
    for (let lane = 0; lane < WIDE_LANES; lane += 4) {
      let lower = i32x4.splat(0);
      let upper = lower;
      for (let at = lane; at < lane + 4; at++) {
        const bounds = boundsOf(cells, load<u16>(numbers + usize(2 * at))) + usize(8 * axis);
        lower = shiftIn(lower, stepsOf(inFrame(frame, v128.load(bounds))));
        upper = shiftIn(upper, stepsOf(f32x4.pmin(f32x4.splat(1), inFrame(frame, v128.load(bounds, 16)))));
      }
      v128.store(FOUR_WORDS, lower);
      v128.store(FOUR_WORDS, upper, 16);
      let row = block + usize(2 * WIDE_LANES * axis + lane);
      for (let word = FOUR_WORDS; row < rowsEnd; row += 2 * WIDE_LANES, word += 4) {
        store<i32>(row, load<i32>(word));
        store<i32>(row, load<i32>(word, 16), WIDE_LANES);
      }
    }
  }
}

/** For each of the first `count` labels, counts the smaller ones. */
function countSmaller(count: i32): void {
  for (let first = 0; first < count; first += 32) {
    const labels = LABELS + usize(2 * first);
    let a = i16x8.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let other = LABELS; other < LABELS + usize(2 * count); other += 2) {
      const label = v128.load16_splat(other);
      a = i16x8.sub(a, i16x8.lt_s(label, v128.load(labels)));
      b = i16x8.sub(b, i16x8.lt_s(label, v128.load(labels, 16)));
      c = i16x8.sub(c, i16x8.lt_s(label, v128.load(labels, 32)));
      d = i16x8.sub(d, i16x8.lt_s(label, v128.load(labels, 48)));
    }
    storeLanes(FIRST_LANES + usize(2 * first), a, b, c, d);
  }
}

/** Writes one list's numbers, from rank `first` on. */
function listByClass(nearby: RangeQuery, first: i32, listed: i32, numbers: usize): void {
  const member = nearby.member;
  const count = min(WIDE_LANES, listed - first);
  for (let at = 0; at < count; at++) {
    store<i16>(LABELS + usize(2 * at), intAt(member.labels, nearby.boxAt(first + at)));
    store<u8>(PLACED + at, 0);
  }
  countSmaller(count);
  for (let at = 0; at < count; at++) {
    const firstLane = usize(load<u16>(FIRST_LANES + usize(2 * at)));
    const placed = usize(load<u8>(PLACED + firstLane));
    store<u8>(PLACED + firstLane, placed + 1);
    store<u16>(numbers + 2 * (firstLane + placed), nearby.boxAt(first + at));
  }
  for (let at = max(0, count); at < WIDE_LANES; at++) store<u16>(numbers + usize(2 * at), member.count);
}

function fillCell(cells: Cells, nearby: RangeQuery, cell: usize): void {
  const member = nearby.member;
  findBoxesNearCell(nearby, cells.lists * WIDE_LANES);
  const listed = min(cells.lists * WIDE_LANES, nearby.count);
  let bits = 0;
  for (let rank = 0; rank < listed; rank++) bits = max(bits, nearby.gapBitsAt(rank));
  const farthest = reinterpret<f32>(bits);
  setRadii(cells, nearby, cell, setFrames(cells, nearby, cell, listed, farthest));
  const end = cell + cells.cellBytes;
  for (
    let block = cell + cells.firstList, rank = 0;
    block < end;
    block += cells.listBytes, rank += WIDE_LANES
  ) {
    listByClass(nearby, rank, listed, block + cells.listBytes - NUMBERS_BYTES);
    roundList(cells, cell, block, member.axes);
  }
  // The next cell is a neighbour, and probably needs about the same reach.
  nearby.reach = max<f32>(1e-4, 1.25 * farthest);
}

function fillBelow(cells: Cells, nearby: RangeQuery, split: Split): void {
  if (split.below === split) {
    fillCell(cells, nearby, cells.first + usize(split.flip) * cells.cellBytes);
    return;
  }
  for (let side = 0; side < 2; side++) {
    const face = nearby.faces + 2 * split.axisOffset + usize(4 * side);
    const former = load<i32>(face);
    store<i32>(face, orderedBits(split.threshold + side));
    fillBelow(cells, nearby, side === 0 ? split.below : split.above);
    store<i32>(face, former);
  }
}

/** After the boxes comes an empty one, which is as far as can be from every query. */
function copyBounds(cells: Cells, boxes: Boxes): void {
  cells.bounds = reserve(f64(boxes.count + 1) * f64(cells.boxBytes));
  // All ones is a NaN.
  memory.fill(cells.bounds, 255, usize(boxes.count + 1) * cells.boxBytes);
  for (let box = 0, at = 0; box <= boxes.count; box++) {
    for (let axis = 0; axis < boxes.axes; axis++, at++) {
      const bound = boundsOf(cells, box) + usize(8 * (axis & ~3) + 4 * (axis & 3));
      store<f32>(bound, box < boxes.count ? floatAt(boxes.lower, at) : Infinity);
      store<f32>(bound, box < boxes.count ? floatAt(boxes.upper, at) : -Infinity, 16);
    }
  }
}

/** With more axes, the nearest box lies farther outside the cell. On a lattice, many boxes are equally far. */
function listsFor(member: Member): i32 {
  const wanted =
    max(max(1, member.axes - 1), 2 * member.axes - 6) + (member.tieExcess > 0 ? LATTICE_LISTS : 0);
  return min(min(MOST_LISTS, member.count / WIDE_LANES + 1), wanted);
}

/** Gives cells to a member that has its tree, unless they could not help it. */
export function addCells(member: Member, boxes: Boxes): void {
  const axes = member.axes;
  if (!member.isUsual || axes > MOST_AXES || member.count < LEAST_BOXES || member.count > MOST_BOXES) return;
  const groups = usize(axes + 3) >> 2;
  const cells = changetype<Cells>(reserve(offsetof<Cells>()));
  cells.splits = splitBoxes(boxes, sequence(boxes.count), boxes.count, BOXES_A_CELL, POINTS);
  cells.lists = listsFor(member);
  cells.firstList = FRAME_BYTES * (1 + groups);
  cells.listBytes = usize(2 * WIDE_LANES * axes) + NUMBERS_BYTES;
  cells.cellBytes = cells.firstList + usize(cells.lists) * cells.listBytes;
  cells.first = reserve(f64(cells.splits.runs) * f64(cells.cellBytes));
  cells.boxBytes = 32 * groups;
  copyBounds(cells, boxes);
  const position = mark();
  fillBelow(cells, newRangeQuery(member), cells.splits.root);
  release(position);
  member.cells = changetype<usize>(cells);
}
