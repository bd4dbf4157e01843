// The boxes while they are being learnt: for each class, a balanced tree that takes new boxes and
// follows growing ones.

import { AXIS_BYTES, clearBlock, enclose, laneAddress, summarise, UPPER } from "../core/lanes";
import { floatAt, intAt, reserve, reserveWords, setFloat, setInt, wordAddress } from "../core/workspace";

const ENTRIES_OFFSET: usize = 64;
const BLOCK_OFFSET: usize = 128;

/** A header, then one i32 entry for each lane (a box number in a leaf, else a child), then a block. */
@unmanaged
export class Node {
  size: i32;
  isLeaf: bool;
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
  /** The boxes in the trees, and how many came or went since the trees were last packed. */
  liveCount: i32;
  changes: i32;
  /** Nodes that are out of use, chained by `parent`. */
  spare: Node | null;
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
  forest.liveCount = 0;
  forest.changes = 0;
  forest.spare = null;
  forest.indexed = indexed;
  forest.roots = reserveWords(classes);
  forest.capacity = capacity;
  forest.places = reserveWords(capacity);
  forest.found = reserveWords(capacity);
  for (let label = 0; label < classes; label++)
    setInt(forest.roots, label, changetype<i32>(newNode(forest, true)));
  return forest;
}

export function freeNode(forest: Forest, node: Node): void {
  node.parent = forest.spare;
  forest.spare = node;
}

export function newNode(forest: Forest, isLeaf: bool): Node {
  let node = forest.spare;
  if (node !== null) forest.spare = node.parent;
  else node = changetype<Node>(reserve(f64(BLOCK_OFFSET) + f64(forest.axes) * f64(AXIS_BYTES)));
  node.size = 0;
  node.isLeaf = isLeaf;
  node.parent = null;
  // Stale bytes may be subnormal floats, which are slow to compute with.
  clearBlock(node.block, forest.axes);
  return node;
}

export function appendEntry(forest: Forest, node: Node, entry: i32): i32 {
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

export function reportBounds(forest: Forest, node: Node): void {
  const parent = changetype<Node>(node.parent);
  summarise(node.block, node.size, forest.axes, parent.block, node.parentLane);
  if (forest.indexed) return;
  for (let axis = 0; axis < forest.axes; axis++) {
    enclose(laneAddress(parent.block, axis, node.parentLane), -Infinity, Infinity);
  }
}

/** Appends a copy of a lane to `target`. */
export function moveLane(forest: Forest, node: Node, lane: i32, target: Node): void {
  const targetLane = appendEntry(forest, target, node.entry(lane));
  for (let axis = 0; axis < forest.axes; axis++) {
    const from = laneAddress(node.block, axis, lane);
    const to = laneAddress(target.block, axis, targetLane);
    store<f32>(to, load<f32>(from));
    store<f32>(to, load<f32>(from, UPPER), UPPER);
  }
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
      enclose(laneAddress(parentLane, axis, 0), floatAt(range, 2 * axis), floatAt(range, 2 * axis + 1));
    }
  }
}

/** The nodes above keep their bounds, which only makes them wider than they need be. */
export function removeBox(forest: Forest, box: i32): void {
  const leaf = forest.leafOf(box);
  const size = leaf.size;
  leaf.size = forest.laneOf(box);
  moveLane(forest, leaf, size - 1, leaf);
  leaf.size = size - 1;
  forest.liveCount--;
  forest.changes++;
}

/** Writes a box's bounds, with the axes `stride` words apart. */
export function copyFromLeaf(forest: Forest, box: i32, lower: usize, upper: usize, stride: i32): void {
  const lane = laneAddress(forest.leafOf(box).block, 0, forest.laneOf(box));
  for (let axis = 0; axis < forest.axes; axis++) {
    setFloat(lower, stride * axis, load<f32>(laneAddress(lane, axis, 0)));
    setFloat(upper, stride * axis, load<f32>(laneAddress(lane, axis, 0), UPPER));
  }
}

/** Writes V followed by W, each box by box. Those of a removed box mean nothing. */
export function exportBounds(forest: Forest, flat: usize): usize {
  const axes = forest.axes;
  for (let box = 0; box < forest.boxCount; box++) {
    const lower = wordAddress(flat, box * axes);
    copyFromLeaf(forest, box, lower, wordAddress(lower, forest.boxCount * axes), 1);
  }
  return flat;
}
