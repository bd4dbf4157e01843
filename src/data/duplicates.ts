// Finds rows that were copied, as by oversampling or a repeated export. A copy on each side of a split
// flatters the score. Rows that are equal by chance, as on a few discrete columns, are no copies:
// new rows will be equal to them too, and keeping them together would hide what they teach.

import { sequence } from "../core/arrays";
import type { Samples } from "../kernel/contract/prediction";
import { rowsByClass } from "./labels";

/** Equal rows are copies only if independent columns would make under this share of them. */
const CHANCE_SHARE = 0.1;
/** A row that makes up more of the table than this is a common case. */
const COMMON_SHARE = 0.05;
const GOLDEN_RATIO = 0x9e3779b1;

/** Missing cells count as −1, since NaN has many bit patterns. */
function bitsAt(bits: Int32Array, cell: number): number {
  return (bits[cell] & 0x7fffffff) > 0x7f800000 ? -1 : bits[cell];
}

/** For each row, a hash of its cells in these columns. */
export function hashRows(
  { rows, lower }: Samples,
  columns: Iterable<number> = sequence(lower.length / rows),
): Int32Array {
  const bits = new Int32Array(lower.buffer, lower.byteOffset, lower.length);
  const hashes = new Int32Array(rows);
  for (const column of columns) {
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

/** For each encoded row, the number of its first copy: its own, if it is no copy of an earlier row. */
export function firstCopies(samples: Samples, labels: Int32Array): Int32Array {
  const { rows, lower } = samples;
  const bits = new Int32Array(lower.buffer, lower.byteOffset, lower.length);
  const firsts = firstEqualRows(bits, hashRows(samples));
  const sizes = new Int32Array(rows);
  for (let row = 0; row < rows; row++) sizes[firsts[row]]++;
  // Equal rows with different labels are separate observations.
  for (let row = 0; row < rows; row++) if (labels[row] !== labels[firsts[row]]) sizes[firsts[row]] = 0;
  const repeated = sequence(rows).filter((row) => sizes[row] > 1 && sizes[row] <= COMMON_SHARE * rows);
  const expected = chanceCounts(bits, rows, repeated);
  const isCopied = new Uint8Array(rows);
  for (const [at, row] of repeated.entries())
    isCopied[row] = Number(expected[at] < CHANCE_SHARE * sizes[row]);
  return firsts.map((first, row) => (isCopied[first] ? first : row));
}

/** The rows of each class without those that copy an earlier row. */
export function originalsByClass(copies: Int32Array, labels: Int32Array, classCount: number): Int32Array[] {
  return rowsByClass(labels, classCount).map((rows) => rows.filter((row) => copies[row] === row));
}
