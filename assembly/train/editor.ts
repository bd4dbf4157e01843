import { gammaUnlessUnit, laneAddress, PAIR_BYTES, UPPER } from "../lanes";
import { floatAt, intAt, reserve, reserveWords, setFloat } from "../workspace";
import { Blockers, newBlockers } from "./blockers";
import { copyFromLeaf, exportBounds, Forest, Node, newForest, removeBox, setBounds } from "./forest";
import { addBox, insertBox } from "./insertion";
import { addSample, exportRanges, flipRange, newSieve, Sieve, takeInSample } from "./sieve";

export const NONE: i32 = -1;
const MAX_DEPTH: i32 = 16;
/** From this many classes on, one more tree costs less than searching each class for rivals. */
const MANY_CLASSES: i32 = 16;
const LEAST_SIFTED_AXES: i32 = 3;
const MOST_SIFTED_AXES: i32 = 32;
const LEAST_SIFTED_SAMPLES: i32 = 200;

/** One run of a learning rule over a list of samples. */
@unmanaged
export class Editor {
  forest: Forest;
  /** Where rivals are sought: `forest`, or one tree of all its boxes. */
  rivals: Forest;
  /** While it is set, it holds the boxes, and the trees are empty. */
  sieve: Sieve | null;
  maySift: bool;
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

  get isMixed(): bool {
    return this.rivals !== this.forest;
  }

  /** Whether a tree of `rivals` may hold rivals of this class. */
  mayOppose(tree: i32, label: i32): bool {
    return this.isMixed || tree !== label || tree === this.unlabelled;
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
  const mixes = classes >= MANY_CLASSES && unlabelled === NONE;
  editor.rivals = mixes ? newForest(axes, 1, count, indexed) : editor.forest;
  editor.sampleCount = count;
  editor.sieve = null;
  const suitsSieve = axes >= LEAST_SIFTED_AXES && axes <= MOST_SIFTED_AXES && count >= LEAST_SIFTED_SAMPLES;
  editor.maySift = indexed && suitsSieve && editor.gamma === 0 && unlabelled === NONE;
  return editor;
}

function plantBox(editor: Editor, range: usize, label: i32): i32 {
  editor.maySift = false;
  if (editor.isMixed) addBox(editor.rivals, range, 0);
  return addBox(editor.forest, range, label);
}

/** Moves the boxes from any sieve to the trees, for good. All that a sieve cannot do starts with this. */
export function useTrees(editor: Editor): void {
  const sieve = editor.sieve;
  if (sieve === null) return;
  editor.sieve = null;
  for (let box = 0; box < sieve.count; box++) {
    flipRange(sieve, sieve.rangeOf(box), editor.range);
    plantBox(editor, editor.range, intAt(sieve.labels, box));
  }
}

/** A rule that searches before it has any box learns in one pass, so it starts with a sieve. */
export function beginSearch(editor: Editor): void {
  if (!editor.maySift) return;
  editor.maySift = false;
  editor.sieve = newSieve(editor.axes, editor.forest.classes, editor.samples, editor.sampleCount);
}

/** The sieve with this sample in it, or null if the trees serve. */
export function sieveWith(editor: Editor, sample: i32): Sieve | null {
  const sieve = editor.sieve;
  if (sieve === null) return null;
  const serves = sieve.credit >= 0 && sieve.count < sieve.capacity;
  if (serves && sample === sieve.heldSample) return sieve;
  // The spare sample after the lesson's own may change between calls.
  sieve.heldSample = sample < editor.sampleCount ? sample : NONE;
  if (serves && flipRange(sieve, editor.sampleAt(sample), sieve.sample)) return sieve;
  useTrees(editor);
  return null;
}

/** Removes from `mask` the lanes of a leaf of `editor.rivals` that are no rivals of this class. */
export function rivalLanes(editor: Editor, leaf: Node, mask: i32, label: i32): i32 {
  if (!editor.isMixed) return mask;
  for (let rest = mask; rest !== 0; rest &= rest - 1)
    mask ^= i32(editor.forest.leafOf(leaf.entry(ctz(rest))).label === label) << ctz(rest);
  return mask;
}

function moveBox(editor: Editor, box: i32, range: usize): void {
  setBounds(editor.forest, box, range);
  if (editor.isMixed) setBounds(editor.rivals, box, range);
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
  const sieve = sieveWith(editor, sample);
  if (sieve !== null) {
    takeInSample(sieve, box);
    return;
  }
  takeHull(editor, editor.forest.leafOf(box), editor.forest.laneOf(box), editor.sampleAt(sample));
  moveBox(editor, box, editor.range);
}

export function newBox(editor: Editor, sample: i32, label: i32): i32 {
  const sieve = sieveWith(editor, sample);
  return sieve === null ? plantBox(editor, editor.sampleAt(sample), label) : addSample(sieve, label);
}

export function editedBounds(editor: Editor): usize {
  const sieve = editor.sieve;
  return sieve === null ? exportBounds(editor.forest) : exportRanges(sieve);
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
  moveBox(editor, box, editor.sampleAt(sample));
}

export function relabelBox(editor: Editor, box: i32, label: i32): void {
  const range = readBox(editor, box);
  removeBox(editor.forest, box);
  insertBox(editor.forest, box, range, label);
}

export function dropBox(editor: Editor, box: i32): void {
  useTrees(editor);
  removeBox(editor.forest, box);
  if (editor.isMixed) removeBox(editor.rivals, box);
}
