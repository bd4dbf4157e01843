// Searches for the boxes that contain a sample, or that meet it.

import { laneAddress } from "../core/lanes";
import { floatAt, setInt } from "../core/workspace";
import { containingInBitmap } from "./bitmap-search";
import { beginSearch, bitmapWith, Editor, NONE, swapBounds, useTrees } from "./editor";
import { Node } from "./forest";
import { usedLanesSpanning } from "./node-tests";

/** A box that is unset where the sample has a value does not contain it. */
function isSetWhereSampleIs(editor: Editor, leaf: Node, lane: i32): bool {
  for (let axis = 0; axis < editor.axes; axis++) {
    if (isNaN(load<f32>(laneAddress(leaf.block, axis, lane))) && !isNaN(floatAt(editor.swapped, 2 * axis)))
      return false;
  }
  return true;
}

function searchContaining(editor: Editor, node: Node): void {
  let mask = usedLanesSpanning(node, editor.swapped, editor.axes);
  for (; mask !== 0; mask &= mask - 1) {
    const lane = ctz(mask);
    if (!node.isLeaf) searchContaining(editor, node.child(lane));
    else if (u32(node.entry(lane)) < editor.bestBox && isSetWhereSampleIs(editor, node, lane))
      editor.bestBox = node.entry(lane);
  }
}

export function firstContaining(editor: Editor, sample: i32, label: i32): i32 {
  beginSearch(editor);
  const bitmap = bitmapWith(editor, sample);
  if (bitmap !== null) return containingInBitmap(bitmap, label);
  swapBounds(editor.sampleAt(sample), editor.swapped, editor.axes);
  editor.bestBox = u32(NONE);
  searchContaining(editor, editor.forest.root(label));
  return editor.bestBox;
}

function searchMeeting(editor: Editor, node: Node, range: usize, count: i32): i32 {
  let mask = usedLanesSpanning(node, range, editor.axes);
  for (; mask !== 0; mask &= mask - 1) {
    if (node.isLeaf) setInt(editor.forest.found, count++, node.entry(ctz(mask)));
    else count = searchMeeting(editor, node.child(ctz(mask)), range, count);
  }
  return count;
}

/** Lists them in `foundBoxes`, in no order, and returns their number. */
export function rivalsMeeting(editor: Editor, sample: i32, label: i32): i32 {
  useTrees(editor);
  let count = 0;
  for (let tree = 0; tree < editor.forest.classes; tree++) {
    if (editor.areRivals(tree, label))
      count = searchMeeting(editor, editor.forest.root(tree), editor.sampleAt(sample), count);
  }
  return count;
}

export function foundBoxes(editor: Editor): usize {
  return editor.forest.found;
}
