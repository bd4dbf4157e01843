// Median splits that sort boxes into equal runs, and lead a query to the run that is probably nearest.

import { Boxes } from "./boxes";
import { queryWord } from "./bytes";
import { boxCentre, cutAt, mostSpreadAxis, orderedBits, partition } from "./median";
import { axisBytesOf, POINTS, WORDS } from "./queries";
import { intAt, reserve, wordAddress } from "./workspace";

/**
 * A query goes above if its word, with the bits of `flip` inverted, is greater than `threshold` as an i32.
 * That orders steps and floats of either sign alike. The end of a path leads back to itself.
 */
@unmanaged
export class Split {
  axisOffset: usize;
  /** At the end of a path, the number of its run. */
  flip: i32;
  threshold: i32;
  /** The entry for the side above follows it. */
  below: Split;

  get above(): Split {
    return changetype<Split>(changetype<usize>(this.below) + offsetof<Split>());
  }
}

@unmanaged
export class Splits {
  layout: i32;
  runLength: i32;
  runs: i32;
  root: Split;
  depth: i32;
  nextEntry: usize;
}

/** Orders `count` boxes, which start at run number `first`, and makes `split` lead to them. */
function arrange(splits: Splits, split: Split, boxes: Boxes, ids: usize, count: i32, first: i32): i32 {
  const runs = (count + splits.runLength - 1) / splits.runLength;
  if (runs === 1) {
    split.axisOffset = 0;
    split.flip = first;
    split.threshold = i32.MAX_VALUE;
    split.below = split;
    return 0;
  }
  // Split between whole subtrees, so that no node, nor any coarse leaf, straddles a split made above it.
  let subtree = 1;
  while (subtree * 4 < runs) subtree *= 4;
  const runsBelow = max(1, (runs + subtree) / (2 * subtree)) * subtree;
  const rank = runsBelow * splits.runLength;
  const axis = mostSpreadAxis(boxes, ids, count);
  partition(boxes, ids, count, rank, axis);

  // Only cells have faces, which are worth a further pass over the boxes.
  const median =
    splits.layout === POINTS
      ? cutAt(boxes, ids, count, rank, axis)
      : boxCentre(boxes, intAt(ids, rank), axis) / 2;
  const word = splits.layout === WORDS ? queryWord(median) : reinterpret<i32>(median);
  split.axisOffset = usize(axis) * axisBytesOf(splits.layout);
  split.flip = splits.layout === WORDS ? i32.MIN_VALUE : word ^ orderedBits(word);
  split.threshold = max(word ^ split.flip, i32.MIN_VALUE + 1) - 1;
  split.below = changetype<Split>(splits.nextEntry);
  splits.nextEntry += 2 * offsetof<Split>();
  const below = arrange(splits, split.below, boxes, ids, rank, first);
  return (
    1 +
    max(below, arrange(splits, split.above, boxes, wordAddress(ids, rank), count - rank, first + runsBelow))
  );
}

/** Reorders `ids`, run by run. */
export function splitBoxes(boxes: Boxes, ids: usize, count: i32, runLength: i32, layout: i32): Splits {
  const splits = changetype<Splits>(reserve(offsetof<Splits>()));
  splits.layout = layout;
  splits.runLength = runLength;
  splits.runs = (count + runLength - 1) / runLength;
  splits.root = changetype<Split>(reserve(f64(2 * splits.runs) * offsetof<Split>()));
  splits.nextEntry = changetype<usize>(splits.root) + offsetof<Split>();
  splits.depth = arrange(splits, splits.root, boxes, ids, count, 0);
  return splits;
}

function follow(split: Split, query: usize): Split {
  const isAbove = (load<i32>(query + split.axisOffset) ^ split.flip) > split.threshold;
  return changetype<Split>(changetype<usize>(split.below) + usize(isAbove) * offsetof<Split>());
}

function followTwice(split: Split, query: usize): Split {
  return follow(follow(split, query), query);
}

/** Writes each query's run to `runs`. All take two steps at a time, so that none waits for its own loads. */
export function findRuns(splits: Splits, queries: usize, count: i32, axes: i32, runs: usize): void {
  const stride = usize(axes) * axisBytesOf(splits.layout);
  const end = wordAddress(runs, count);
  const root = splits.root;
  for (let run = runs, query = queries; run < end; run += 4, query += stride)
    store<Split>(run, followTwice(root, query));
  for (let step = splits.depth - 4; step > 0; step -= 2) {
    for (let run = runs, query = queries; run < end; run += 4, query += stride)
      store<Split>(run, followTwice(load<Split>(run), query));
  }
  for (let run = runs, query = queries; run < end; run += 4, query += stride)
    store<i32>(run, followTwice(load<Split>(run), query).flip);
}
