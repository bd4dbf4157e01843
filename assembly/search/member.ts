import { Boxes, BoxMetadata } from "../core/boxes";
import { gammaUnlessUnit } from "../core/lanes";
import { sequence } from "../core/samples";
import {
  intAt,
  mark,
  release,
  reserve,
  reserveWords,
  reserveZeros,
  setInt,
  wordAddress,
} from "../core/workspace";
import { buildCoarseTree, buildTree, Tree } from "./tree";

// In the order of TIE_RULES in src/kernel/contract/prediction.ts.
export const BY_COUNT: i32 = 0;
export const BY_CORNERS: i32 = 2;

/** In place of a winner: only the tree can tell. */
export const UNANSWERED: i32 = -1;
export const FIRST_CELL_CREDIT: i32 = 4096;
const LEAST_ROWS_FOR_DUPLICATES: i32 = 64;

/**
 * One list of boxes made ready for prediction: one tree over all of them, or one for each class.
 * Its `gamma` is 0 when every γ is 1.
 */
@unmanaged
export class Member extends BoxMetadata {
  onGrid: bool;
  isIndexed: bool;
  trees: usize;
  /** With a tree for each class that it has boxes of: their number, and the class of each tree. */
  classes: i32;
  treeLabels: usize;
  /** The tree that filter.ts searches first, or 0. */
  coarse: usize;
  /** See cells/layout.ts. 0 until the host asks for them, and again once they have proved useless. */
  cells: usize;
  /** The rows that the cells answered, less those that they did not. */
  cellCredit: i32;
  /** The boxes that tied in searches of the tree, less USUAL_TIES for each search. */
  tieExcess: i64;
  /** Duplicates are sought among more rows than this. */
  rowsForDuplicates: i32;

  /** GFMM membership with γ = 1, for which the searches are specialised. */
  get isUsual(): bool {
    return this.gamma === 0 && !this.isSimpson;
  }

  tree(index: i32): Tree {
    return changetype<Tree>(intAt(this.trees, index));
  }
}

function copyWords(source: usize, count: i32): usize {
  const copy = reserveWords(count);
  memory.copy(copy, source, usize(count) << 2);
  return copy;
}

/** Keeps no pointer into `boxes`, whose memory the host may use again. */
function newMember(boxes: Boxes, isIndexed: bool, onGrid: bool): Member {
  const member = changetype<Member>(reserve(offsetof<Member>()));
  memory.copy(changetype<usize>(member), changetype<usize>(boxes), offsetof<BoxMetadata>());
  member.isIndexed = isIndexed;
  member.onGrid = onGrid;
  member.features = copyWords(boxes.features, boxes.axes);
  member.gamma = gammaUnlessUnit(copyWords(boxes.gamma, boxes.axes), boxes.axes);
  member.codeCounts = copyWords(boxes.codeCounts, boxes.axes);
  let codeCount = 0;
  for (let axis = 0; axis < boxes.axes; axis++) codeCount += intAt(boxes.codeCounts, axis);
  member.codes = copyWords(boxes.codes, codeCount);
  member.coarse = 0;
  member.cells = 0;
  member.cellCredit = FIRST_CELL_CREDIT;
  member.tieExcess = 0;
  member.rowsForDuplicates = LEAST_ROWS_FOR_DUPLICATES;
  return member;
}

export function indexTogether(boxes: Boxes, indexed: bool): Member {
  const member = newMember(boxes, indexed, false);
  member.trees = reserveWords(1);
  member.labels = copyWords(boxes.labels, boxes.count);
  member.counts = copyWords(boxes.counts, boxes.count);
  const tree = buildTree(boxes, sequence(boxes.count), boxes.count, indexed, false);
  setInt(member.trees, 0, changetype<i32>(tree));
  if (member.isUsual) member.coarse = buildCoarseTree(boxes, tree);
  return member;
}

/** A counting sort. Lists the classes as they are met, with where each one's `ids` end, and returns their number. */
function groupByClass(boxes: Boxes, classes: i32, ids: usize, labels: usize, ends: usize): i32 {
  const position = mark();
  // These go from sizes, to starts, to ends.
  const places = reserveZeros(classes);
  let groups = 0;
  for (let box = 0; box < boxes.count; box++) {
    const label = intAt(boxes.labels, box);
    if (intAt(places, label) === 0) setInt(labels, groups++, label);
    setInt(places, label, intAt(places, label) + 1);
  }
  for (let group = 0, start = 0; group < groups; start = intAt(ends, group++)) {
    setInt(ends, group, start + intAt(places, intAt(labels, group)));
    setInt(places, intAt(labels, group), start);
  }
  for (let box = 0; box < boxes.count; box++) {
    const label = intAt(boxes.labels, box);
    setInt(ids, intAt(places, label), box);
    setInt(places, label, intAt(places, label) + 1);
  }
  release(position);
  return groups;
}

export function indexByClass(boxes: Boxes, indexed: bool, classes: i32, onGrid: bool): Member {
  const member = newMember(boxes, indexed, onGrid);
  const ids = reserveWords(boxes.count);
  member.treeLabels = reserveWords(min(classes, boxes.count));
  member.trees = reserveWords(min(classes, boxes.count));
  // Each tree takes the place of its group's end.
  member.classes = groupByClass(boxes, classes, ids, member.treeLabels, member.trees);
  for (let group = 0, start = 0; group < member.classes; group++) {
    const end = intAt(member.trees, group);
    const tree = buildTree(boxes, wordAddress(ids, start), end - start, indexed, onGrid);
    setInt(member.trees, group, changetype<i32>(tree));
    start = end;
  }
  return member;
}
