// The boxes while they are being learnt: for each class, a balanced tree that takes new boxes and
// follows growing ones. Full nodes are split on the way down, as in a B-tree.

import {
  AXIS_BYTES,
  centreOf,
  clearBlock,
  cover,
  firstLanes,
  LANES,
  laneAddress,
  laneMask,
  lanesWithin,
  nearestLane,
  PAIR_BYTES,
  storeLanes,
  summarise,
  UPPER,
} from "../lanes";
import { floatAt, intAt, reserve, reserveWords, setFloat, setInt } from "../workspace";

const ENTRIES_OFFSET: usize = 64;
const BLOCK_OFFSET: usize = 128;
const SCORES: usize = memory.data(64, 64);

/** A header, then one i32 entry for each lane (a box number in a leaf, else a child), then a block. */
@unmanaged
export class Node {
  size: i32;
  isLeaf: bool;
  label: i32;
  parent: Node | null;
  parentLane: i32;

  get block(): usize {
    return changetype<usize>(this) + BLOCK_OFFSET;
  }

  get used(): i32 {
    return (1 << this.size) - 1;
  }

  entry(lane: i32): i32 {
    return intAt(changetype<usize>(this) + ENTRIES_OFFSET, lane);
  }

  child(lane: i32): Node {
    return changetype<Node>(this.entry(lane));
  }
}

@unmanaged
export class Forest {
  axes: i32;
  classes: i32;
  boxCount: i32;
  capacity: i32;
  /** Room for a list of all the boxes. */
  found: usize;
  /** If false, parents cover the whole line, so that every search scans every box. */
  indexed: bool;
  roots: usize;
  /** For each box, its leaf's address plus its lane. Nodes start on multiples of 64. */
  places: usize;

  root(label: i32): Node {
    return changetype<Node>(intAt(this.roots, label));
  }

  leafOf(box: i32): Node {
    return changetype<Node>(intAt(this.places, box) & ~15);
  }

  laneOf(box: i32): i32 {
    return intAt(this.places, box) & 15;
  }
}

export function newForest(axes: i32, classes: i32, capacity: i32, indexed: bool): Forest {
  const forest = changetype<Forest>(reserve(offsetof<Forest>()));
  forest.axes = axes;
  forest.classes = classes;
  forest.boxCount = 0;
  forest.indexed = indexed;
  forest.roots = reserveWords(classes);
  forest.capacity = capacity;
  forest.places = reserveWords(capacity);
  forest.found = reserveWords(capacity);
  for (let label = 0; label < classes; label++)
    setInt(forest.roots, label, changetype<i32>(newNode(forest, true, label)));
  return forest;
}

function newNode(forest: Forest, isLeaf: bool, label: i32): Node {
  const node = changetype<Node>(reserve(f64(BLOCK_OFFSET) + f64(forest.axes) * f64(AXIS_BYTES)));
  node.size = 0;
  node.isLeaf = isLeaf;
  node.label = label;
  node.parent = null;
  // Stale bytes may be subnormal floats, which are slow to compute with.
  clearBlock(node.block, forest.axes);
  return node;
}

function appendEntry(forest: Forest, node: Node, entry: i32): i32 {
  const lane = node.size++;
  setInt(changetype<usize>(node) + ENTRIES_OFFSET, lane, entry);
  if (node.isLeaf) {
    setInt(forest.places, entry, changetype<i32>(node) | lane);
  } else {
    changetype<Node>(entry).parent = node;
    changetype<Node>(entry).parentLane = lane;
  }
  return lane;
}

function reportBounds(forest: Forest, node: Node): void {
  const parent = changetype<Node>(node.parent);
  summarise(node.block, node.size, forest.axes, parent.block, node.parentLane);
  if (forest.indexed) return;
  for (let axis = 0; axis < forest.axes; axis++) {
    cover(laneAddress(parent.block, axis, node.parentLane), -Infinity, Infinity);
  }
}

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

/** Appends a copy of a lane to `target`. */
function moveLane(forest: Forest, node: Node, lane: i32, target: Node): void {
  const targetLane = appendEntry(forest, target, node.entry(lane));
  for (let axis = 0; axis < forest.axes; axis++) {
    const from = laneAddress(node.block, axis, lane);
    const to = laneAddress(target.block, axis, targetLane);
    store<f32>(to, load<f32>(from));
    store<f32>(to, load<f32>(from, UPPER), UPPER);
  }
}

/** Moves half of a full node to a new sibling. Its parent must have a free lane. */
function split(forest: Forest, node: Node): void {
  const moving = upperHalf(node, forest.axes);
  const sibling = newNode(forest, node.isLeaf, node.label);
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
    const root = newNode(forest, false, label);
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

/** Gives a box new bounds, and widens the nodes above it. */
export function setBounds(forest: Forest, box: i32, range: usize): void {
  const axes = forest.axes;
  const leaf = forest.leafOf(box);
  for (let axis = 0; axis < axes; axis++) {
    const bounds = laneAddress(leaf.block, axis, forest.laneOf(box));
    store<f32>(bounds, floatAt(range, 2 * axis));
    store<f32>(bounds, floatAt(range, 2 * axis + 1), UPPER);
  }
  for (let node = leaf; node.parent !== null; node = changetype<Node>(node.parent)) {
    const parentLane = laneAddress(changetype<Node>(node.parent).block, 0, node.parentLane);
    for (let axis = 0; axis < axes; axis++) {
      cover(laneAddress(parentLane, axis, 0), floatAt(range, 2 * axis), floatAt(range, 2 * axis + 1));
    }
  }
}

export function insertBox(forest: Forest, box: i32, range: usize, label: i32): void {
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

/** The nodes above keep their bounds, which only makes them wider than they need be. */
export function removeBox(forest: Forest, box: i32): void {
  const leaf = forest.leafOf(box);
  const size = leaf.size;
  leaf.size = forest.laneOf(box);
  moveLane(forest, leaf, size - 1, leaf);
  leaf.size = size - 1;
}

/** Returns V followed by W, each box by box. Those of a removed box mean nothing. */
export function exportBounds(forest: Forest): usize {
  const axes = forest.axes;
  const flat = reserveWords(forest.boxCount, 2 * axes);
  for (let box = 0; box < forest.boxCount; box++) {
    for (let axis = 0; axis < axes; axis++) {
      const bounds = laneAddress(forest.leafOf(box).block, axis, forest.laneOf(box));
      setFloat(flat, box * axes + axis, load<f32>(bounds));
      setFloat(flat, (forest.boxCount + box) * axes + axis, load<f32>(bounds, UPPER));
    }
  }
  return flat;
}
