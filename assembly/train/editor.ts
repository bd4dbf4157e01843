import { Counter, countUse } from "../core/counters";
import { gammaUnlessUnit, laneAddress, PAIR_BYTES, UPPER } from "../core/lanes";
import { floatAt, intAt, reserve, reserveWords, setFloat } from "../core/workspace";
import {
  addSample,
  BitmapIndex,
  exportRanges,
  growToSample,
  negateUppers,
  newBitmapIndex,
} from "./bitmap-index";
import { Blockers, newBlockers } from "./blockers";
import { copyFromLeaf, exportBounds, Forest, Node, newForest, removeBox, setBounds } from "./forest";
import { addBox, insertBox } from "./insertion";

export const NONE: i32 = -1;
const MAX_DEPTH: i32 = 16;
const LEAST_BITMAP_AXES: i32 = 3;
const MOST_BITMAP_AXES: i32 = 32;
const LEAST_BITMAP_SAMPLES: i32 = 200;

/** One run of a learning rule over a list of samples. */
@unmanaged
export class Editor {
  forest: Forest;
  /** While it is set, it holds the boxes, and the trees are empty. */
  bitmap: BitmapIndex | null;
  mayUseBitmap: bool;
  axes: i32;
  samples: usize;
  sampleCount: i32;
  /** 0 when every γ is 1. */
  gamma: usize;
  /** The same, but never 0. */
  fullGamma: usize;
  largestGamma: f32;
  /** The class number of unlabelled boxes, or NONE. */
  unlabelled: i32;
  /** Scratch: three ranges, and 16 distances for each level of a search. */
  range: usize;
  swapped: usize;
  boxRange: usize;
  distances: usize;
  blockers: Blockers;

  // The search in progress.
  sample: usize;
  /** The box that the sample was read from, or NONE. */
  ownBox: i32;
  hullLabel: i32;
  theta: f32;
  similarity: i32;
  avoidsRivals: bool;
  isBlocked: bool;
  bestBox: u32;
  bestDistance: f32;

  areRivals(label: i32, other: i32): bool {
    return label !== other || label === this.unlabelled;
  }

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
  unlabelled: i32,
  indexed: bool,
): Editor {
  const editor = changetype<Editor>(reserve(offsetof<Editor>()));
  editor.axes = axes;
  editor.samples = samples;
  editor.gamma = gammaUnlessUnit(gamma, axes);
  editor.fullGamma = gamma;
  editor.largestGamma = 0;
  for (let axis = 0; axis < axes; axis++)
    editor.largestGamma = max(editor.largestGamma, floatAt(gamma, axis));
  editor.unlabelled = unlabelled;
  editor.range = reserveWords(axes, 2);
  editor.swapped = reserveWords(axes, 2);
  editor.boxRange = reserveWords(axes, 2);
  editor.distances = reserveWords(MAX_DEPTH, 16);
  editor.blockers = newBlockers(axes);
  editor.forest = newForest(axes, classes, count, indexed);
  editor.sampleCount = count;
  editor.bitmap = null;
  const suitsBitmap = axes >= LEAST_BITMAP_AXES && axes <= MOST_BITMAP_AXES && count >= LEAST_BITMAP_SAMPLES;
  editor.mayUseBitmap = indexed && suitsBitmap && editor.gamma === 0 && unlabelled === NONE;
  return editor;
}

function addToTrees(editor: Editor, range: usize, label: i32): i32 {
  editor.mayUseBitmap = false;
  return addBox(editor.forest, range, label);
}

/** Moves the boxes from any bitmap index to the trees, for good. All that a bitmap index cannot do starts with this. */
export function useTrees(editor: Editor): void {
  const bitmap = editor.bitmap;
  if (bitmap === null) return;
  editor.bitmap = null;
  countUse(Counter.handOvers, 1);
  for (let box = 0; box < bitmap.count; box++) {
    negateUppers(bitmap, bitmap.rangeOf(box), editor.range);
    addToTrees(editor, editor.range, intAt(bitmap.labels, box));
  }
}

/** A rule that searches before it has any box learns in one pass, so it starts with a bitmap index. */
export function beginSearch(editor: Editor): void {
  if (!editor.mayUseBitmap) return;
  editor.mayUseBitmap = false;
  editor.bitmap = newBitmapIndex(editor.axes, editor.forest.classes, editor.samples, editor.sampleCount);
}

/** The bitmap index with this sample in it, or null if the trees serve. */
export function bitmapWith(editor: Editor, sample: i32): BitmapIndex | null {
  const bitmap = editor.bitmap;
  if (bitmap === null) return null;
  const serves = bitmap.credit >= 0 && bitmap.count < bitmap.capacity;
  if (serves && sample === bitmap.heldSample) return bitmap;
  // The spare sample after the given ones may change between calls.
  bitmap.heldSample = sample < editor.sampleCount ? sample : NONE;
  if (serves && negateUppers(bitmap, editor.sampleAt(sample), bitmap.sample)) return bitmap;
  useTrees(editor);
  return null;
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
  const bitmap = bitmapWith(editor, sample);
  if (bitmap !== null) {
    growToSample(bitmap, box);
    return;
  }
  takeHull(editor, editor.forest.leafOf(box), editor.forest.laneOf(box), editor.sampleAt(sample));
  setBounds(editor.forest, box, editor.range);
}

export function newBox(editor: Editor, sample: i32, label: i32): i32 {
  const bitmap = bitmapWith(editor, sample);
  return bitmap === null ? addToTrees(editor, editor.sampleAt(sample), label) : addSample(bitmap, label);
}

/** Ends the run, since the bounds take the place of the samples if they fit there. */
export function editedBounds(editor: Editor): usize {
  const bitmap = editor.bitmap;
  if (bitmap !== null) return exportRanges(bitmap);
  const count = editor.forest.boxCount;
  return exportBounds(
    editor.forest,
    count <= editor.sampleCount ? editor.samples : reserveWords(count, 2 * editor.axes),
  );
}

export function swapBounds(range: usize, swapped: usize, axes: i32): void {
  for (let axis = 0; axis < axes; axis++) {
    setFloat(swapped, 2 * axis, floatAt(range, 2 * axis + 1));
    setFloat(swapped, 2 * axis + 1, floatAt(range, 2 * axis));
  }
}

/** Returns the box's bounds as a range, valid until the next call. */
export function readBox(editor: Editor, box: i32): usize {
  useTrees(editor);
  copyFromLeaf(editor.forest, box, editor.boxRange, editor.boxRange + 4, 2);
  return editor.boxRange;
}

export function writeBox(editor: Editor, box: i32, sample: i32): void {
  useTrees(editor);
  setBounds(editor.forest, box, editor.sampleAt(sample));
}

export function relabelBox(editor: Editor, box: i32, label: i32): void {
  const range = readBox(editor, box);
  removeBox(editor.forest, box);
  insertBox(editor.forest, box, range, label);
}

export function dropBox(editor: Editor, box: i32): void {
  useTrees(editor);
  removeBox(editor.forest, box);
}
