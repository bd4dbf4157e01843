import { sequence } from "../core/arrays";
import { numberIn, oneOf, type Validators } from "../core/options";
import type { Boxes, Kernel, Samples } from "../kernel/contract/prediction";
import { selectBoxes } from "../kernel/contract/select-boxes";

/** The options of `prune`. */
export interface PruneOptions {
  /** A box stays if it is right on at least this share of the validation rows that it wins. Default 0.5. */
  readonly threshold?: number;
  /** Whether boxes that win no row stay. By default they go, unless that lowers the validation accuracy. */
  readonly keepUnused?: boolean;
}

export const pruneValidators: Validators<PruneOptions> = {
  threshold: numberIn(0, 1),
  keepUnused: oneOf(true, false),
};

export interface Validation {
  readonly kernel: Kernel;
  readonly samples: Samples;
  readonly labels: Int32Array;
  readonly classCount: number;
}

export function prune(
  boxes: Boxes,
  { kernel, samples, labels, classCount }: Validation,
  options: PruneOptions,
): Boxes {
  const { threshold = 0.5, keepUnused = false } = options;
  if (boxes.labels.length === 0) return boxes;
  const winnersIn = (list: Boxes) => kernel.listWinners({ members: [list], classCount }, samples);
  const hitsOf = (list: Boxes) =>
    winnersIn(list).filter((box, row) => list.labels[box] === labels[row]).length;
  const all = sequence(boxes.labels.length);
  const wins = new Int32Array(all.length);
  const hits = new Int32Array(all.length);
  for (const [row, box] of winnersIn(boxes).entries()) {
    wins[box]++;
    if (boxes.labels[box] === labels[row]) hits[box]++;
  }
  // The rows say nothing of the unused boxes of a class that they lack.
  const validated = new Set(labels);
  const isGood = (box: number) =>
    wins[box] > 0 ? hits[box] / wins[box] >= threshold : !validated.has(boxes.labels[box]);
  const keeping = (isKept: (box: number) => unknown) => selectBoxes(boxes, all.filter(isKept));
  const withUnused = keeping((box) => isGood(box) || wins[box] === 0);
  // A class with no good box keeps its first one.
  const represented = new Set(all.filter(isGood).map((box) => boxes.labels[box]));
  const standsIn = (box: number) => !represented.has(boxes.labels[box]) && represented.add(boxes.labels[box]);
  const withoutUnused = keeping((box) => isGood(box) || standsIn(box));
  if (withUnused.labels.length === 0) return withoutUnused;
  return keepUnused || hitsOf(withUnused) > hitsOf(withoutUnused) ? withUnused : withoutUnused;
}
