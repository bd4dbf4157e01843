import { laneAddress, UPPER } from "./lanes";
import { floatAt } from "./workspace";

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
