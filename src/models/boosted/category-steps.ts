// Puts categories, or pairs of them, on the grid by the classes of their rows.

import { sequence } from "../../core/arrays";
import { log } from "../../core/math";
import { stepAt } from "../../kernel/contract/step-grid";
import { classSharesOf, type Examples } from "./examples";
import { CATEGORIES, FOLDS, GRID } from "./settings";
import { learnStepScale, sortedSampleOf } from "./step-scale";

const POWER_STEPS = 12;

/** The category of each training row, a number below `count`. */
export interface Categories {
  readonly ofRow: Int32Array;
  readonly count: number;
}

/** One axis: the step of each category, and that which each training row is to learn from. */
export interface CodedAxis {
  readonly table: Uint8Array;
  readonly steps: Uint8Array;
}

/** Replaces a vector by its part that is orthogonal to the unit vectors `others`, at length 1. False if nothing is left. */
function orthonormalise(vector: Float64Array, others: readonly Float64Array[]): boolean {
  const dot = (other: Float64Array) => other.reduce((total, value, at) => total + value * vector[at], 0);
  for (const other of others) {
    const overlap = dot(other);
    for (let at = 0; at < vector.length; at++) vector[at] -= overlap * other[at];
  }
  const length = Math.sqrt(dot(vector));
  for (let at = 0; at < vector.length; at++) vector[at] /= length;
  return length > 1e-12;
}

/** Each category's sum of its rows' class scores, and its sum of their weights. */
function sumByCategory({ set, weights }: Examples, { ofRow, count }: Categories, scores: Float64Array) {
  const sums = new Float64Array(count);
  const sizes = new Float64Array(count);
  for (let row = 0; row < ofRow.length; row++) {
    sums[ofRow[row]] += weights[row] * scores[set.labels[row]];
    sizes[ofRow[row]] += weights[row];
  }
  return { sums, sizes };
}

function smoothedMeans({ sums, sizes }: ReturnType<typeof sumByCategory>): Float64Array {
  return sums.map((total, category) => total / (sizes[category] + CATEGORIES.smoothingRows));
}

/** Scores for the classes, with a mean of 0 over the rows, along which the categories differ most: by power iteration. */
function classScoresOf(examples: Examples, categories: Categories, most: number): Float64Array[] {
  const { set, weights } = examples;
  const shares = classSharesOf(examples);
  const centred = (direction: Float64Array) => {
    const mean = direction.reduce((total, value, label) => total + value * shares[label], 0);
    return direction.map((value) => value - mean);
  };
  if (set.classCount <= 2) return [centred(Float64Array.from(shares.keys()))];
  const directions: Float64Array[] = [shares.map(() => 1 / Math.sqrt(shares.length))];
  while (directions.length <= Math.min(most, set.classCount - 1)) {
    let direction = shares.map((_, label) => ((label + 1) * (label + directions.length) * 0.6180339887) % 1);
    for (let step = 0; step < POWER_STEPS && orthonormalise(direction, directions); step++) {
      const means = smoothedMeans(sumByCategory(examples, categories, centred(direction)));
      const next = direction.map((value) => 1e-6 * value);
      for (let row = 0; row < weights.length; row++)
        next[set.labels[row]] += weights[row] * means[categories.ofRow[row]];
      const total = next.reduce((a, b) => a + b);
      direction = next.map((value, label) => value - total * shares[label]);
    }
    if (!orthonormalise(direction, directions)) break;
    directions.push(direction);
  }
  return directions.slice(1).map(centred);
}

function stepsByRow(table: Uint8Array, { ofRow }: Categories): Uint8Array {
  const steps = new Uint8Array(ofRow.length);
  for (let row = 0; row < ofRow.length; row++) steps[row] = table[ofRow[row]];
  return steps;
}

/** Few and large categories are spaced evenly, so that a cut can part any two. Those without rows lie between two. */
export function codePlainly(examples: Examples, categories: Categories, presentCount: number): CodedAxis[] {
  return classScoresOf(
    examples,
    categories,
    Math.min(CATEGORIES.mostDirections, Math.max(1, presentCount - 2)),
  ).map((scores) => {
    const totals = sumByCategory(examples, categories, scores);
    const means = smoothedMeans(totals);
    const order = sequence(categories.count)
      .filter((category) => totals.sizes[category] > 0)
      .sort((a, b) => means[a] - means[b] || a - b);
    const stepOfRank = (rank: number) =>
      Math.round(GRID.firstStep + ((GRID.lastStep - GRID.firstStep) * (rank + 0.5)) / order.length);
    const table = new Uint8Array(categories.count).fill(
      stepOfRank(order.filter((category) => means[category] < 0).length - 0.5),
    );
    for (const [rank, category] of order.entries()) table[category] = stepOfRank(rank);
    return { table, steps: stepsByRow(table, categories) };
  });
}

/** `codeOf` takes a category's sum of scores and its size. */
function codeOutOfFold(
  examples: Examples,
  categories: Categories,
  scores: Float64Array,
  codeOf: (total: number, size: number) => number,
): CodedAxis {
  const { set, folds, weights } = examples;
  const { ofRow } = categories;
  const { sums, sizes } = sumByCategory(examples, categories, scores);
  const cellOf = (row: number) => ofRow[row] * FOLDS + folds[row];
  const foldSums = new Float64Array(categories.count * FOLDS);
  const foldSizes = new Float64Array(foldSums.length);
  for (let row = 0; row < ofRow.length; row++) {
    foldSums[cellOf(row)] += weights[row] * scores[set.labels[row]];
    foldSizes[cellOf(row)] += weights[row];
  }
  // The rows of one category and fold share a code.
  const cellCodes = new Float32Array(foldSums.length);
  for (let cell = 0; cell < cellCodes.length; cell++) {
    if (foldSizes[cell] === 0) continue;
    const category = (cell / FOLDS) | 0;
    const own = Number(sizes[category] < CATEGORIES.largeRows);
    cellCodes[cell] = codeOf(sums[category] - own * foldSums[cell], sizes[category] - own * foldSizes[cell]);
  }
  const codes = new Float32Array(ofRow.length);
  for (let row = 0; row < ofRow.length; row++) codes[row] = cellCodes[cellOf(row)];
  const scale = learnStepScale(sortedSampleOf(codes));
  const cellSteps = new Uint8Array(cellCodes.length);
  for (let cell = 0; cell < cellSteps.length; cell++)
    if (foldSizes[cell] > 0) cellSteps[cell] = stepAt(scale, cellCodes[cell]);
  const steps = new Uint8Array(ofRow.length);
  for (let row = 0; row < ofRow.length; row++) steps[row] = cellSteps[cellOf(row)];
  const table = new Uint8Array(categories.count);
  for (let at = 0; at < table.length; at++)
    table[at] = stepAt(scale, Math.fround(codeOf(sums[at], sizes[at])));
  return { table, steps };
}

/**
 * A small category's class shares would give away the labels of its own rows. So its training rows are coded from the
 * rows of the other folds. The last axis is the category's size, which says how far to trust the others.
 */
export function codeByOtherRows(examples: Examples, categories: Categories): CodedAxis[] {
  const scores = classScoresOf(examples, categories, CATEGORIES.mostDirections);
  const noScores = new Float64Array(examples.set.classCount);
  return [
    ...scores.map((own) =>
      codeOutOfFold(examples, categories, own, (total, size) => total / (size + CATEGORIES.smoothingRows)),
    ),
    codeOutOfFold(examples, categories, noScores, (_, size) => log(1 + Math.max(0, size))),
  ];
}
