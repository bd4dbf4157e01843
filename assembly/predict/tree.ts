// The index of a fitted list of boxes: a packed tree with 16 children to a node.
//
// Level 0 holds the boxes. Lane i of block b on a higher level bounds block 16·b + i of the level
// below, so there are no pointers. Boxes are ordered by median splits, which are kept: following
// them leads a query to a leaf that is probably near it.

import { Boxes } from "../boxes";
import { AXIS_BYTES, centreOf, clearBlock, LANES, laneAddress, summarise, UPPER } from "../lanes";
import { floatAt, intAt, mark, release, reserve, reserveWords, setInt, wordAddress } from "../workspace";

/** A search reads all of the top level. A further level pays only above this many blocks. */
const TOP_BLOCKS: i32 = 2;
const MAX_LEVELS: i32 = 8;
const SPREAD_SAMPLE: i32 = 32;

/** Entry i < leaves stands for leaf i and leads to itself; the entries after them are splits. */
@unmanaged
export class Split {
  axisOffset!: usize;
  value!: f32;
  below!: i32;
  above!: i32;
}

@unmanaged
export class Tree {
  /** The box number in each lane of level 0. */
  ids!: usize;
  /** The number of levels above the boxes. 0 makes every search a plain scan. */
  height!: i32;
  levelBlocks!: usize;
  levelLanes!: usize;
  splits!: usize;
  firstSplit!: i32;
  splitDepth!: i32;

  blocks(level: i32): usize {
    return usize(intAt(this.levelBlocks, level));
  }

  lanes(level: i32): i32 {
    return intAt(this.levelLanes, level);
  }

  blockCount(level: i32): i32 {
    return blocksFor(this.lanes(level));
  }
}

export function blocksFor(lanes: i32): i32 {
  return (lanes + LANES - 1) >> 4;
}

export function splitAt(splits: usize, entry: i32): Split {
  return changetype<Split>(splits + usize(entry) * offsetof<Split>());
}

function boxCentre(boxes: Boxes, box: i32, axis: i32): f32 {
  const cell = box * boxes.axes + axis;
  return centreOf(floatAt(boxes.lower, cell), floatAt(boxes.upper, cell));
}

function mostSpreadAxis(boxes: Boxes, ids: usize, count: i32): i32 {
  const step = max(1, count / SPREAD_SAMPLE);
  let best = 0;
  let bestSpread: f64 = -1;
  for (let axis = 0; axis < boxes.axes; axis++) {
    let sum: f64 = 0;
    let squares: f64 = 0;
    let taken: f64 = 0;
    for (let index = 0; index < count; index += step, taken++) {
      const centre = f64(boxCentre(boxes, intAt(ids, index), axis));
      sum += centre;
      squares += centre * centre;
    }
    const gamma = f64(floatAt(boxes.gamma, axis));
    const spread = (squares - (sum * sum) / taken) * gamma * gamma;
    if (spread > bestSpread) {
      bestSpread = spread;
      best = axis;
    }
  }
  return best;
}

/** Quickselect on distinct i64 keys: afterwards the first `rank` of them are the least. */
function selectLeast(keys: usize, count: i32, rank: i32): void {
  const target = keys + (usize(rank) << 3);
  let start = keys;
  let last = keys + (usize(count - 1) << 3);
  let random = u32(count);
  while (start < last) {
    random = random * 1664525 + 1013904223;
    const chosen = start + (usize((u64(random) * u64((last - start) >> 3)) >> 32) << 3);
    const pivot = load<i64>(chosen);
    store<i64>(chosen, load<i64>(last));
    let boundary = start;
    for (let cursor = start; cursor < last; cursor += 8) {
      const key = load<i64>(cursor);
      store<i64>(cursor, load<i64>(boundary));
      store<i64>(boundary, key);
      boundary += usize(key < pivot) << 3;
    }
    store<i64>(last, load<i64>(boundary));
    store<i64>(boundary, pivot);
    if (boundary === target) return;
    if (boundary < target) start = boundary + 8;
    else last = boundary - 8;
  }
}

function partition(boxes: Boxes, ids: usize, count: i32, rank: i32, axis: i32): void {
  const position = mark();
  const keys = reserveWords(count, 2);
  for (let index = 0; index < count; index++) {
    const box = intAt(ids, index);
    const bits = reinterpret<i32>(boxCentre(boxes, box, axis));
    setInt(keys, 2 * index, box);
    setInt(keys, 2 * index + 1, bits ^ ((bits >> 31) >>> 1));
  }
  selectLeast(keys, count, rank);
  for (let index = 0; index < count; index++) setInt(ids, index, intAt(keys, 2 * index));
  release(position);
}

/** Orders the boxes of a run of leaves and returns the entry that leads into it. */
function arrange(tree: Tree, boxes: Boxes, firstLeaf: i32, leaves: i32, depth: i32): i32 {
  if (leaves === 1) {
    const leaf = splitAt(tree.splits, firstLeaf);
    leaf.axisOffset = 0;
    leaf.below = firstLeaf;
    leaf.above = firstLeaf;
    tree.splitDepth = max(tree.splitDepth, depth);
    return firstLeaf;
  }
  // Split between whole subtrees, so that no node straddles a split made above it.
  let subtree = 1;
  while (subtree * LANES < leaves) subtree *= LANES;
  const leavesBelow = max(1, (leaves + subtree) / (2 * subtree)) * subtree;
  const ids = wordAddress(tree.ids, firstLeaf * LANES);
  const count = min(leaves * LANES, tree.lanes(0) - firstLeaf * LANES);
  const axis = mostSpreadAxis(boxes, ids, count);
  partition(boxes, ids, count, leavesBelow * LANES, axis);

  const entry = tree.blockCount(0) + firstLeaf + leavesBelow;
  const split = splitAt(tree.splits, entry);
  split.axisOffset = usize(axis) << 3;
  split.value = boxCentre(boxes, intAt(ids, leavesBelow * LANES), axis) / 2;
  split.below = arrange(tree, boxes, firstLeaf, leavesBelow, depth + 1);
  split.above = arrange(tree, boxes, firstLeaf + leavesBelow, leaves - leavesBelow, depth + 1);
  return entry;
}

function addLevel(tree: Tree, level: i32, lanes: i32, axes: i32): usize {
  const blockBytes = usize(axes) * AXIS_BYTES;
  const blocks = reserve(f64(blocksFor(lanes)) * f64(blockBytes));
  if (lanes > 0) clearBlock(blocks + usize(blocksFor(lanes) - 1) * blockBytes, axes);
  setInt(tree.levelBlocks, level, i32(blocks));
  setInt(tree.levelLanes, level, lanes);
  return blocks;
}

function packBoxes(tree: Tree, boxes: Boxes): void {
  const axes = boxes.axes;
  for (let index = 0; index < tree.lanes(0); index++) {
    const block = tree.blocks(0) + usize(index >> 4) * usize(axes) * AXIS_BYTES;
    const firstCell = intAt(tree.ids, index) * axes;
    for (let axis = 0; axis < axes; axis++) {
      const bounds = laneAddress(block, axis, index & 15);
      store<f32>(bounds, floatAt(boxes.lower, firstCell + axis));
      store<f32>(bounds, floatAt(boxes.upper, firstCell + axis), UPPER);
    }
  }
}

function addParents(tree: Tree, axes: i32): void {
  const blockBytes = usize(axes) * AXIS_BYTES;
  const below = tree.height++;
  const children = tree.blockCount(below);
  const parents = addLevel(tree, below + 1, children, axes);
  for (let child = 0; child < children; child++) {
    const lanes = min(LANES, tree.lanes(below) - child * LANES);
    const parent = parents + usize(child >> 4) * blockBytes;
    summarise(tree.blocks(below) + usize(child) * blockBytes, lanes, axes, parent, child & 15);
  }
}

/** Indexes the listed boxes, taking over `ids`. Unless `indexed`, they are only laid out for scanning. */
export function buildTree(boxes: Boxes, ids: usize, count: i32, indexed: bool): Tree {
  const tree = changetype<Tree>(reserve(offsetof<Tree>() + MAX_LEVELS * 8));
  tree.levelBlocks = changetype<usize>(tree) + offsetof<Tree>();
  tree.levelLanes = wordAddress(tree.levelBlocks, MAX_LEVELS);
  tree.ids = ids;
  tree.height = 0;
  tree.splitDepth = 0;
  addLevel(tree, 0, count, boxes.axes);
  const leaves = tree.blockCount(0);
  const hasLevels = indexed && leaves > TOP_BLOCKS;
  if (hasLevels) {
    tree.splits = reserve(f64(2 * leaves) * offsetof<Split>());
    tree.firstSplit = arrange(tree, boxes, 0, leaves, 0);
  }
  packBoxes(tree, boxes);
  while (hasLevels && tree.blockCount(tree.height) > TOP_BLOCKS) addParents(tree, boxes.axes);
  return tree;
}
