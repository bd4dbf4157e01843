import { laneAddress, lanesSpanning } from "../lanes";
import { floatAt, setFloat } from "../workspace";
import { Editor } from "./editor";
import { Node } from "./forest";

/** A box that is unset where the sample has a value does not contain it. */
function isSetWhereSampleIs(editor: Editor, leaf: Node, lane: i32): bool {
  for (let axis = 0; axis < editor.axes; axis++) {
    if (isNaN(load<f32>(laneAddress(leaf.block, axis, lane))) && !isNaN(floatAt(editor.range, 2 * axis)))
      return false;
  }
  return true;
}

function searchContaining(editor: Editor, node: Node): void {
  let mask = node.used & lanesSpanning(node.block, editor.range, editor.axes);
  for (; mask !== 0; mask &= mask - 1) {
    const lane = ctz(mask);
    if (!node.isLeaf) searchContaining(editor, node.child(lane));
    else if (u32(node.entry(lane)) < editor.bestBox && isSetWhereSampleIs(editor, node, lane)) {
      editor.bestBox = node.entry(lane);
    }
  }
}

/** The lowest-numbered box of the class that contains the sample, or −1. */
export function firstContaining(editor: Editor, sample: i32, label: i32): i32 {
  const bounds = editor.sampleAt(sample);
  for (let axis = 0; axis < editor.axes; axis++) {
    setFloat(editor.range, 2 * axis, floatAt(bounds, 2 * axis + 1));
    setFloat(editor.range, 2 * axis + 1, floatAt(bounds, 2 * axis));
  }
  editor.bestBox = u32.MAX_VALUE;
  searchContaining(editor, editor.forest.root(label));
  return editor.bestBox;
}
