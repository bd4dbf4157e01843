// One rule for one class, narrowed a condition at a time by FOIL's gain (Quinlan, 1990).

import { sequence, sum } from "../../core/arrays";
import { log } from "../../core/math";
import { UNSEEN_CATEGORY } from "../../data/columns";
import { type BinnedColumn, MISSING_BIN } from "./bins";

const MOST_STEPS = 6;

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
  readonly hits: Int32Array;
}

function histogramOf({ bins, binCount }: BinnedColumn, rows: Int32Array, isHit: Uint8Array): Histogram {
  const [sizes, hits] = [new Int32Array(binCount), new Int32Array(binCount)];
  for (let at = 0; at < rows.length; at++) {
    sizes[bins[rows[at]]]++;
    hits[bins[rows[at]]] += isHit[rows[at]];
  }
  return { sizes, hits };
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
    const histogram = histogramOf(column, rows, isHit);
    const before = sum(histogram.hits) / rows.length;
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
