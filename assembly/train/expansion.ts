// The search for the best box to join with a sample: the nearest whose hull with it fits θ and,
// if asked, meets no rival.

import { lanesFitting, lanesWithin, measure, measureUnit, nearestLane } from "../core/lanes";
import { floatAt } from "../core/workspace";
import { growableInBitmap } from "./bitmap-search";
import { blocksEverything, rememberBlocker, withoutBlocked } from "./blockers";
import { bitmapWith, Editor, NONE, readBox, swapBounds, takeHull } from "./editor";
import { Node } from "./forest";
import { AXES_A_PASS, usedLanesFitting, usedLanesNear, usedLanesSpanning } from "./node-tests";
import { repackIfSparse } from "./repack";
import { MEMBERSHIP, measureSimilarity } from "./similarity";

const RIVAL_DISTANCES: usize = memory.data(64, 64);

function withoutBox(leaf: Node, mask: i32, box: i32): i32 {
  for (let rest = mask; rest !== 0; rest &= rest - 1)
    if (leaf.entry(ctz(rest)) === box) mask &= ~(1 << ctz(rest));
  return mask;
}

/** The overlap test: whether a box below `node` meets `editor.range`. */
function meetsRival(editor: Editor, node: Node, candidate: i32, isUnlabelled: bool): bool {
  let mask = usedLanesSpanning(node, editor.range, editor.axes);
  if (mask === 0) return false;
  if (!node.isLeaf) {
    for (; mask !== 0; mask &= mask - 1)
      if (meetsRival(editor, node.child(ctz(mask)), candidate, isUnlabelled)) return true;
    return false;
  }
  // An unlabelled box is a rival even of its own kind, but not of itself, so it is not remembered.
  if (isUnlabelled) return withoutBox(node, withoutBox(node, mask, candidate), editor.ownBox) !== 0;
  // The nearer a rival is to the sample, the more hulls it blocks.
  measure(node.block, editor.sample, editor.axes, 0, RIVAL_DISTANCES);
  rememberBlocker(editor.blockers, node, nearestLane(RIVAL_DISTANCES, mask), editor.sample, editor.axes);
  editor.isBlocked = blocksEverything(editor.blockers);
  return true;
}

function hullIsClear(editor: Editor, leaf: Node, lane: i32): bool {
  takeHull(editor, leaf, lane, editor.sample);
  const forest = editor.forest;
  for (let tree = 0; tree < forest.classes; tree++) {
    if (!editor.areRivals(tree, editor.hullLabel)) continue;
    if (meetsRival(editor, forest.root(tree), leaf.entry(lane), tree === editor.unlabelled)) return false;
  }
  return true;
}

function tryCandidate(editor: Editor, leaf: Node, lane: i32, distance: f32): void {
  const box = u32(leaf.entry(lane));
  if (box === u32(editor.ownBox) || (distance === editor.bestDistance && box > editor.bestBox)) return;
  if (editor.avoidsRivals && !hullIsClear(editor, leaf, lane)) return;
  editor.bestBox = box;
  editor.bestDistance = distance;
}

/** Membership stops at 0, so all distances from 1 up are equal. */
function lanesInReach(editor: Editor, distances: usize): i32 {
  return lanesWithin(distances, f32x4.splat(editor.bestDistance < 1 ? editor.bestDistance : Infinity));
}

/** Where measuring is dear, it is spent only on lanes that may fit θ (in a leaf, that do). Returns those. */
function measureFitting(editor: Editor, node: Node, distances: usize): i32 {
  const mask = node.isLeaf
    ? usedLanesFitting(node, editor.sample, editor.axes, editor.theta)
    : usedLanesNear(node, editor.sample, editor.axes, editor.theta);
  if (mask === 0) return 0;
  if (editor.similarity === MEMBERSHIP)
    measure(node.block, editor.sample, editor.axes, editor.gamma, distances);
  else measureSimilarity(editor, node, distances);
  return mask;
}

function searchGrowable(editor: Editor, node: Node, distances: usize): void {
  let mask = node.used;
  const isCheap = editor.similarity === MEMBERSHIP && editor.gamma === 0 && editor.axes <= 3 * AXES_A_PASS;
  if (isCheap) measureUnit(node.block, editor.sample, editor.axes, distances);
  else mask = measureFitting(editor, node, distances);
  mask &= lanesInReach(editor, distances);
  if (mask === 0) return;
  if (isCheap && node.isLeaf) mask &= lanesFitting(node.block, editor.sample, editor.axes, editor.theta);
  const blockers = editor.blockers;
  let applied = 0;
  while (mask !== 0 && !editor.isBlocked) {
    if (applied < blockers.count) {
      mask = withoutBlocked(blockers, applied, node, mask);
      applied = blockers.count;
      if (mask === 0) return;
    }
    // Once a box is found, the order of the other subtrees matters less than the time it takes to find it.
    const lane = node.isLeaf || editor.bestBox === u32(NONE) ? nearestLane(distances, mask) : ctz(mask);
    const distance = floatAt(distances, lane);
    if (node.isLeaf) tryCandidate(editor, node, lane, distance < 1 ? distance : 1);
    else searchGrowable(editor, node.child(lane), distances + 64);
    mask &= ~(1 << lane) & lanesInReach(editor, distances);
  }
}

function searchClass(editor: Editor, label: i32, hullLabel: i32): void {
  editor.hullLabel = hullLabel;
  editor.isBlocked = false;
  editor.blockers.count = 0;
  searchGrowable(editor, editor.forest.root(label), editor.distances);
}

function searchCompatible(editor: Editor, label: i32, theta: f32, farthest: f32): i32 {
  editor.theta = theta;
  editor.bestBox = u32(NONE);
  // A gap is never wider than its hull, so no box that fits is farther than θ·γ.
  editor.bestDistance = min<f32>(farthest, theta * editor.largestGamma);
  if (label === editor.unlabelled) {
    for (let other = 0; other < editor.forest.classes; other++) searchClass(editor, other, other);
  } else {
    searchClass(editor, label, label);
    if (editor.unlabelled !== NONE) searchClass(editor, editor.unlabelled, label);
  }
  return editor.bestBox;
}

export function nearestGrowable(
  editor: Editor,
  sample: i32,
  label: i32,
  theta: f32,
  avoidsRivals: bool,
): i32 {
  const bitmap = bitmapWith(editor, sample);
  if (bitmap !== null) return growableInBitmap(bitmap, label, theta, avoidsRivals);
  editor.sample = editor.sampleAt(sample);
  editor.ownBox = NONE;
  editor.similarity = MEMBERSHIP;
  editor.avoidsRivals = avoidsRivals;
  return searchCompatible(editor, label, theta, 1);
}

export function bestPartner(
  editor: Editor,
  box: i32,
  label: i32,
  theta: f32,
  similarity: i32,
  farthest: f32,
): i32 {
  editor.sample = readBox(editor, box);
  repackIfSparse(editor.forest, editor.fullGamma);
  swapBounds(editor.sample, editor.swapped, editor.axes);
  editor.ownBox = box;
  editor.similarity = similarity;
  editor.avoidsRivals = true;
  return searchCompatible(editor, label, theta, farthest);
}

export function foundDistance(editor: Editor): f32 {
  return editor.bestDistance;
}
