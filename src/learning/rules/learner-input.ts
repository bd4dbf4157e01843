// What every learning rule shares: its samples, and the classes and counts of the boxes being learnt.

import { pick, sequence } from "../../core/arrays";
import type { TrainingSet } from "../../data/training-set";
import type { Axes, Boxes, Membership } from "../../kernel/contract/prediction";
import { project } from "../../kernel/contract/project";
import { selectBoxes } from "../../kernel/contract/select-boxes";
import type { BoxEditor, TrainingKernel } from "../../kernel/contract/training";

export const NONE = -1;

/** Samples to learn in order, after any boxes that are already there. */
export interface LearnerInput {
  readonly kernel: TrainingKernel;
  readonly space: Axes & Membership;
  readonly classCount: number;
  /** The class number that stands for no label, or NONE. */
  readonly unlabelled: number;
  readonly start: Boxes | null;
  readonly ranges: Float32Array;
  readonly labels: Int32Array;
  /** Null if all are 1. */
  readonly weights: Int32Array | null;
}

const SPARE_CELLS = 2 ** 19;
/** Fresh memory costs more than filling it, so one array is lent to each input in turn. Null while it is out. */
let spare: Float32Array | null = null;

/** Gives `learn` the listed rows as its input, which it must not keep. */
export function learnRows(
  { kernel, set, space, start }: Pick<LearnerInput, "kernel" | "space" | "start"> & { set: TrainingSet },
  rows: Int32Array,
  learn: (input: LearnerInput) => Boxes,
): Boxes {
  const cells = 2 * rows.length * space.features.length;
  const room = (cells <= SPARE_CELLS && spare) || new Float32Array(Math.max(cells, SPARE_CELLS));
  spare = null;
  const ranges = project(space, set.samples, rows, room.subarray(0, cells));
  const [labels, unlabelled] = [pick(set.labels, rows), set.classes[0] === null ? 0 : NONE];
  const boxes = learn({
    kernel,
    space,
    classCount: set.classCount,
    unlabelled,
    start,
    ranges,
    labels,
    weights: null,
  });
  if (room.length === SPARE_CELLS) spare = room;
  return boxes;
}

function rangesOf(lists: readonly Boxes[], tail: Float32Array = new Float32Array()): Float32Array {
  const ranges = new Float32Array(lists.reduce((cells, { lower }) => cells + 2 * lower.length, tail.length));
  let pair = 0;
  for (const { lower, upper } of lists) {
    for (let cell = 0; cell < lower.length; cell++) {
      ranges[pair++] = lower[cell];
      ranges[pair++] = upper[cell];
    }
  }
  ranges.set(tail, pair);
  return ranges;
}

/** The same input with these boxes as its samples, each with its count as its weight if `isWeighted`. */
export function withBoxesAsSamples(
  input: LearnerInput,
  lists: readonly Boxes[],
  isWeighted: boolean,
): LearnerInput {
  const joined = (part: "labels" | "counts") => Int32Array.from(lists.flatMap((boxes) => [...boxes[part]]));
  return {
    ...input,
    ranges: rangesOf(lists),
    labels: joined("labels"),
    weights: isWeighted ? joined("counts") : null,
  };
}

/** The boxes while a rule runs. A removed box has a count of 0. */
export class BoxList {
  readonly labels: number[] = [];
  readonly counts: number[] = [];
  readonly axes: number;
  readonly unlabelled: number;
  readonly classCount: number;

  constructor(
    readonly editor: BoxEditor,
    private readonly input: LearnerInput,
    private readonly ranges: Float32Array,
  ) {
    this.axes = input.space.features.length;
    this.unlabelled = input.unlabelled;
    this.classCount = input.classCount;
  }

  /** Skips samples that have no set axis. */
  forEachSample(learn: (sample: number, label: number, weight: number) => void): void {
    const { labels, weights, start } = this.input;
    const { ranges, axes } = this;
    const first = start?.labels.length ?? 0;
    for (let index = 0; index < labels.length; index++) {
      let axis = 0;
      while (axis < axes && Number.isNaN(ranges[2 * ((first + index) * axes + axis)])) axis++;
      if (axis < axes) learn(first + index, labels[index], weights ? weights[index] : 1);
    }
  }

  rangeOf(sample: number): Float32Array {
    return this.ranges.subarray(2 * sample * this.axes, 2 * (sample + 1) * this.axes);
  }

  newRange(): Float32Array {
    return new Float32Array(2 * this.axes);
  }

  add(sample: number, label: number, weight: number): number {
    this.labels.push(label);
    this.counts.push(weight);
    return this.editor.add(sample, label);
  }

  /** Counts a sample in a box. An unlabelled box takes the label. */
  credit(box: number, label: number, weight: number): void {
    this.counts[box] += weight;
    if (this.labels[box] !== this.unlabelled || label === this.unlabelled) return;
    this.labels[box] = label;
    this.editor.relabel(box, label);
  }

  write(box: number, range: Float32Array): void {
    this.editor.write(box, this.editor.stage(range));
  }

  /** The first box of a compatible class that contains the sample. */
  firstContaining(sample: number, label: number): number {
    const { editor, unlabelled } = this;
    if (unlabelled === NONE) return editor.firstContaining(sample, label);
    const compatible = label === unlabelled ? sequence(this.classCount) : Int32Array.of(label, unlabelled);
    return (
      compatible
        .map((other) => editor.firstContaining(sample, other))
        .sort()
        .find((box) => box !== NONE) ?? NONE
    );
  }
}

export function runRule(input: LearnerInput, rule: (list: BoxList) => void): Boxes {
  const { kernel, space, start, classCount, unlabelled } = input;
  const ranges = start ? rangesOf([start], input.ranges) : input.ranges;
  let [labels, counts] = [new Int32Array(), new Int32Array()];
  const bounds = kernel.learn({ ranges, gamma: space.gamma, classCount, unlabelled }, (editor) => {
    const list = new BoxList(editor, input, ranges);
    for (let box = 0; start && box < start.labels.length; box++)
      list.add(box, start.labels[box], start.counts[box]);
    rule(list);
    [labels, counts] = [new Int32Array(list.labels), new Int32Array(list.counts)];
  });
  const boxes = { ...space, ...bounds, labels, counts };
  return counts.includes(0)
    ? selectBoxes(
        boxes,
        sequence(counts.length).filter((box) => counts[box] > 0),
      )
    : boxes;
}
