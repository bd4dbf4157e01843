// Sums the values of boosted boxes for one row, following the cuts of 16 rounds at once.
//
// Rounds go in groups of 16, as high as their largest. For each cut a group has 16 axes, 16 parents and 16 edges.
// A round without that cut has the edge 255, which no step exceeds.

import { intAt, mark, release, reserve, reserveZeros, setInt } from "../core/workspace";
import { Rounds } from "./layout";

/** An axis is one byte here. */
export const MOST_LANE_AXES = 256;
const CUT_BYTES: usize = 48;

const ROW: usize = memory.data(MOST_LANE_AXES, 64);

/** Box numbers only rise, so the larger one is the later. */
export function afterCut(boxes: v128, steps: v128, parent: v128, edge: v128, box: v128): v128 {
  return i8x16.max_u(boxes, v128.andnot(v128.and(i8x16.eq(boxes, parent), box), i8x16.le_u(steps, edge)));
}

export function indexForLanes(rounds: Rounds): void {
  const starts = rounds.starts;
  const groups = (rounds.count + 15) >> 4;
  const heights = reserveZeros(groups);
  let cuts = 0;
  for (let round = 0; round < rounds.count; round++) {
    const own = intAt(starts, round + 1) - intAt(starts, round) - 1;
    cuts += max(0, own - intAt(heights, round >> 4));
    setInt(heights, round >> 4, max(own, intAt(heights, round >> 4)));
  }
  let group = reserve(f64(cuts) * f64(CUT_BYTES));
  memory.fill(group, 255, usize(cuts) * CUT_BYTES);
  rounds.heights = heights;
  rounds.lanes = group;
  for (let round = 0; round < rounds.count; round++) {
    let lane = group + (round & 15);
    for (let box = intAt(starts, round) + 1; box < intAt(starts, round + 1); box++, lane += CUT_BYTES) {
      store<u8>(lane, intAt(rounds.axes, box));
      store<u8>(lane, load<u8>(rounds.parents + box), 16);
      store<u8>(lane, load<u8>(rounds.edges + box), 32);
    }
    if ((round & 15) === 15) group += usize(intAt(heights, round >> 4)) * CUT_BYTES;
  }
}

function boxesOfGroup(cut: usize, end: usize, axisCount: i32): v128 {
  const one = i8x16.splat(1);
  const sixteen = i8x16.splat(16);
  const firstSteps = v128.load(ROW);
  let box = i8x16.splat(0);
  let boxes = box;
  for (; cut < end; cut += CUT_BYTES) {
    let axes = v128.load(cut);
    let steps = i8x16.swizzle(firstSteps, axes);
    for (let axis = 16; axis < axisCount; axis += 16) {
      axes = i8x16.sub(axes, sixteen);
      steps = v128.or(steps, i8x16.swizzle(v128.load(ROW + axis), axes));
    }
    box = i8x16.add(box, one);
    boxes = afterCut(boxes, steps, v128.load(cut, 16), v128.load(cut, 32), box);
  }
  return boxes;
}

/** Writes the row's sum for each output. It may write up to seven more words after them. */
export function sumByLanes(rounds: Rounds, steps: usize, stride: i32, sums: usize): void {
  const position = mark();
  const count = rounds.count;
  const outputs = rounds.outputs;
  const starts = rounds.starts;
  const found = reserve(count + 16);
  for (let axis = 0; axis < rounds.axisCount; axis++, steps += stride) store<u8>(ROW + axis, load<u8>(steps));
  for (let round = 0, cut = rounds.lanes; round < count; round += 16) {
    const end = cut + usize(intAt(rounds.heights, round >> 4)) * CUT_BYTES;
    v128.store(found + round, boxesOfGroup(cut, end, rounds.axisCount));
    cut = end;
  }
  for (let output = 0; output < outputs; output += 8, sums += 32) {
    const values = rounds.values + output;
    let low = i32x4.splat(0);
    let high = low;
    for (let round = 0; round < count; round++) {
      const eight = v128.load8x8_s(values + (intAt(starts, round) + load<u8>(found + round)) * outputs);
      low = i32x4.add(low, i32x4.extend_low_i16x8_s(eight));
      high = i32x4.add(high, i32x4.extend_high_i16x8_s(eight));
    }
    v128.store(sums, low);
    v128.store(sums, high, 16);
  }
  release(position);
}
