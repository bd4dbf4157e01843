import { laneAddress, UPPER } from "./lanes";
import { floatAt, wordAddress } from "./workspace";

/** All about a list of boxes but their bounds. */
@unmanaged
export class BoxMetadata {
  count: i32;
  axes: i32;
  /** Whether membership is Simpson's. */
  isSimpson: bool;
  tieRule: i32;
  /** The column of the samples that each axis reads. */
  features: usize;
  gamma: usize;
  /** For each axis, the length of its table in `codes`: 0 unless the column holds categories. */
  codeCounts: usize;
  codes: usize;
  labels: usize;
  counts: usize;
}

/** A list of boxes as the host writes it, one word for each field in order. V and W are flat f32 arrays, box by box. */
@unmanaged
export class Boxes extends BoxMetadata {
  lower: usize;
  upper: usize;
}

export function copyToLane(boxes: Boxes, box: i32, block: usize, lane: i32): void {
  for (let axis = 0, axes = boxes.axes, cell = box * axes; axis < axes; axis++, cell++) {
    const bounds = laneAddress(block, axis, lane);
    store<f32>(bounds, floatAt(boxes.lower, cell));
    store<f32>(bounds, floatAt(boxes.upper, cell), UPPER);
  }
}

function widenSteps(steps: usize, count: i32, floats: usize): void {
  const step = f32x4.splat(1.0 / 256);
  const end = steps + count;
  for (; steps + 4 <= end; steps += 4, floats += 16) {
    const four = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(steps)));
    v128.store(floats, f32x4.mul(f32x4.convert_i32x4_s(four), step));
  }
  for (; steps < end; steps++, floats += 4) store<f32>(floats, f32(i32(load<u8>(steps))) * (1.0 / 256));
}

/** Fills V and W. See `PackedBounds` in src/kernel/contract/packed-bounds.ts. */
export function unpackSteps(boxes: Boxes, lower: usize, isWide: usize, upper: usize): void {
  const axes = boxes.axes;
  widenSteps(lower, boxes.count * axes, boxes.lower);
  memory.copy(boxes.upper, boxes.lower, usize(boxes.count * axes) << 2);
  for (let first = 0; first < boxes.count; first += 8) {
    for (let bits = i32(load<u8>(isWide + (first >> 3))); bits !== 0; bits &= bits - 1, upper += axes)
      widenSteps(upper, axes, wordAddress(boxes.upper, (first + ctz(bits)) * axes));
  }
}
