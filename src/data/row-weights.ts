import { pick, repeatedIndices, sum } from "../core/arrays";
import { HyperboxesError, plural, RowError, show } from "../core/errors";
import { log } from "../core/math";
import { anyList } from "../core/options";
import { pickSamples } from "../kernel/contract/samples";
import { equalRowsOf, fillsColumns } from "./duplicates";
import { extremesOf } from "./scaling";
import type { TrainingSet } from "./training-set";

export const sampleWeightValidator = anyList;

/** The heaviest rows, up to this share, are damped where one outweighs all the rest and `leastRows` of their mean. */
const HEAVY = { share: 0.01, leastRows: 100 };
/** The lightest row of a table of counts is written out at most `mostOfLightest` times. */
const COUNTS = { mostOfLightest: 12, mostAddedRows: 50_000, tolerance: 1e-6 };
/** Small counts would leave many cases with one label. So where nearly all have several, a case gets `leastRows` on average. */
const MIXED = { usualShare: 0.5, nearlyAllShare: 0.9, leastRows: 60 };

/** Beside a few very heavy rows, all others would be too light to learn from. So past a limit, a weight grows by its logarithm. */
function damped(weights: Float64Array): Float64Array {
  const sorted = weights.filter((weight) => weight > 0).sort();
  const rest = sorted.subarray(0, Math.floor((1 - HEAVY.share) * sorted.length));
  if (rest.length === 0) return weights;
  const limit = sum(rest) * Math.max(1, HEAVY.leastRows / rest.length);
  return weights.map((weight) => (weight > limit ? limit * (1 + log(weight) - log(limit)) : weight));
}

/** Checks the option `sampleWeight`. */
export function checkRowWeights(given: ArrayLike<unknown>, rows: number, mayAllBeZero = false): Float64Array {
  if (given.length !== rows)
    throw new HyperboxesError(
      `X has ${plural(rows, "row")} but sampleWeight has ${plural(given.length, "weight")}; expected one each`,
    );
  const weights = Float64Array.from(given, (weight, row) => {
    if (typeof weight === "number" && weight >= 0 && weight < Infinity) return weight;
    const problem = `is ${show(weight)}; expected a finite number, 0 or more`;
    throw new RowError(row, (number) => `sampleWeight row ${number(row)} ${problem}`);
  });
  if (mayAllBeZero || weights.some((weight) => weight > 0)) return weights;
  throw new HyperboxesError("sampleWeight is 0 for every row; expected at least one weight above 0");
}

/** The option `sampleWeight`, scaled to a mean of 1. Null if all rows count equally. */
export function readRowWeights(given: ArrayLike<unknown> | undefined, rows: number): Float64Array | null {
  if (!given) return null;
  const weights = checkRowWeights(given, rows);
  const [least, greatest] = extremesOf(weights);
  if (least === greatest) return null;
  const shares = damped(weights.map((weight) => weight / greatest));
  const mean = sum(shares) / rows;
  return shares.map((share) => share / mean);
}

/** The total weight of each class. */
export function weightedClassSizes({ labels, classCount, rowWeights }: TrainingSet): number[] {
  const sizes = new Array<number>(classCount).fill(0);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]] += rowWeights ? rowWeights[row] : 1;
  return sizes;
}

/**
 * Null unless the rows are weighted and each occurs at most once in a class, as with counts or soft labels.
 * Then it is, for each row, the first that has the same cells.
 */
export function talliedCases({ samples, labels, rowWeights }: TrainingSet): Int32Array | null {
  if (!rowWeights) return null;
  const { firsts, firstsInClass } = equalRowsOf(samples, labels);
  return firstsInClass.every((first, row) => first === row) ? firsts : null;
}

/** The weight of one observation: the largest that divides all weights, as far as the limit allows. */
function unitOf(weights: Float64Array): number {
  const [least] = extremesOf(weights.filter((weight) => weight > 0));
  const isWhole = (count: number) => Math.abs(count - Math.round(count)) <= COUNTS.tolerance * count;
  let parts = 1;
  while (parts < COUNTS.mostOfLightest && !weights.every((weight) => isWhole((parts * weight) / least)))
    parts++;
  return least / parts;
}

/** Whether new rows will repeat the cases. One column of distinct numbers is filled too, so numbers need mixed labels as well. */
function willRecur(
  { columns, samples }: TrainingSet,
  cases: Int32Array,
  caseCount: number,
  mixedShare: number,
): boolean {
  if (mixedShare < MIXED.usualShare)
    return columns.every(({ kind }) => kind !== "number") && fillsColumns(samples, cases);
  const areNamed = columns.some(
    (column) => column.kind === "category" && column.categories.length >= caseCount,
  );
  return areNamed || fillsColumns(samples, cases);
}

/**
 * A row of a table of counts stands for many observations of a case that new rows will repeat. Holding it out whole would
 * leave only the other labels of its case, so it is written out as rows that share its weight. Other sets stay as they are.
 */
export function withCountsWrittenOut(set: TrainingSet): TrainingSet {
  const { samples, labels, rowWeights } = set;
  const cases = talliedCases(set);
  if (!cases || !rowWeights) return set;
  const caseCount = new Set(cases).size;
  const mixedShare = new Set(cases.filter((first, row) => first !== row)).size / caseCount;
  if (!willRecur(set, cases, caseCount, mixedShare)) return set;
  const total = sum(rowWeights);
  const mostUnit = mixedShare >= MIXED.nearlyAllShare ? total / (MIXED.leastRows * caseCount) : Infinity;
  const unit = Math.max(Math.min(unitOf(rowWeights), mostUnit), total / COUNTS.mostAddedRows);
  const counts = Array.from(rowWeights, (weight) => Math.max(1, Math.round(weight / unit)));
  const rows = repeatedIndices(counts);
  const growth = rows.length / samples.rows;
  return {
    ...set,
    samples: pickSamples(samples, rows),
    labels: pick(labels, rows),
    rowWeights: Float64Array.from(rows, (row) => (growth * rowWeights[row]) / counts[row]),
  };
}
