// Merging starts with a box for every sample and removes most of them, which leaves loose, nearly empty nodes.
// Building the trees again by median splits changes no search's result, only its time.

import { Boxes, copyToLane } from "../core/boxes";
import { Counter, countUse } from "../core/counters";
import { LANES } from "../core/lanes";
import { PAIRS } from "../core/queries";
import { sequence } from "../core/samples";
import { splitBoxes } from "../core/splits";
import { intAt, mark, release, reserveWords, reserveZeros, setInt, wordAddress } from "../core/workspace";
import { appendEntry, copyFromLeaf, Forest, freeNode, Node, newNode, reportBounds } from "./forest";

const LEAST_CHANGES: i32 = 1024;

/** Moves the boxes below a node to the end of `boxes`, with their numbers in `numbers`, and frees the nodes. */
function drain(forest: Forest, node: Node, boxes: Boxes, numbers: usize): void {
  for (let lane = 0; lane < node.size; lane++) {
    if (!node.isLeaf) {
      drain(forest, node.child(lane), boxes, numbers);
      continue;
    }
    const cell = boxes.count * boxes.axes;
    copyFromLeaf(forest, node.entry(lane), wordAddress(boxes.lower, cell), wordAddress(boxes.upper, cell), 1);
    setInt(numbers, boxes.count++, node.entry(lane));
  }
  freeNode(forest, node);
}

/** Replaces the first entries of `order` by the leaves that hold its boxes, and returns their number. */
function fillLeaves(forest: Forest, boxes: Boxes, numbers: usize, order: usize): i32 {
  let leaves = 0;
  for (let first = 0; first < boxes.count; first += LANES) {
    const leaf = newNode(forest, true);
    for (let index = first; index < min(first + LANES, boxes.count); index++) {
      const box = intAt(order, index);
      copyToLane(boxes, box, leaf.block, appendEntry(forest, leaf, intAt(numbers, box)));
    }
    setInt(order, leaves++, changetype<i32>(leaf));
  }
  return leaves;
}

/** Replaces the first of `nodes` by their parents, and returns their number. */
function addParents(forest: Forest, nodes: usize, count: i32): i32 {
  let parents = 0;
  for (let first = 0; first < count; first += LANES) {
    const parent = newNode(forest, false);
    for (let index = first; index < min(first + LANES, count); index++) {
      appendEntry(forest, parent, intAt(nodes, index));
      reportBounds(forest, changetype<Node>(intAt(nodes, index)));
    }
    setInt(nodes, parents++, changetype<i32>(parent));
  }
  return parents;
}

function countBoxes(node: Node): i32 {
  if (node.isLeaf) return node.size;
  let count = 0;
  for (let lane = 0; lane < node.size; lane++) count += countBoxes(node.child(lane));
  return count;
}

function repackTree(forest: Forest, label: i32, gamma: usize): void {
  const size = countBoxes(forest.root(label));
  if (size <= LANES) return;
  const position = mark();
  // Splits read only the bounds and γ.
  const boxes = changetype<Boxes>(reserveZeros(offsetof<Boxes>() >> 2));
  boxes.axes = forest.axes;
  boxes.gamma = gamma;
  boxes.lower = reserveWords(size, forest.axes);
  boxes.upper = reserveWords(size, forest.axes);
  const numbers = reserveWords(size);
  drain(forest, forest.root(label), boxes, numbers);
  const order = sequence(size);
  splitBoxes(boxes, order, size, LANES, PAIRS);
  const end = mark();
  let count = fillLeaves(forest, boxes, numbers, order);
  while (count > 1) count = addParents(forest, order, count);
  setInt(forest.roots, label, intAt(order, 0));
  // Any node that was not a spare one lies above the scratch, which must then stay.
  if (mark() === end) release(position);
}

/** Repacks once the boxes that came and went are half as many as those that are there. */
export function repackIfSparse(forest: Forest, gamma: usize): void {
  if (forest.changes < max(LEAST_CHANGES, forest.liveCount >> 1) || !forest.indexed) return;
  forest.changes = 0;
  countUse(Counter.repacks, 1);
  for (let label = 0; label < forest.classes; label++) repackTree(forest, label, gamma);
}
