import { Boxes, BoxFacts } from "../boxes";
import { gammaUnlessUnit } from "../lanes";
import { sequence } from "../samples";
import { intAt, reserve, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { buildCoarseTree, buildTree, Tree } from "./tree";

// In the order of TIE_RULES in src/kernel/contract.ts.
export const BY_COUNT: i32 = 0;
export const BY_CENTRE: i32 = 1;

/** In place of a winner: only the tree can tell. */
export const UNANSWERED: i32 = -1;
export const FIRST_CELL_CREDIT: i32 = 4096;
const LEAST_ROWS_FOR_REPEATS: i32 = 64;

/**
 * One list of boxes made ready for prediction: one tree over all of them, or one for each class.
 * Its `gamma` is 0 when every γ is 1.
 */
@unmanaged
export class Member extends BoxFacts {
  onGrid: bool;
  isIndexed: bool;
  trees: usize;
  /** The tree that filter.ts searches first, or 0. */
  coarse: usize;
  /** See segments.ts. 0 until the host asks for them. */
  segments: usize;
  /** See cells/layout.ts. 0 until the host asks for them, and again once they have proved useless. */
  cells: usize;
  /** The rows that the cells answered, less those that they did not. */
  cellCredit: i32;
  /** The boxes that tied in searches of the tree, less USUAL_TIES for each search. */
  tieExcess: i64;
  /** Repeats are sought among more rows than this. */
  rowsForRepeats: i32;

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
function newMember(boxes: Boxes, trees: i32, isIndexed: bool, onGrid: bool): Member {
  const member = changetype<Member>(reserve(offsetof<Member>()));
  memory.copy(changetype<usize>(member), changetype<usize>(boxes), offsetof<BoxFacts>());
  member.isIndexed = isIndexed;
  member.onGrid = onGrid;
  member.features = copyWords(boxes.features, boxes.axes);
  member.gamma = gammaUnlessUnit(copyWords(boxes.gamma, boxes.axes), boxes.axes);
  member.codeCounts = copyWords(boxes.codeCounts, boxes.axes);
  let codeCount = 0;
  for (let axis = 0; axis < boxes.axes; axis++) codeCount += intAt(boxes.codeCounts, axis);
  member.codes = copyWords(boxes.codes, codeCount);
  member.coarse = 0;
  member.segments = 0;
  member.cells = 0;
  member.cellCredit = FIRST_CELL_CREDIT;
  member.tieExcess = 0;
  member.rowsForRepeats = LEAST_ROWS_FOR_REPEATS;
  member.trees = reserveWords(trees);
  return member;
}

export function indexTogether(boxes: Boxes, indexed: bool): Member {
  const member = newMember(boxes, 1, indexed, false);
  member.labels = copyWords(boxes.labels, boxes.count);
  member.counts = copyWords(boxes.counts, boxes.count);
  const tree = buildTree(boxes, sequence(boxes.count), boxes.count, indexed, false);
  setInt(member.trees, 0, changetype<i32>(tree));
  if (member.gamma === 0 && !member.isSummed) member.coarse = buildCoarseTree(boxes, tree);
  return member;
}

export function indexByClass(boxes: Boxes, indexed: bool, classes: i32, onGrid: bool): Member {
  const member = newMember(boxes, classes, indexed, onGrid);
  // A counting sort: `ends` goes from sizes, to starts, to ends.
  const ends = reserveZeros(classes);
  for (let box = 0; box < boxes.count; box++) {
    const label = intAt(boxes.labels, box);
    setInt(ends, label, intAt(ends, label) + 1);
  }
  for (let label = 0, start = 0; label < classes; label++) {
    const size = intAt(ends, label);
    setInt(ends, label, start);
    start += size;
  }
  const ids = reserveWords(boxes.count);
  for (let box = 0; box < boxes.count; box++) {
    const label = intAt(boxes.labels, box);
    setInt(ids, intAt(ends, label), box);
    setInt(ends, label, intAt(ends, label) + 1);
  }
  for (let label = 0, start = 0; label < classes; label++) {
    const tree = buildTree(boxes, wordAddress(ids, start), intAt(ends, label) - start, indexed, onGrid);
    setInt(member.trees, label, changetype<i32>(tree));
    start = intAt(ends, label);
  }
  return member;
}
