// Rows drawn from a model's boxes, in place of the training rows, which a model does not keep.
// A member knows only some columns, so a row is pieced together from boxes of one class in several
// members, each chosen to fit the cells that the row has so far.

import { firstAbove, sequence } from "../../core/arrays";
import { Random } from "../../core/random";
import { type Column, FIRST_CATEGORY } from "../../data/columns";
import { rowsByClass } from "../../data/labels";
import { hasWholeValues, valueAt } from "../../data/scale";
import type { Cell } from "../../data/table";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { Fitted } from "../../fitted/scorer";
import { codeTablesOf } from "../../kernel/contract/codes";
import type { Boxes, Samples } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import { boundsOf, holdsCategory, missingCoordinates } from "./near-box";

/** How many boxes are drawn in search of one that holds the row so far. */
const TRIES = 48;

/** Draws places in a list, in proportion to their weights. */
class WeightedSampler {
  private readonly totals: Float64Array;
  readonly total: number;

  constructor(weights: ArrayLike<number>) {
    let total = 0;
    this.totals = new Float64Array(weights.length);
    for (let place = 0; place < weights.length; place++) this.totals[place] = total += weights[place];
    this.total = total;
  }

  draw(random: Random): number {
    return Math.min(this.totals.length - 1, firstAbove(this.totals, random.next() * this.total));
  }
}

interface MemberSampler {
  readonly boxes: Boxes;
  readonly codes: readonly Float32Array[];
  /** For each class, its boxes, weighted by their rows. */
  readonly classes: readonly { readonly list: Int32Array; readonly sampler: WeightedSampler }[];
}

function memberSamplerOf(boxes: Boxes, classCount: number): MemberSampler {
  const classes = rowsByClass(boxes.labels, classCount).map((list) => ({
    list,
    sampler: new WeightedSampler(list.map((box) => Math.max(1, boxes.counts[box]))),
  }));
  return { boxes, classes, codes: codeTablesOf(boxes) };
}

/** `row` holds coordinates and category numbers, and NaN where it has no cell yet. */
function fittingBox(
  { boxes, codes, classes }: MemberSampler,
  label: number,
  row: Float64Array,
  random: Random,
) {
  const { features, lower, upper } = boxes;
  const { list, sampler } = classes[label];
  const point = Float64Array.from(features).map((column, axis) =>
    codes[axis].length > 0 ? (codes[axis][row[column]] ?? Number.NaN) : row[column],
  );
  let [best, least] = [-1, Infinity];
  for (let tries = 0; tries < TRIES && least > 0; tries++) {
    const box = list[sampler.draw(random)];
    let total = 0;
    for (let axis = 0, cell = box * point.length; axis < point.length && total < least; axis++, cell++) {
      const gap = Math.max(lower[cell] - point[axis], point[axis] - upper[cell]);
      if (gap > 0) total += gap;
    }
    if (total < least) [best, least] = [box, total];
  }
  return best;
}

/** Each bound of a box is the value of one of its rows. The others lie anywhere between. */
function drawInside({ boxes, codes }: MemberSampler, box: number, axis: number, random: Random): number {
  const [from, to] = boundsOf(boxes, box, axis);
  const turn = random.below(Math.max(2, boxes.counts[box]));
  const bounds: [number, number] = turn === 0 ? [from, from] : turn === 1 ? [to, to] : [from, to];
  if (codes[axis].length === 0) return bounds[0] + random.next() * (bounds[1] - bounds[0]);
  const held = sequence(codes[axis].length).filter((code) => holdsCategory(codes[axis], code, bounds));
  return held[random.below(held.length)] ?? Number.NaN;
}

function drawRow(
  sources: readonly MemberSampler[],
  label: number,
  width: number,
  random: Random,
): Float64Array {
  const row = new Float64Array(width).fill(Number.NaN);
  const isDrawn = new Uint8Array(width);
  for (const member of random.shuffle(sequence(sources.length))) {
    const source = sources[member];
    const { features } = source.boxes;
    if (source.classes[label].list.length === 0 || features.every((column) => isDrawn[column])) continue;
    const box = fittingBox(source, label, row, random);
    for (const [axis, column] of features.entries()) {
      if (!isDrawn[column]) row[column] = drawInside(source, box, axis, random);
      isDrawn[column] = 1;
    }
  }
  return row;
}

/** A cell that is encoded as this value. */
export function cellAt(column: Column, encoded: number): Cell {
  if (column.kind === "ignored" || Number.isNaN(encoded)) return null;
  if (column.kind === "category") return column.categories[encoded - FIRST_CATEGORY] ?? null;
  const value = valueAt(column, encoded);
  return hasWholeValues(column) ? Math.round(value) : value;
}

/** An encoded row for each label. The same model gives the same rows. */
export function drawEncodedStandIns(
  fitted: Fitted<BoxScorer>,
  labels: Int32Array,
  random = new Random(0),
): Samples {
  const { scorer, encoder } = fitted;
  const { columns } = encoder;
  const sources = scorer.members.map((boxes) => memberSamplerOf(boxes, scorer.classCount));
  const missingAt = missingCoordinates(fitted);
  const cells = new Float32Array(labels.length * columns.length);
  for (const [row, label] of labels.entries()) {
    for (const [index, drawn] of drawRow(sources, label, columns.length, random).entries()) {
      const [from, to] =
        columns[index].kind === "number" ? scorer.scaledRangeOf(index, drawn, drawn) : [drawn, drawn];
      cells[index * labels.length + row] = drawn === missingAt[index] ? Number.NaN : (from + to) / 2;
    }
  }
  return pointsOf(cells, labels.length);
}

/** A cell for each feature. */
export function cellsOfStandIns(columns: readonly Column[], { rows, lower }: Samples): Cell[][] {
  return Array.from({ length: rows }, (_, row) =>
    columns.map((column, index) => cellAt(column, lower[index * rows + row])),
  );
}

/** Classes and boxes are drawn in proportion to their training rows. The same model gives the same rows. */
export function drawStandIns(fitted: Fitted<BoxScorer>, count: number): Cell[][] {
  const { scorer, encoder } = fitted;
  const classes = new WeightedSampler(
    scorer.record?.classSizes ??
      memberSamplerOf(scorer.members[0], scorer.classCount).classes.map(({ sampler }) => sampler.total),
  );
  const random = new Random(0);
  const labels = new Int32Array(count).map(() => classes.draw(random));
  return cellsOfStandIns(encoder.columns, drawEncodedStandIns(fitted, labels, random));
}
