// One rule for one class, narrowed a condition at a time by FOIL's gain (Quinlan, 1990).

import { sequence, sum } from "../../core/arrays";
import { log } from "../../core/math";
import { UNSEEN_CATEGORY } from "../../data/columns";
import { type BinnedColumn, MISSING_BIN } from "./bins";

const MOST_STEPS = 6;
/** How many standard deviations above chance the differences between categories must be. */
const LEAST_Z = 3;

export interface Test {
  readonly column: BinnedColumn;
  /** 1 for each bin that passes. */
  readonly takes: Uint8Array;
}

export interface Draft {
  readonly label: number;
  /** At most one for each column. */
  readonly tests: readonly Test[];
}

export interface Candidate extends Draft {
  readonly hits: number;
  readonly misses: number;
}

/** For each bin, all its rows and those of the rule's class. */
interface Histogram {
  readonly sizes: Int32Array;
  readonly hits: Int32Array | Float64Array;
}

function histogramOf({ bins, binCount }: BinnedColumn, rows: Int32Array, isHit: Uint8Array): Histogram {
  const [sizes, hits] = [new Int32Array(binCount), new Int32Array(binCount)];
  for (let at = 0; at < rows.length; at++) {
    sizes[bins[rows[at]]]++;
    hits[bins[rows[at]]] += isHit[rows[at]];
  }
  return { sizes, hits };
}

/**
 * Among many small categories, some are full of hits by chance. So each category's share of hits is drawn towards the
 * overall share, by as many rows as the χ² of the whole column suggests. Null if chance explains the differences.
 */
function expectedHits({ sizes, hits }: Histogram): Float64Array | null {
  const [rows, share] = [sum(sizes), sum(hits) / sum(sizes)];
  let [chiSquare, freedom, squares, inverses] = [0, -1, 0, 0];
  for (const [bin, size] of sizes.entries()) {
    if (size === 0) continue;
    chiSquare += (hits[bin] - share * size) ** 2 / (size * share * (1 - share));
    freedom++;
    squares += size * size;
    inverses += 1 / size - 1 / rows;
  }
  // Where hits or misses are rare, χ² varies more than its usual 2 for each degree of freedom (Haldane, 1937).
  const variance = 2 * freedom + Math.max(0, 1 / (share * (1 - share)) - 6) * inverses;
  if (!(chiSquare > freedom + LEAST_Z * Math.sqrt(variance))) return null;
  const correlation = (chiSquare - freedom) / Math.max(1, rows - squares / rows - freedom);
  const priorRows = Math.max(0, 1 / correlation - 1);
  return Float64Array.from(
    sizes,
    (size, bin) => size && (size * (hits[bin] + priorRows * share)) / (size + priorRows),
  );
}

/** Orders of the bins, such that each start of one is a condition. */
function binOrders({ categories, binCount }: BinnedColumn, { sizes, hits }: Histogram): number[][] {
  const all = [...sequence(binCount)];
  if (categories) {
    const met = all.filter((bin) => sizes[bin] > 0 && bin !== UNSEEN_CATEGORY);
    return [met.sort((a, b) => hits[b] / sizes[b] - hits[a] / sizes[a])];
  }
  const orders = [all.slice(1), all.slice(1).reverse()];
  return sizes[MISSING_BIN] > 0 ? [...orders, ...orders.map((order) => [MISSING_BIN, ...order])] : orders;
}

/** Categories that no row has join the side that is not written out, which is the longer one. */
function testOf(column: BinnedColumn, order: readonly number[], length: number): Test {
  const takes = new Uint8Array(column.binCount);
  if (column.categories && length > order.length - length) takes.fill(1);
  for (const [at, bin] of order.entries()) takes[bin] = Number(at < length);
  return { column, takes };
}

function bestTest(columns: readonly BinnedColumn[], rows: Int32Array, isHit: Uint8Array): Test | undefined {
  let best: Test | undefined;
  let most = 0;
  for (const column of columns) {
    const counted = histogramOf(column, rows, isHit);
    const before = sum(counted.hits) / rows.length;
    const expected = column.categories ? expectedHits(counted) : counted.hits;
    if (!expected) continue;
    const histogram = { sizes: counted.sizes, hits: expected };
    for (const order of binOrders(column, histogram)) {
      for (let at = 0, size = 0, hits = 0; at < order.length; at++) {
        size += histogram.sizes[order[at]];
        hits += histogram.hits[order[at]];
        const gain = hits > before * size && size < rows.length ? hits * log(hits / size / before) : 0;
        if (gain > most) [best, most] = [testOf(column, order, at + 1), gain];
      }
    }
  }
  return best;
}

function withTest(tests: readonly Test[], { column, takes }: Test): Test[] {
  const earlier = tests.find((test) => test.column === column);
  if (!earlier) return [...tests, { column, takes }];
  const both = { column, takes: takes.map((passes, bin) => passes & earlier.takes[bin]) };
  return tests.map((test) => (test === earlier ? both : test));
}

export function covers({ tests }: Pick<Draft, "tests">, row: number): boolean {
  for (const { column, takes } of tests) if (takes[column.bins[row]] === 0) return false;
  return true;
}

/** The rule at each step of its narrowing, scored on `rows`. */
export function growRule(
  columns: readonly BinnedColumn[],
  labels: Int32Array,
  rows: Int32Array,
  label: number,
): Candidate[] {
  const isHit = new Uint8Array(labels.length).map((_, row) => Number(labels[row] === label));
  const steps: Candidate[] = [];
  for (let covered = rows, tests: Test[] = []; steps.length < MOST_STEPS; ) {
    const test = bestTest(columns, covered, isHit);
    if (!test) break;
    tests = withTest(tests, test);
    covered = covered.filter((row) => test.takes[test.column.bins[row]]);
    const hits = covered.reduce((total, row) => total + isHit[row], 0);
    steps.push({ label, tests, hits, misses: covered.length - hits });
  }
  return steps;
}
