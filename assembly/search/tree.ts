// The index of a fitted list of boxes: a packed tree with 16 children to a node.
//
// Level 0 holds the boxes. Lane i of block b on a higher level bounds block 16·b + i of the level
// below, so there are no pointers. Boxes are ordered by median splits, which are kept: following
// them leads a query to a leaf that is probably near it.

import { Boxes, copyToLane } from "../core/boxes";
import { LEAF_LANES, stepOf, summariseGrid, WIDE_LANES } from "../core/bytes";
import { AXIS_BYTES, clearBlock, LANES, summarise } from "../core/lanes";
import { PAIRS, WORDS } from "../core/queries";
import { Splits, splitBoxes } from "../core/splits";
import { floatAt, intAt, mark, release, reserve, setInt, wordAddress } from "../core/workspace";

/** A search reads all of the top level. A further level pays only above this many blocks. */
const TOP_BLOCKS: i32 = 2;
/** Leaves of bytes are so cheap to read that more of them are needed to pay for a level. */
const TOP_GRID_LEAVES: i32 = 10;
/** A coarse tree pays from these sizes on, unless the boxes crowd into too few steps to be told apart. */
const LEAST_COARSE_AXES: i32 = 4;
const LEAST_COARSE_BOXES: i32 = 128;
const LEAST_COARSE_STEPS: i32 = 24;
const TOP_COARSE_BLOCKS: i32 = 4;
export const MAX_LEVELS: i32 = 8;

@unmanaged
export class Tree {
  /** The box number in each lane of level 0. */
  ids: usize;
  /** Whether blocks hold bytes (see core/bytes.ts) or floats (see core/lanes.ts). */
  onGrid: bool;
  axes: i32;
  leafLanes: i32;
  /** On the grid, a coordinate c is held as the step nearest to 256·scale·(c − offset). */
  offset: f32;
  scale: f32;
  /** The number of levels that a search passes above the boxes. 0 makes every search a plain scan. */
  height: i32;
  levelBlocks: usize;
  levelLanes: usize;
  /** Set if its boxes were sorted into leaves. Its runs are the leaves. */
  splits: Splits;

  blocks(level: i32): usize {
    return usize(intAt(this.levelBlocks, level));
  }

  lanes(level: i32): i32 {
    return intAt(this.levelLanes, level);
  }

  blockLanes(level: i32): i32 {
    return level === 0 ? this.leafLanes : LANES;
  }

  blockCount(level: i32): i32 {
    return (this.lanes(level) + this.blockLanes(level) - 1) >> ctz(this.blockLanes(level));
  }

  block(level: i32, index: i32): usize {
    return this.blocks(level) + usize(index) * this.blockBytes(level);
  }

  blockBytes(level: i32): usize {
    return usize(this.axes) * (this.onGrid ? usize(2 * this.blockLanes(level)) : AXIS_BYTES);
  }
}

function addLevel(tree: Tree, level: i32, lanes: i32, axes: i32): void {
  setInt(tree.levelLanes, level, lanes);
  const blockBytes = tree.blockBytes(level);
  const blocks = reserve(f64(tree.blockCount(level)) * f64(blockBytes));
  setInt(tree.levelBlocks, level, i32(blocks));
  if (lanes > 0 && !tree.onGrid) clearBlock(blocks + usize(tree.blockCount(level) - 1) * blockBytes, axes);
}

function packFloats(tree: Tree, boxes: Boxes): void {
  for (let index = 0; index < tree.lanes(0); index++)
    copyToLane(boxes, intAt(tree.ids, index), tree.block(0, index >> 4), index & 15);
}

/** No byte is infinitely far away, so spare lanes repeat the last box. */
function packBytes(tree: Tree, boxes: Boxes): void {
  const axes = boxes.axes;
  const width = usize(tree.leafLanes);
  const offset = tree.offset;
  const scale = tree.scale;
  const toUpper = boxes.upper - boxes.lower;
  const last = tree.lanes(0) - 1;
  for (let index = 0, end = tree.blockCount(0) * i32(width); index < end; index++) {
    let bounds = tree.blocks(0) + (usize(index) & -width) * usize(2 * axes) + (usize(index) & (width - 1));
    let cell = wordAddress(boxes.lower, intAt(tree.ids, min(index, last)) * axes);
    for (const boxEnd = wordAddress(cell, axes); cell < boxEnd; cell += 4, bounds += 2 * width) {
      store<u8>(bounds, stepOf((load<f32>(cell) - offset) * scale));
      store<u8>(bounds + width, stepOf((load<f32>(cell + toUpper) - offset) * scale));
    }
  }
}

function addParents(tree: Tree, axes: i32): void {
  const below = tree.height++;
  const children = tree.blockCount(below);
  addLevel(tree, below + 1, children, axes);
  const lanes = tree.onGrid ? tree.blockCount(below + 1) * LANES : children;
  for (let lane = 0; lane < lanes; lane++) {
    const child = tree.block(below, min(lane, children - 1));
    const parent = tree.block(below + 1, lane >> 4);
    if (tree.onGrid) summariseGrid(child, tree.blockLanes(below), axes, parent, lane & 15);
    else summarise(child, min(LANES, tree.lanes(below) - lane * LANES), axes, parent, lane & 15);
  }
}

function newTree(ids: usize, count: i32, axes: i32, leafLanes: i32): Tree {
  const tree = changetype<Tree>(reserve(offsetof<Tree>() + MAX_LEVELS * 8));
  tree.levelBlocks = changetype<usize>(tree) + offsetof<Tree>();
  tree.levelLanes = wordAddress(tree.levelBlocks, MAX_LEVELS);
  tree.ids = ids;
  tree.axes = axes;
  tree.onGrid = leafLanes > LANES;
  tree.leafLanes = leafLanes;
  tree.offset = 0;
  tree.scale = 1;
  tree.height = 0;
  addLevel(tree, 0, count, axes);
  return tree;
}

/** The mean over a tree's leaves of their greatest width, in steps. */
function meanLeafSteps(tree: Tree, axes: i32): i32 {
  let total = 0;
  for (let leaf = 0; leaf < tree.lanes(1); leaf++) {
    let bounds = tree.block(1, leaf >> 4) + usize(leaf & 15);
    let widest = 0;
    for (let axis = 0; axis < axes; axis++, bounds += 32)
      widest = max(widest, i32(load<u8>(bounds, 16)) - i32(load<u8>(bounds)));
    total += widest;
  }
  return total / tree.lanes(1);
}

/** The boxes of `exact` in the same order, rounded to bytes; or 0 where that would not help. */
export function buildCoarseTree(boxes: Boxes, exact: Tree): usize {
  if (exact.height === 0 || boxes.axes < LEAST_COARSE_AXES || boxes.count < LEAST_COARSE_BOXES) return 0;
  let least = f32x4.splat(Infinity);
  let greatest = f32x4.splat(-Infinity);
  for (let cell = 0; cell < boxes.count * boxes.axes; cell++) {
    if (isNaN(floatAt(boxes.lower, cell))) return 0;
    least = f32x4.pmin(least, v128.load32_zero(wordAddress(boxes.lower, cell)));
    greatest = f32x4.pmax(greatest, v128.load32_zero(wordAddress(boxes.upper, cell)));
  }
  const range = f32x4.extract_lane(f32x4.sub(greatest, least), 0);
  if (range < 1e-20) return 0;
  const position = mark();
  const tree = newTree(exact.ids, boxes.count, boxes.axes, WIDE_LANES);
  tree.offset = f32x4.extract_lane(least, 0);
  tree.scale = 0.99 / range;
  packBytes(tree, boxes);
  do addParents(tree, boxes.axes);
  while (tree.blockCount(tree.height) > TOP_COARSE_BLOCKS);
  if (meanLeafSteps(tree, boxes.axes) >= LEAST_COARSE_STEPS) return changetype<usize>(tree);
  release(position);
  return 0;
}

/** Indexes the listed boxes, taking over `ids`. Unless `indexed`, they are only laid out for scanning. */
export function buildTree(boxes: Boxes, ids: usize, count: i32, indexed: bool, onGrid: bool): Tree {
  const tree = newTree(ids, count, boxes.axes, onGrid ? LEAF_LANES : LANES);
  const leaves = tree.blockCount(0);
  const hasLevels = indexed && leaves > (onGrid ? TOP_GRID_LEAVES : TOP_BLOCKS);
  const isSwept = indexed && onGrid;
  if (hasLevels || (isSwept && leaves > 1))
    tree.splits = splitBoxes(boxes, ids, count, tree.leafLanes, onGrid ? WORDS : PAIRS);
  if (onGrid) packBytes(tree, boxes);
  else packFloats(tree, boxes);
  if (isSwept) addParents(tree, boxes.axes);
  while (hasLevels && tree.blockCount(tree.height) > TOP_BLOCKS) addParents(tree, boxes.axes);
  // scores/sweep.ts reads the hulls on level 1 even where a search would gain nothing from them.
  if (!hasLevels) tree.height = 0;
  return tree;
}
