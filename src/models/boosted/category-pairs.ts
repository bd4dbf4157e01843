// Cuts on two columns of categories cannot single out many of their combinations, so the pairs
// that matter become features of their own.

import { sequence } from "../../core/arrays";
import type { Steps } from "../../workers/steps";
import type { Categories } from "./category-steps";
import type { Examples } from "./examples";
import { CATEGORIES } from "./settings";

const BACKFITTING_SWEEPS = 2;
const MOST_CELLS_A_ROW = 8;

/** The pairs that occur, laid out as in `PairFeature`. The last number stands for all the rest. */
export interface Pairs extends Categories {
  readonly starts: Int32Array;
  readonly others: Int32Array;
}

/** A counting sort, which keeps the order of `rows` within a category. */
function sortedBy({ ofRow, count }: Categories, rows: Int32Array): Int32Array {
  const next = new Int32Array(count + 1);
  for (let row = 0; row < ofRow.length; row++) next[ofRow[row] + 1]++;
  for (let category = 0; category < count; category++) next[category + 1] += next[category];
  const sorted = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) sorted[next[ofRow[rows[at]]]++] = rows[at];
  return sorted;
}

export function pairsOf(first: Categories, second: Categories): Pairs {
  const rows = sortedBy(first, sortedBy(second, sequence(first.ofRow.length)));
  const ofRow = new Int32Array(rows.length);
  const starts = new Int32Array(first.count + 1);
  const others = new Int32Array(rows.length);
  let count = 0;
  for (let at = 0, last = -1; at < rows.length; last = rows[at++]) {
    const row = rows[at];
    if (at === 0 || first.ofRow[row] !== first.ofRow[last] || second.ofRow[row] !== second.ofRow[last]) {
      starts[first.ofRow[row] + 1]++;
      others[count++] = second.ofRow[row];
    }
    ofRow[row] = count - 1;
  }
  for (let category = 0; category < first.count; category++) starts[category + 1] += starts[category];
  return { ofRow, count: count + 1, starts, others: others.slice(0, count) };
}

/** The pairs numbered in any order, which a table of all combinations does in one pass. */
function numberedPairsOf(first: Categories, second: Categories): Categories {
  const { length: rows } = first.ofRow;
  if (first.count * second.count > MOST_CELLS_A_ROW * rows) return pairsOf(first, second);
  const numbers = new Int32Array(first.count * second.count);
  const ofRow = new Int32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const cell = first.ofRow[row] * second.count + second.ofRow[row];
    if (numbers[cell] === 0) numbers[cell] = ++count;
    ofRow[row] = numbers[cell] - 1;
  }
  return { ofRow, count: count + 1 };
}

/** Takes from each residual its category's smoothed mean. */
function removeMeans(residuals: Float64Array, { ofRow, count }: Categories): void {
  const sums = new Float64Array(count);
  const sizes = new Float64Array(count).fill(CATEGORIES.backfittingRows);
  for (let row = 0; row < ofRow.length; row++) {
    sums[ofRow[row]] += residuals[row];
    sizes[ofRow[row]]++;
  }
  for (let row = 0; row < ofRow.length; row++) residuals[row] -= sums[ofRow[row]] / sizes[ofRow[row]];
}

/** The class numbers, less what the columns explain one by one. */
function residualsOf({ set }: Examples, columns: readonly Categories[]): Float64Array {
  const mean = set.labels.reduce((a, b) => a + b) / set.labels.length;
  const residuals = new Float64Array(set.labels).map((label) => label - mean);
  for (let sweep = 0; sweep < BACKFITTING_SWEEPS; sweep++)
    for (const column of columns) removeMeans(residuals, column);
  return residuals;
}

/** For each row, the mean product of two residuals in its category. Removing the means made it negative. */
function meanProductsOf(residuals: Float64Array, { ofRow, count }: Categories): Float64Array {
  const [sums, products, sizes] = [0, 1, 2].map(() => new Float64Array(count));
  for (let row = 0; row < ofRow.length; row++) {
    products[ofRow[row]] += residuals[row] * sums[ofRow[row]];
    sums[ofRow[row]] += residuals[row];
    sizes[ofRow[row]]++;
  }
  const means = products.map((total, at) =>
    sizes[at] > 1 ? (2 * total) / (sizes[at] * (sizes[at] - 1)) : 0,
  );
  return residuals.map((_, row) => means[ofRow[row]]);
}

/** How far the products of two residuals in one pair exceed the columns' own means, in units of their deviation by chance. */
function agreementOf(
  residuals: Float64Array,
  { ofRow, count }: Categories,
  first: Float64Array,
  second: Float64Array,
): number {
  const [sums, squares, sizes] = [0, 1, 2].map(() => new Float64Array(count));
  let excess = 0;
  let variance = 0;
  for (let row = 0; row < ofRow.length; row++) {
    const residual = residuals[row];
    const pair = ofRow[row];
    excess += residual * sums[pair] - sizes[pair] * (first[row] + second[row]);
    variance += residual * residual * squares[pair];
    sums[pair] += residual;
    squares[pair] += residual * residual;
    sizes[pair]++;
  }
  return variance > 0 ? excess / Math.sqrt(variance) : 0;
}

/** Places in `columns`, two by two, for the pairs whose rows agree most beyond what each column explains. */
export function* choosePairs(examples: Examples, all: readonly Categories[]): Steps<[number, number][]> {
  const columns = all.slice(0, CATEGORIES.mostPairColumns);
  if (columns.length < 2) return [];
  const residuals = residualsOf(examples, columns);
  const means = columns.map((column) => meanProductsOf(residuals, column));
  const found: { pair: [number, number]; z: number }[] = [];
  for (let first = 0; first < columns.length; first++) {
    for (let second = 0; second < first; second++) {
      yield;
      if (columns[first].count * columns[second].count < CATEGORIES.leastPairCells) continue;
      const pairs = numberedPairsOf(columns[first], columns[second]);
      if (pairs.count < CATEGORIES.leastPairCells) continue;
      const z = agreementOf(residuals, pairs, means[first], means[second]);
      if (z > CATEGORIES.leastPairZ) found.push({ pair: [first, second], z });
    }
  }
  found.sort((a, b) => b.z - a.z);
  return found.slice(0, CATEGORIES.mostPairs).map(({ pair }) => pair);
}
