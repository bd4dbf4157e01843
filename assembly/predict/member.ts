import { Boxes } from "../boxes";
import { gammaUnlessUnit, PAIR_BYTES } from "../lanes";
import { Samples, sequence } from "../samples";
import { floatAt, intAt, reserve, reserveWords, reserveZeros, setInt, wordAddress } from "../workspace";
import { queryWord } from "./grid";
import { buildCoarseTree, buildTree, Tree } from "./tree";

// In the order of TIE_RULES in src/kernel/contract.ts.
export const BY_COUNT: i32 = 0;
export const BY_CENTRE: i32 = 1;

/** One list of boxes made ready for prediction: one tree over all of them, or one for each class. */
@unmanaged
export class Member {
  count: i32;
  axes: i32;
  onGrid: bool;
  /** Whether membership is Simpson's. */
  isSummed: bool;
  tieRule: i32;
  features: usize;
  /** 0 when every γ is 1. */
  gamma: usize;
  codeCounts: usize;
  codes: usize;
  labels: usize;
  counts: usize;
  trees: usize;
  /** The tree that filter.ts searches first, or 0. */
  coarse: usize;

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
function newMember(boxes: Boxes, trees: i32, onGrid: bool): Member {
  const member = changetype<Member>(reserve(offsetof<Member>()));
  member.count = boxes.count;
  member.axes = boxes.axes;
  member.onGrid = onGrid;
  member.isSummed = boxes.isSummed;
  member.tieRule = boxes.tieRule;
  member.features = copyWords(boxes.features, boxes.axes);
  member.gamma = gammaUnlessUnit(copyWords(boxes.gamma, boxes.axes), boxes.axes);
  member.codeCounts = copyWords(boxes.codeCounts, boxes.axes);
  let codeCount = 0;
  for (let axis = 0; axis < boxes.axes; axis++) codeCount += intAt(boxes.codeCounts, axis);
  member.codes = copyWords(boxes.codes, codeCount);
  member.coarse = 0;
  member.trees = reserveWords(trees);
  return member;
}

export function indexTogether(boxes: Boxes, indexed: bool): Member {
  const member = newMember(boxes, 1, false);
  member.labels = copyWords(boxes.labels, boxes.count);
  member.counts = copyWords(boxes.counts, boxes.count);
  const tree = buildTree(boxes, sequence(boxes.count), boxes.count, indexed, false);
  setInt(member.trees, 0, changetype<i32>(tree));
  if (member.gamma === 0 && !member.isSummed) member.coarse = buildCoarseTree(boxes, tree);
  return member;
}

export function indexByClass(boxes: Boxes, indexed: bool, classes: i32, onGrid: bool): Member {
  const member = newMember(boxes, classes, onGrid);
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

function storeAxis(target: usize, lower: f32, upper: f32, onGrid: bool): void {
  if (onGrid) {
    store<i32>(target, queryWord(lower));
  } else {
    store<f32>(target, lower);
    store<f32>(target, upper, 4);
  }
}

/** Writes the listed rows as the member sees them to `target`, one query after another. */
export function project(
  member: Member,
  samples: Samples,
  rows: usize,
  count: i32,
  target: usize,
  onGrid: bool,
): void {
  const axisBytes: usize = onGrid ? 4 : PAIR_BYTES;
  const stride = usize(member.axes) * axisBytes;
  let codes = member.codes;
  for (let axis = 0; axis < member.axes; axis++) {
    const columnStart = intAt(member.features, axis) * samples.rows;
    const lower = wordAddress(samples.lower, columnStart);
    const upper = wordAddress(samples.upper, columnStart);
    const codeCount = intAt(member.codeCounts, axis);
    let cursor = target + usize(axis) * axisBytes;
    if (codeCount === 0) {
      for (let index = 0; index < count; index++, cursor += stride) {
        const row = intAt(rows, index);
        storeAxis(cursor, floatAt(lower, row), floatAt(upper, row), onGrid);
      }
    } else {
      for (let index = 0; index < count; index++, cursor += stride) {
        const code = floatAt(codes, i32(floatAt(lower, intAt(rows, index))));
        storeAxis(cursor, code, code, onGrid);
      }
      codes = wordAddress(codes, codeCount);
    }
  }
}
