// Tests of a node that stop once no lane is left. Among many axes, the first few rule out most nodes.

import {
  laneAddress,
  lanesFitting,
  lanesSpanning,
  lanesWithin,
  measureUnit,
  PAIR_BYTES,
} from "../core/lanes";
import { Node } from "./forest";

/** How many axes are read between two looks at what is left. */
export const AXES_A_PASS: i32 = 12;

const GAPS: usize = memory.data(64, 64);

/** The lanes in use that `lanesSpanning` keeps. */
export function usedLanesSpanning(node: Node, range: usize, axes: i32): i32 {
  let mask = node.used;
  for (let axis = 0; axis < axes && mask !== 0; axis += AXES_A_PASS, range += usize(AXES_A_PASS) * PAIR_BYTES)
    mask &= lanesSpanning(laneAddress(node.block, axis, 0), range, min(AXES_A_PASS, axes - axis));
  return mask;
}

/** The lanes in use that `lanesFitting` keeps. */
export function usedLanesFitting(leaf: Node, sample: usize, axes: i32, theta: f32): i32 {
  let mask = leaf.used;
  for (
    let axis = 0;
    axis < axes && mask !== 0;
    axis += AXES_A_PASS, sample += usize(AXES_A_PASS) * PAIR_BYTES
  )
    mask &= lanesFitting(laneAddress(leaf.block, axis, 0), sample, min(AXES_A_PASS, axes - axis), theta);
  return mask;
}

/** The lanes in use from which the sample sticks out by at most θ. No others hold a box whose hull with it fits θ. */
export function usedLanesNear(node: Node, sample: usize, axes: i32, theta: f32): i32 {
  let mask = node.used;
  for (
    let axis = 0;
    axis < axes && mask !== 0;
    axis += AXES_A_PASS, sample += usize(AXES_A_PASS) * PAIR_BYTES
  ) {
    measureUnit(laneAddress(node.block, axis, 0), sample, min(AXES_A_PASS, axes - axis), GAPS);
    mask &= lanesWithin(GAPS, f32x4.splat(theta));
  }
  return mask;
}
