import { gammaUnlessUnit, laneAddress, PAIR_BYTES, UPPER } from "../lanes";
import { floatAt, reserve, reserveWords } from "../workspace";
import { Blockers, newBlockers } from "./blockers";
import { addBox, exportBounds, Forest, Node, newForest, setBounds } from "./forest";

const MAX_DEPTH: i32 = 16;

/** One run of a learning rule over a list of samples. */
@unmanaged
export class Editor {
  forest!: Forest;
  axes!: i32;
  samples!: usize;
  /** 0 when every γ is 1. */
  gamma!: usize;
  largestGamma!: f32;
  /** Scratch: one range, and 16 distances for each level of a search. */
  range!: usize;
  distances!: usize;
  blockers!: Blockers;

  // The search in progress.
  sample!: usize;
  label!: i32;
  theta!: f32;
  bestBox!: u32;
  bestDistance!: f32;

  sampleAt(index: i32): usize {
    return this.samples + usize(index * this.axes) * PAIR_BYTES;
  }
}

export function openEditor(
  samples: usize,
  count: i32,
  axes: i32,
  gamma: usize,
  classes: i32,
  indexed: bool,
): Editor {
  const editor = changetype<Editor>(reserve(offsetof<Editor>()));
  editor.axes = axes;
  editor.samples = samples;
  editor.gamma = gammaUnlessUnit(gamma, axes);
  editor.largestGamma = 0;
  for (let axis = 0; axis < axes; axis++)
    editor.largestGamma = max(editor.largestGamma, floatAt(gamma, axis));
  editor.range = reserveWords(axes, 2);
  editor.distances = reserveWords(MAX_DEPTH, 16);
  editor.blockers = newBlockers(axes);
  editor.forest = newForest(axes, classes, count, indexed);
  return editor;
}

/** Sets `editor.range` to the hull of a box and a sample. It is unset only where both are. */
export function takeHull(editor: Editor, leaf: Node, lane: i32, sample: usize): void {
  const range = editor.range;
  for (let axis = 0, axes = editor.axes; axis < axes; axis++) {
    const bounds = laneAddress(leaf.block, axis, lane);
    const pair = usize(axis) * PAIR_BYTES;
    const ofBox = v128.load32_lane(bounds, v128.load32_zero(bounds), 1, UPPER);
    const ofSample = v128.load64_zero(sample + pair);
    const base = v128.bitselect(ofBox, ofSample, f32x4.eq(ofBox, ofBox));
    const hull = f32x4.shuffle(f32x4.pmin(base, ofSample), f32x4.pmax(base, ofSample), 0, 5, 2, 3);
    v128.store64_lane(range + pair, hull, 0);
  }
}

export function growBox(editor: Editor, box: i32, sample: i32): void {
  takeHull(editor, editor.forest.leafOf(box), editor.forest.laneOf(box), editor.sampleAt(sample));
  setBounds(editor.forest, box, editor.range);
}

export function newBox(editor: Editor, sample: i32, label: i32): i32 {
  return addBox(editor.forest, editor.sampleAt(sample), label);
}

export function editedBounds(editor: Editor): usize {
  return exportBounds(editor.forest);
}
