// Finds rows that were copied, as by oversampling or a repeated export. A copy on each side of a split
// flatters the score. Rows that are equal by chance, as on a few discrete columns, are no copies:
// new rows will be equal to them too, and keeping them together would hide what they teach.

import { filtered, pick, sequence, sum } from "../core/arrays";
import type { Samples } from "../kernel/contract/prediction";
import { pickSamples } from "../kernel/contract/samples";
import { rowsByClass } from "./labels";

/** Equal rows are copies only if independent columns would make under this share of them. */
const CHANCE_SHARE = 0.1;
/** A row that makes up more of the table than this is a common case. */
const COMMON_SHARE = 0.05;
/** Rows fill their columns if independent columns would make this share of them. */
const FILLED_SHARE = 0.5;
/** A table is taken to be given several times over only within these limits. Beyond them, it is a planned design. */
const WHOLE_COPIES = { most: 8, leastRows: 10, leastCounts: 3 };
/** The limits within which the counts of rows are like those of a sample from a short list of cases. */
const SAMPLE = { mostUnseenShare: 0.1, mostModeShare: 1 / 3, leastDispersion: 0.5 };
const GOLDEN_RATIO = 0x9e3779b1;

function bitsOf({ lower }: Samples): Int32Array {
  return new Int32Array(lower.buffer, lower.byteOffset, lower.length);
}

/** Missing cells count as −1, since NaN has many bit patterns. */
function bitsAt(bits: Int32Array, cell: number): number {
  return (bits[cell] & 0x7fffffff) > 0x7f800000 ? -1 : bits[cell];
}

function hashRows(samples: Samples): Int32Array {
  const { rows } = samples;
  const bits = bitsOf(samples);
  const hashes = new Int32Array(rows);
  for (let column = 0; column * rows < bits.length; column++) {
    for (let row = 0, cell = column * rows; row < rows; row++) {
      const mixed = Math.imul(hashes[row] ^ bitsAt(bits, cell++), GOLDEN_RATIO);
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  return hashes;
}

function areEqual(bits: Int32Array, rows: number, row: number, other: number): boolean {
  for (let start = 0; start < bits.length; start += rows)
    if (bitsAt(bits, start + row) !== bitsAt(bits, start + other)) return false;
  return true;
}

/** A hash table for these rows, at most half full, has 2 ** (32 − shift) slots. */
function shiftFor(rows: number): number {
  return Math.clz32(rows) - 1;
}

function firstEqualRows(bits: Int32Array, hashes: Int32Array): Int32Array {
  const rows = hashes.length;
  const shift = shiftFor(rows);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  return hashes.map((hash, row) => {
    for (let slot = hash >>> shift; ; slot = (slot + 1) % slots.length) {
      if (slots[slot] < 0) slots[slot] = row;
      const first = slots[slot];
      if (first === row || (hashes[first] === hash && areEqual(bits, rows, row, first))) return first;
    }
  });
}

/** How often each listed row would occur if the columns were independent. Values are counted by their hashes. */
function chanceCounts(bits: Int32Array, rows: number, listed: Int32Array): Float64Array {
  const expected = new Float64Array(listed.length).fill(rows);
  const shift = shiftFor(rows);
  const counts = new Int32Array(2 ** (32 - shift));
  const slotOf = (cell: number) => {
    const value = bitsAt(bits, cell);
    return Math.imul(value ^ (value >>> 15), GOLDEN_RATIO) >>> shift;
  };
  for (let start = 0; start < bits.length && listed.length > 0; start += rows) {
    counts.fill(0);
    for (let row = 0; row < rows; row++) counts[slotOf(start + row)]++;
    for (let at = 0; at < listed.length; at++) expected[at] *= counts[slotOf(start + listed[at])] / rows;
  }
  return expected;
}

/** Equal rows, each group known by its first row. */
export interface EqualRows {
  /** For each row, the first that has the same cells. */
  readonly firsts: Int32Array;
  /** For each row, the first that has the same cells and the same label. */
  readonly firstsInClass: Int32Array;
}

export function equalRowsOf(samples: Samples, labels: Int32Array): EqualRows {
  const bits = bitsOf(samples);
  const hashes = hashRows(samples);
  const firsts = firstEqualRows(bits, hashes);
  if (firsts.every((first, row) => labels[first] === labels[row])) return { firsts, firstsInClass: firsts };
  // The product differs for every label, so equal cells have equal hashes only within a class.
  const labelled = hashes.map((hash, row) => hash ^ Math.imul(labels[row], GOLDEN_RATIO));
  return { firsts, firstsInClass: firstEqualRows(bits, labelled) };
}

/** The size of each group at its first row, and 0 elsewhere. */
function sizesOf(firsts: Int32Array): Int32Array {
  const sizes = new Int32Array(firsts.length);
  for (let row = 0; row < firsts.length; row++) sizes[firsts[row]]++;
  return sizes;
}

/** Whether most combinations of the columns' values occur, so that new rows will be equal to these. */
export function fillsColumns(samples: Samples, firsts: Int32Array): boolean {
  const distinct = filtered(firsts, (first, row) => first === row);
  return sum(chanceCounts(bitsOf(samples), samples.rows, distinct)) >= FILLED_SHARE * samples.rows;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** How many times over the whole table was given. */
function timesGiven(samples: Samples, { firsts, firstsInClass }: EqualRows): number {
  const counts = filtered(sizesOf(firstsInClass), (size) => size > 0);
  const times = counts.reduce(greatestCommonDivisor, 0);
  if (times === 1 || times > WHOLE_COPIES.most || counts.length < WHOLE_COPIES.leastRows) return 1;
  return new Set(counts).size >= WHOLE_COPIES.leastCounts || !fillsColumns(samples, firsts) ? times : 1;
}

/**
 * By Good and Turing, the share of rows that occur once is the chance that a new row is unseen. Copying leaves few such
 * rows too, but it gives most rows the same count, while the counts of a sample have a variance of about their mean or more.
 */
function isSampleOfFewCases(counts: Int32Array, rows: number): boolean {
  const frequencies = new Int32Array(rows + 1);
  for (const count of counts) frequencies[count]++;
  if (frequencies[1] > SAMPLE.mostUnseenShare * rows) return false;
  const mean = rows / counts.length;
  const variance =
    counts.reduce((total, count) => total + (count - mean) * (count - mean), 0) / counts.length;
  return (
    variance >= SAMPLE.leastDispersion * mean &&
    frequencies.every((frequency) => frequency <= SAMPLE.mostModeShare * counts.length)
  );
}

/** For each row, its first copy, among those that repeat more often than chance allows. */
function unlikelyRepeats(samples: Samples, labels: Int32Array, firsts: Int32Array): Int32Array {
  const { rows } = samples;
  const sizes = sizesOf(firsts);
  const counts = filtered(sizes, (size) => size > 0);
  if (counts.length === rows || isSampleOfFewCases(counts, rows)) return sequence(rows);
  // Equal rows with different labels are separate observations.
  for (let row = 0; row < rows; row++) if (labels[row] !== labels[firsts[row]]) sizes[firsts[row]] = 0;
  const repeated = filtered(sequence(rows), (row) => sizes[row] > 1 && sizes[row] <= COMMON_SHARE * rows);
  const expected = chanceCounts(bitsOf(samples), rows, repeated);
  const isCopied = new Uint8Array(rows);
  for (const [at, row] of repeated.entries())
    isCopied[row] = Number(expected[at] < CHANCE_SHARE * sizes[row]);
  return firsts.map((first, row) => (isCopied[first] ? first : row));
}

/** Of each group the first rows are kept, one in `times`, and the others are dealt out to them. `places` are among `kept`. */
function givenOnce(firsts: Int32Array, times: number): { kept: Int32Array; places: Int32Array } {
  const sizes = sizesOf(firsts);
  const groups = new Map<number, number[]>();
  const seen = new Int32Array(firsts.length);
  const kept: number[] = [];
  const places = firsts.map((first, row) => {
    const own = groups.get(first) ?? [];
    groups.set(first, own);
    if (own.length < sizes[first] / times) own.push(kept.push(row) - 1);
    return own[seen[first]++ % own.length];
  });
  return { kept: Int32Array.from(kept), places };
}

/** For each encoded row, the number of its first copy: its own, if it is no copy of an earlier row. */
export function firstCopies(samples: Samples, labels: Int32Array): Int32Array {
  const equal = equalRowsOf(samples, labels);
  const times = timesGiven(samples, equal);
  if (times === 1) return unlikelyRepeats(samples, labels, equal.firsts);
  const { kept, places } = givenOnce(equal.firstsInClass, times);
  return pick(kept, pick(firstCopies(pickSamples(samples, kept), pick(labels, kept)), places));
}

/** The rows of each class without those that copy an earlier row. */
export function originalsByClass(copies: Int32Array, labels: Int32Array, classCount: number): Int32Array[] {
  return rowsByClass(labels, classCount).map((rows) => filtered(rows, (row) => copies[row] === row));
}
