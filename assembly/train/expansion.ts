import { lanesFitting, lanesSpanning, lanesWithin, measure, nearestLane } from "../lanes";
import { floatAt } from "../workspace";
import { blocksEverything, rememberBlocker, strikeBlocked } from "./blockers";
import { Editor, takeHull } from "./editor";
import { Node } from "./forest";

const RIVAL_DISTANCES: usize = memory.data(64, 64);

/** The overlap test: whether a box below `node` meets `editor.range`. One that does is remembered. */
function meetsRival(editor: Editor, node: Node): bool {
  let mask = node.used & lanesSpanning(node.block, editor.range, editor.axes);
  if (mask === 0) return false;
  if (node.isLeaf) {
    // The nearer a rival is to the sample, the more hulls it blocks.
    measure(node.block, editor.sample, editor.axes, 0, RIVAL_DISTANCES);
    rememberBlocker(editor.blockers, node, nearestLane(RIVAL_DISTANCES, mask), editor.sample, editor.axes);
    return true;
  }
  for (; mask !== 0; mask &= mask - 1) if (meetsRival(editor, node.child(ctz(mask)))) return true;
  return false;
}

function hullIsClear(editor: Editor, leaf: Node, lane: i32): bool {
  takeHull(editor, leaf, lane, editor.sample);
  const forest = editor.forest;
  for (let label = 0; label < forest.classes; label++) {
    if (label !== editor.label && meetsRival(editor, forest.root(label))) return false;
  }
  return true;
}

function tryCandidate(editor: Editor, leaf: Node, lane: i32, distance: f32): void {
  const box = u32(leaf.entry(lane));
  if (distance === editor.bestDistance && box > editor.bestBox) return;
  if (hullIsClear(editor, leaf, lane)) {
    editor.bestBox = box;
    editor.bestDistance = distance;
  } else if (blocksEverything(editor.blockers)) {
    editor.bestDistance = -1;
  }
}

/** Membership stops at 0, so all distances from 1 up are equal. */
function lanesInReach(editor: Editor, distances: usize): i32 {
  return lanesWithin(distances, f32x4.splat(editor.bestDistance < 1 ? editor.bestDistance : Infinity));
}

function searchGrowable(editor: Editor, node: Node, distances: usize): void {
  measure(node.block, editor.sample, editor.axes, editor.gamma, distances);
  let mask = node.used & lanesInReach(editor, distances);
  if (mask === 0) return;
  if (node.isLeaf) mask &= lanesFitting(node.block, editor.sample, editor.axes, editor.theta);
  const blockers = editor.blockers;
  let applied = 0;
  while (mask !== 0) {
    if (applied < blockers.count) {
      mask = strikeBlocked(blockers, applied, node, mask);
      applied = blockers.count;
      if (mask === 0) return;
    }
    const lane = nearestLane(distances, mask);
    const distance = floatAt(distances, lane);
    if (node.isLeaf) tryCandidate(editor, node, lane, distance < 1 ? distance : 1);
    else searchGrowable(editor, node.child(lane), distances + 64);
    mask &= ~(1 << lane) & lanesInReach(editor, distances);
  }
}

/**
 * Of the boxes of the class whose hull with the sample fits θ and meets no box of another class,
 * the one with the highest membership, then the lowest number; or −1.
 */
export function nearestGrowable(editor: Editor, sample: i32, label: i32, theta: f32): i32 {
  editor.sample = editor.sampleAt(sample);
  editor.label = label;
  editor.theta = theta;
  editor.bestBox = u32.MAX_VALUE;
  // A gap is never wider than its hull, so no box that fits is farther than this.
  editor.bestDistance = min<f32>(1, theta * editor.largestGamma);
  editor.blockers.count = 0;
  searchGrowable(editor, editor.forest.root(label), editor.distances);
  return editor.bestBox;
}
