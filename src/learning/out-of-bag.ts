// The validation rows, on which members are scored, and the sums of their out-of-bag scores.

import CRC32 from "crc-32";
import { largestInRows, pick, sum } from "../core/arrays";
import { type Forecasts, logLossOf, rocAucOf } from "../core/probability-scores";
import { Random } from "../core/random";
import { Tally } from "../core/tally";
import { rowsByClass } from "../data/labels";
import { drawRows, quotasOf } from "../data/sampling";
import type { TrainingSet } from "../data/training-set";
import { columnsReadBy, type MemberScorer, onOwnColumns } from "../fitted/box-scorer";
import type { FitRecord, OutOfBagScore } from "../fitted/fit-record";
import type { Boxes, Kernel } from "../kernel/contract/prediction";
import { pickSamples } from "../kernel/contract/samples";
import type { Steps } from "../workers/steps";

const VALIDATION_STREAM = -1;
/** Every candidate keeps a score for each validation row and class. */
const MOST_VALIDATION_CELLS = 3e6;
const FINGERPRINT_CELLS = 2 ** 16;
/** A rare class keeps this many of its rows among them, however large the table. */
const LEAST_CLASS_ROWS = 30;

/** A sample of the training rows, in random order. */
export interface ValidationRows {
  readonly rows: Int32Array;
  readonly labels: Int32Array;
  /** For each class, how many training rows one of its validation rows stands for, relative to the others. */
  readonly classFactors: Float64Array;
  /** For each row, that factor times the row's own weight. */
  readonly weights: Float64Array;
}

/** One member's scores, row by row and class by class, on the validation rows that it did not train on. */
export interface MemberScores {
  /** Places among the validation rows, ascending. */
  readonly places: Int32Array;
  /** A full score is cut to 255, which is near enough and halves the memory. */
  readonly scores: Uint8ClampedArray;
}

/** `groups` are the rows of each class that may be drawn. */
export function drawValidationRows(
  { labels, classCount, rowWeights }: TrainingSet,
  wanted: number,
  seed: number,
  groups: readonly Int32Array[] = rowsByClass(labels, classCount),
): ValidationRows {
  const size = Math.min(wanted, MOST_VALIDATION_CELLS / classCount);
  const total = sum(groups.map(({ length }) => length));
  const least = Math.min(LEAST_CLASS_ROWS, Math.ceil(size / classCount));
  const quotas = quotasOf(groups, (rows) => Math.max(least, (rows * size) / total));
  const rows = drawRows(new Random(seed, VALIDATION_STREAM), groups, quotas);
  const classFactors = Float64Array.from(
    groups,
    ({ length }, label) => (length * rows.length) / (Math.max(1, quotas[label]) * total),
  );
  const weights = Float64Array.from(rows, (row) => classFactors[labels[row]] * (rowWeights?.[row] ?? 1));
  return { rows, labels: pick(labels, rows), classFactors, weights };
}

/** The places in `rows` of those that are not in `bag`. */
export function placesOutOfBag(rows: Int32Array, bag: Int32Array, rowCount: number): Int32Array {
  const isInBag = new Uint8Array(rowCount);
  for (let index = 0; index < bag.length; index++) isInBag[bag[index]] = 1;
  const places = new Int32Array(rows.length);
  let count = 0;
  for (let place = 0; place < rows.length; place++) {
    places[count] = place;
    count += 1 - isInBag[rows[place]];
  }
  return places.slice(0, count);
}

/** A member's scores on the listed `places` of `rows`. It reads only its own columns of them. */
export function scoreMember(
  kernel: Kernel,
  scorerOf: (boxes: Boxes, classCount: number) => MemberScorer,
  boxes: Boxes,
  { samples, classCount }: Pick<TrainingSet, "samples" | "classCount">,
  rows: Int32Array,
  places: Int32Array,
): MemberScores {
  const seen = pickSamples(samples, pick(rows, places), boxes.features);
  return { places, scores: new Uint8ClampedArray(scorerOf(onOwnColumns(boxes), classCount)(kernel, seen)) };
}

/** The inverse of a member's out-of-bag rate: one that saw most rows scores few, so each of its scores counts for more. */
export function inverseRateOf({ places }: MemberScores, rowCount: number): number {
  return rowCount / Math.max(1, places.length);
}

/** `sums` and `totalWeights` hold the rows from `start` on. */
function addMemberScores(
  { places, scores }: MemberScores,
  weight: number,
  start: number,
  sums: Float64Array,
  totalWeights: Float64Array,
): void {
  const classCount = (scores.length / places.length) | 0;
  for (let index = 0; index < places.length; index++) {
    const row = places[index] - start;
    if (row < 0 || row >= totalWeights.length) continue;
    const from = Math.imul(index, classCount);
    const to = Math.imul(row, classCount);
    totalWeights[row] += weight;
    for (let label = 0; label < classCount; label++)
      sums[(to + label) | 0] += weight * scores[(from + label) | 0];
  }
}

// Long loops are kept out of generators, which engines are slow to optimise.
function scaleToTotal(sums: Float64Array, totalWeights: Float64Array, total: number): void {
  const classCount = sums.length / totalWeights.length;
  for (let row = 0, cell = 0; row < totalWeights.length; row++) {
    const factor = totalWeights[row] > 0 ? total / totalWeights[row] : 0;
    for (const end = cell + classCount; cell < end; cell++) sums[cell] *= factor;
  }
}

/**
 * For each row from `start` to `end` − 1, what the whole ensemble would be expected to sum, from the
 * members that did not see it. `totalWeights` is 0 for a row that all of them saw.
 */
export function* sumMemberScores(
  memberScores: readonly MemberScores[],
  weights: ArrayLike<number>,
  rowCount: number,
  classCount: number,
  start = 0,
  end = rowCount,
): Steps<{ sums: Float64Array; totalWeights: Float64Array }> {
  const sums = new Float64Array((end - start) * classCount);
  const totalWeights = new Float64Array(end - start);
  for (let member = 0; member < memberScores.length; member++) {
    const weight = weights[member] * inverseRateOf(memberScores[member], rowCount);
    addMemberScores(memberScores[member], weight, start, sums, totalWeights);
    yield;
  }
  scaleToTotal(sums, totalWeights, sum(weights));
  return { sums, totalWeights };
}

/** Rows of weight 0 were not scored. Null if no row was. */
export function scoreForecasts(forecasts: Forecasts): OutOfBagScore | null {
  const { probabilities, classCount, labels, weights } = forecasts;
  const predicted = largestInRows(probabilities, classCount);
  const tally = new Tally(classCount);
  let rows = 0;
  for (let row = 0; row < labels.length; row++) {
    tally.add(labels[row], predicted[row], weights[row]);
    rows += Number(weights[row] > 0);
  }
  if (rows === 0) return null;
  const rocAuc = rocAucOf(forecasts);
  return Object.freeze({
    // Sums of fractional weights can round to just above 1.
    accuracy: Math.min(1, tally.accuracy),
    weightedF1: Math.min(1, tally.weightedF1),
    ...(!Number.isNaN(rocAuc) && { rocAuc }),
    logLoss: logLossOf(forecasts),
    rows,
  });
}

/** `totalWeights` is 0 for a row that every member saw. */
export function forecastsOf(
  { labels, weights, classFactors }: ValidationRows,
  probabilities: Float64Array,
  totalWeights: Float64Array,
): Forecasts {
  const scored = weights.map((weight, row) => (totalWeights[row] > 0 ? weight : 0));
  return { probabilities, classCount: classFactors.length, labels, weights: scored };
}

/** A checksum of the labels and of a spread of the cells. Unset cells count as −1: NaN has many bit patterns. */
export function fingerprintOf(
  { samples, labels }: Pick<TrainingSet, "samples" | "labels">,
  isUnset = (_column: number) => false,
): number {
  const cells = new Float32Array(Math.min(FINGERPRINT_CELLS, samples.lower.length));
  for (let at = 0; at < cells.length; at++) {
    const cell = Math.floor((at * samples.lower.length) / cells.length);
    const value = samples.lower[cell];
    cells[at] = Number.isNaN(value) || isUnset(Math.floor(cell / samples.rows)) ? -1 : value;
  }
  return CRC32.buf(new Uint8Array(cells.buffer), CRC32.buf(new Uint8Array(labels.buffer)));
}

/** Of the rows as the fitted model will encode them, without the numbers that it does not read. */
export function trainingFingerprintOf(set: TrainingSet, read: ReadonlySet<number>): number {
  return fingerprintOf(set, (column) => set.columns[column].kind === "number" && !read.has(column));
}

export function recordOf(
  set: TrainingSet,
  members: readonly Boxes[],
  groups: readonly Int32Array[],
  outOfBag: OutOfBagScore | null,
): FitRecord {
  const classSizes = rowsByClass(set.labels, set.classCount).map(({ length }) => length);
  const hasCopies = groups.some(({ length }, label) => length < classSizes[label]) || undefined;
  return {
    outOfBag,
    fingerprint: trainingFingerprintOf(set, columnsReadBy(members)),
    classSizes,
    hasCopies,
    groups,
  };
}
