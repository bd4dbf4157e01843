// 1 − similarity between a box (`editor.sample`) and 16 others, for the agglomerative learners.

import { AXIS_BYTES, measure, PAIR_BYTES, UPPER } from "../core/lanes";
import { Editor } from "./editor";
import { Node } from "./forest";

// In the order of SIMILARITIES in src/kernel/contract/training.ts.
export const MEMBERSHIP: i32 = -1;
const SHORTEST: i32 = 0;
const LONGEST: i32 = 1;
const MIDDLE_MAX: i32 = 2;

/** How far four boxes stick out of the range: `measure` with the two operands exchanged. */
function overhang(bounds: usize, range: usize, axes: i32, gamma: usize): v128 {
  let most = f32x4.splat(0);
  for (let axis = 0; axis < axes; axis++, bounds += AXIS_BYTES, range += PAIR_BYTES) {
    const below = f32x4.sub(v128.load32_splat(range), v128.load(bounds));
    const above = f32x4.sub(v128.load(bounds, UPPER), v128.load32_splat(range, 4));
    const scale = gamma === 0 ? f32x4.splat(1) : v128.load32_splat(gamma + (usize(axis) << 2));
    most = f32x4.pmax(most, f32x4.mul(scale, f32x4.pmax(below, above)));
  }
  return most;
}

export function measureSimilarity(editor: Editor, node: Node, distances: usize): void {
  // The shortest gap is the least of the four measures, so it bounds them all for a subtree.
  const similarity = node.isLeaf ? editor.similarity : SHORTEST;
  const range = similarity <= LONGEST ? editor.swapped : editor.sample;
  measure(node.block, range, editor.axes, editor.gamma, distances);
  for (let offset: usize = 0; offset < 64 && similarity !== SHORTEST; offset += 16) {
    const forward = v128.load(distances + offset);
    const backward = overhang(node.block + offset, range, editor.axes, editor.gamma);
    if (similarity === LONGEST) v128.store(distances + offset, backward);
    else if (similarity === MIDDLE_MAX) v128.store(distances + offset, f32x4.pmin(forward, backward));
    else v128.store(distances + offset, f32x4.pmax(forward, backward));
  }
}
