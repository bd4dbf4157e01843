// A new box goes to the leaf whose centre is nearest. Full nodes are split on the way down, as in a B-tree.

import {
  centreOf,
  firstLanes,
  LANES,
  laneAddress,
  laneMask,
  lanesWithin,
  nearestLane,
  PAIR_BYTES,
  storeLanes,
  UPPER,
} from "../core/lanes";
import { reserveWords, setFloat, setInt } from "../core/workspace";
import { appendEntry, Forest, moveLane, Node, newNode, reportBounds, setBounds } from "./forest";

const SCORES: usize = memory.data(64, 64);

function laneCentre(node: Node, axis: i32, lane: i32): f32 {
  const bounds = laneAddress(node.block, axis, lane);
  return centreOf(load<f32>(bounds), load<f32>(bounds, UPPER));
}

/** The half of a full node's lanes that lie highest on the axis where their centres vary most. */
function upperHalf(node: Node, axes: i32): i32 {
  let widest = 0;
  let widestSpread: f64 = -1;
  for (let axis = 0; axis < axes; axis++) {
    let sum: f64 = 0;
    let squares: f64 = 0;
    for (let lane = 0; lane < LANES; lane++) {
      const centre = f64(laneCentre(node, axis, lane));
      sum += centre;
      squares += centre * centre;
    }
    const spread = squares - (sum * sum) / LANES;
    if (spread > widestSpread) {
      widestSpread = spread;
      widest = axis;
    }
  }
  for (let lane = 0; lane < LANES; lane++) setFloat(SCORES, lane, laneCentre(node, widest, lane));
  let half = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const centre = v128.load32_splat(SCORES + (usize(lane) << 2));
    const notAbove = lanesWithin(SCORES, centre);
    const below = lanesBelow(SCORES, centre);
    half |= i32(popcnt(below | (notAbove & firstLanes(lane))) >= LANES / 2) << lane;
  }
  return half;
}

function lanesBelow(values: usize, limit: v128): i32 {
  return laneMask(
    f32x4.lt(v128.load(values), limit),
    f32x4.lt(v128.load(values, 16), limit),
    f32x4.lt(v128.load(values, 32), limit),
    f32x4.lt(v128.load(values, 48), limit),
  );
}

/** Moves half of a full node to a new sibling. Its parent must have a free lane. */
function split(forest: Forest, node: Node): void {
  const moving = upperHalf(node, forest.axes);
  const sibling = newNode(forest, node.isLeaf);
  node.size = 0;
  for (let lane = 0; lane < LANES; lane++) {
    moveLane(forest, node, lane, select<Node>(sibling, node, (moving >> lane) & 1));
  }
  appendEntry(forest, changetype<Node>(node.parent), changetype<i32>(sibling));
  reportBounds(forest, node);
  reportBounds(forest, sibling);
}

function squaredOffsets(bounds: usize, centre: v128): v128 {
  const offset = f32x4.sub(f32x4.add(v128.load(bounds), v128.load(bounds, UPPER)), centre);
  return f32x4.pmax(f32x4.splat(0), f32x4.mul(offset, offset));
}

/** Of the children in `mask`, the one whose centre is nearest to the sample's. */
function chooseChild(forest: Forest, node: Node, sample: usize, mask: i32): Node {
  const axes = forest.axes;
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let axis = 0; axis < axes; axis++, sample += PAIR_BYTES) {
    const bounds = laneAddress(node.block, axis, 0);
    const centre = f32x4.add(v128.load32_splat(sample), v128.load32_splat(sample, 4));
    a = f32x4.add(a, squaredOffsets(bounds, centre));
    b = f32x4.add(b, squaredOffsets(bounds + 16, centre));
    c = f32x4.add(c, squaredOffsets(bounds + 32, centre));
    d = f32x4.add(d, squaredOffsets(bounds + 48, centre));
  }
  storeLanes(SCORES, a, b, c, d);
  return node.child(nearestLane(SCORES, mask));
}

function leafWithRoom(forest: Forest, sample: usize, label: i32): Node {
  let node = forest.root(label);
  if (node.size === LANES) {
    const root = newNode(forest, false);
    appendEntry(forest, root, changetype<i32>(node));
    split(forest, node);
    setInt(forest.roots, label, changetype<i32>(root));
    node = root;
  }
  while (!node.isLeaf) {
    const child = chooseChild(forest, node, sample, node.used);
    if (child.size < LANES) {
      node = child;
    } else {
      split(forest, child);
      node = chooseChild(forest, node, sample, (1 << child.parentLane) | (1 << (node.size - 1)));
    }
  }
  return node;
}

export function insertBox(forest: Forest, box: i32, range: usize, label: i32): void {
  forest.liveCount++;
  forest.changes++;
  appendEntry(forest, leafWithRoom(forest, range, label), box);
  setBounds(forest, box, range);
}

export function addBox(forest: Forest, range: usize, label: i32): i32 {
  if (forest.boxCount === forest.capacity) {
    const places = forest.places;
    forest.capacity = 2 * forest.capacity + LANES;
    forest.places = reserveWords(forest.capacity);
    forest.found = reserveWords(forest.capacity);
    memory.copy(forest.places, places, usize(forest.boxCount) << 2);
  }
  insertBox(forest, forest.boxCount, range, label);
  return forest.boxCount++;
}
