import { Boxes } from "../../boxes";
import { greatestOf, storeLanes } from "../../lanes";
import { sequence } from "../../samples";
import { floatAt, intAt, mark, release, reserve, setInt } from "../../workspace";
import { stepsOf, WIDE_LANES } from "../grid";
import { orderedBits } from "../median";
import { Member } from "../member";
import { POINTS } from "../queries";
import { Split, splitBoxes } from "../splits";
import {
  Cells,
  FARTHEST,
  FRAME_BYTES,
  FRAME_SCALE,
  FRAME_TICKS,
  HEADER_SCALE,
  inFrame,
  LOWER_FACES,
  MOST_AXES,
  MOST_RINGS,
  NO_TICKS,
  NUMBERS_BYTES,
  UPPER_FACES,
} from "./layout";
import { newSurvey, Survey, surveyCell } from "./survey";

const BOXES_A_CELL: i32 = 32;
const LEAST_BOXES: i32 = 96;
const LATTICE_RINGS: i32 = 3;
/** A frame is at least this wide, and this share of its coordinates, so that rounding cannot shift it. */
const NARROWEST: f32 = 1e-5;

const FOUR_WORDS: usize = memory.data(32, 16);
/** For each box of a ring: its label, and the lane at which its class starts. By that lane: the boxes placed so far. */
const LABELS: usize = memory.data(2 * WIDE_LANES, 16);
const FIRST_LANES: usize = memory.data(2 * WIDE_LANES, 16);
const PLACED: usize = memory.data(WIDE_LANES, 16);

function boundsOf(cells: Cells, box: i32): usize {
  return cells.bounds + usize(box) * cells.boxBytes;
}

/** Spans the listed boxes, as far as they are within reach of the cell. Returns the scale. */
function setFrames(cells: Cells, survey: Survey, cell: usize, listed: i32, reach: f32): f32 {
  let widest = f32x4.splat(NARROWEST);
  for (let group: usize = 0; group < cells.boxBytes; group += 32) {
    const frame = cell + FRAME_BYTES + 2 * group;
    const faces = survey.faces + group;
    const lowerFaces = f32x4.shuffle(v128.load(faces), v128.load(faces, 16), 1, 3, 5, 7);
    const upperFaces = f32x4.shuffle(v128.load(faces), v128.load(faces, 16), 0, 2, 4, 6);
    let least = f32x4.splat(f32.MAX_VALUE);
    let greatest = f32x4.neg(least);
    for (let rank = 0; rank < listed; rank++) {
      least = f32x4.pmin(least, v128.load(boundsOf(cells, survey.boxAt(rank)) + group));
      greatest = f32x4.pmax(greatest, v128.load(boundsOf(cells, survey.boxAt(rank)) + group, 16));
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
    store<f32>(origin, axis < survey.member.axes ? f32(1) / width : 0, FRAME_SCALE);
  }
  store<f32>(cell, f32(1) / width, HEADER_SCALE);
  return f32(1) / width;
}

/** Rounded down, with a tick to spare for the rounding of a query's depth. */
function setRadii(cells: Cells, survey: Survey, cell: usize, scale: f32): void {
  let bits = reinterpret<i32>(min(FARTHEST, survey.reach));
  for (let ring = cells.rings, rank = survey.count; ring > 0; ring--) {
    for (; rank > ring * WIDE_LANES; rank--) bits = min(bits, survey.gapBitsAt(rank - 1));
    const radius = reinterpret<f32>(bits);
    setInt(cell, ring - 1, radius > 0 ? i32(min<f32>(1, radius * scale) * FRAME_TICKS) - 1 : NO_TICKS);
  }
}

function shiftIn(words: v128, steps: v128): v128 {
  return v128.or(i32x4.shr_u(words, 8), i32x4.shl(steps, 24));
}

/** Fills a ring's block from its numbers, four boxes and four axes at a time. An unset axis covers the frame. */
function roundRing(cells: Cells, cell: usize, block: usize, axes: i32): void {
  const numbers = block + cells.ringBytes - NUMBERS_BYTES;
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

/** Writes one ring's numbers, from rank `first` on. */
function listByClass(survey: Survey, first: i32, listed: i32, numbers: usize): void {
  const member = survey.member;
  const count = min(WIDE_LANES, listed - first);
  for (let at = 0; at < count; at++) {
    store<i16>(LABELS + usize(2 * at), intAt(member.labels, survey.boxAt(first + at)));
    store<u8>(PLACED + at, 0);
  }
  countSmaller(count);
  for (let at = 0; at < count; at++) {
    const firstLane = usize(load<u16>(FIRST_LANES + usize(2 * at)));
    const placed = usize(load<u8>(PLACED + firstLane));
    store<u8>(PLACED + firstLane, placed + 1);
    store<u16>(numbers + 2 * (firstLane + placed), survey.boxAt(first + at));
  }
  for (let at = max(0, count); at < WIDE_LANES; at++) store<u16>(numbers + usize(2 * at), member.count);
}

function fillCell(cells: Cells, survey: Survey, cell: usize): void {
  const member = survey.member;
  surveyCell(survey, cells.rings * WIDE_LANES);
  const listed = min(cells.rings * WIDE_LANES, survey.count);
  let bits = 0;
  for (let rank = 0; rank < listed; rank++) bits = max(bits, survey.gapBitsAt(rank));
  const farthest = reinterpret<f32>(bits);
  setRadii(cells, survey, cell, setFrames(cells, survey, cell, listed, farthest));
  const end = cell + cells.cellBytes;
  for (
    let block = cell + cells.firstRing, rank = 0;
    block < end;
    block += cells.ringBytes, rank += WIDE_LANES
  ) {
    listByClass(survey, rank, listed, block + cells.ringBytes - NUMBERS_BYTES);
    roundRing(cells, cell, block, member.axes);
  }
  // The next cell is a neighbour, and probably needs about the same reach.
  survey.reach = max<f32>(1e-4, 1.25 * farthest);
}

function fillBelow(cells: Cells, survey: Survey, split: Split): void {
  if (split.below === split) {
    fillCell(cells, survey, cells.first + usize(split.flip) * cells.cellBytes);
    return;
  }
  for (let side = 0; side < 2; side++) {
    const face = survey.faces + 2 * split.axisOffset + usize(4 * side);
    const former = load<i32>(face);
    store<i32>(face, orderedBits(split.threshold + side));
    fillBelow(cells, survey, side === 0 ? split.below : split.above);
    store<i32>(face, former);
  }
}

/** After the boxes comes an empty one, which is as far as can be from every query. */
function copyBounds(cells: Cells, boxes: Boxes): void {
  cells.bounds = reserve(f64(boxes.count + 1) * f64(cells.boxBytes));
  // All ones is a NaN.
  memory.fill(cells.bounds, 255, usize(boxes.count + 1) * cells.boxBytes);
  for (let box = 0, cell = 0; box <= boxes.count; box++) {
    for (let axis = 0; axis < boxes.axes; axis++, cell++) {
      const bound = boundsOf(cells, box) + usize(8 * (axis & ~3) + 4 * (axis & 3));
      store<f32>(bound, box < boxes.count ? floatAt(boxes.lower, cell) : Infinity);
      store<f32>(bound, box < boxes.count ? floatAt(boxes.upper, cell) : -Infinity, 16);
    }
  }
}

/** With more axes, the nearest box lies farther outside the cell. On a lattice, many boxes are equally far. */
function ringsFor(member: Member): i32 {
  const wanted =
    max(max(1, member.axes - 1), 2 * member.axes - 6) + (member.tieExcess > 0 ? LATTICE_RINGS : 0);
  return min(min(MOST_RINGS, member.count / WIDE_LANES + 1), wanted);
}

/** For a member with unit γ and its tree. */
export function addCells(member: Member, boxes: Boxes): void {
  const axes = member.axes;
  if (axes > MOST_AXES || member.count < LEAST_BOXES) return;
  const groups = usize(axes + 3) >> 2;
  const cells = changetype<Cells>(reserve(offsetof<Cells>()));
  cells.splits = splitBoxes(boxes, sequence(boxes.count), boxes.count, BOXES_A_CELL, POINTS);
  cells.rings = ringsFor(member);
  cells.firstRing = FRAME_BYTES * (1 + groups);
  cells.ringBytes = usize(2 * WIDE_LANES * axes) + NUMBERS_BYTES;
  cells.cellBytes = cells.firstRing + usize(cells.rings) * cells.ringBytes;
  cells.first = reserve(f64(cells.splits.runs) * f64(cells.cellBytes));
  cells.boxBytes = 32 * groups;
  copyBounds(cells, boxes);
  const position = mark();
  fillBelow(cells, newSurvey(member), cells.splits.root);
  release(position);
  member.cells = changetype<usize>(cells);
}
