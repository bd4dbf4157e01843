import * as v from "valibot";
import { between, demand, fields, share, whole } from "../file/checks";

/** What a fit expects to score on new rows, measured on training rows by the members that did not see them. */
export interface OutOfBagScore {
  /** The share of the rows that were predicted right. */
  readonly accuracy: number;
  /** The classes' F1 scores, averaged by their sizes. */
  readonly weightedF1: number;
  /** Absent if the rows were all of one class. Both are absent for a model from a file of format 1. */
  readonly rocAuc?: number;
  /** The mean of −ln(the true class's probability). Lower is better. */
  readonly logLoss?: number;
  /** How many rows it was measured on. */
  readonly rows: number;
}

export interface FitRecord {
  readonly outOfBag: OutOfBagScore | null;
  /** Set in a file of format 1 if `outOfBag` was due to be measured again, and could not be. */
  readonly isOutdated?: boolean;
  /** A checksum by which the training rows are recognised when they are given again. Null after `partialFit`. */
  readonly fingerprint: number | null;
  /** How many rows of each class it has been given. */
  readonly classSizes: readonly number[];
  /** Set if the training rows held copies, of which members drew only the first. */
  readonly hasCopies?: boolean;
  /** The rows of each class that members drew from. A file does not hold them. */
  readonly groups?: readonly Int32Array[];
}

/** A change in the list of classes: each old class's new number. */
export interface Renumbering {
  readonly numbers: Int32Array;
  readonly classCount: number;
}

/** Each class's value at its new number, and `blank` for the new classes. */
export function renumbered(
  values: ArrayLike<number>,
  { numbers, classCount }: Renumbering,
  blank: number,
): number[] {
  const moved = new Array<number>(classCount).fill(blank);
  for (const [label, number] of numbers.entries()) moved[number] = values[label];
  return moved;
}

/** The record once the boxes have changed. Pruning outdates the out-of-bag score; renumbering does not. */
export function changedRecord(record: FitRecord, renumbering?: Renumbering): FitRecord {
  return renumbering
    ? { ...record, classSizes: renumbered(record.classSizes, renumbering, 0) }
    : { ...record, outOfBag: null };
}

export const storedScore = v.object({
  accuracy: share,
  weightedF1: share,
  rocAuc: v.optional(share),
  logLoss: v.optional(between(0, Number.MAX_VALUE)),
  rows: whole,
});

export const storedRecord = v.object({
  outOfBag: v.nullable(storedScore),
  isOutdated: v.optional(v.boolean()),
  hasCopies: v.optional(v.boolean()),
  fingerprint: v.nullable(whole),
  classSizes: v.array(v.pipe(whole, v.minValue(1))),
});

export function readRecord(stored: v.InferOutput<typeof storedRecord>, classCount: number): FitRecord {
  demand(stored.classSizes.length === classCount, "class sizes");
  return { ...stored, outOfBag: Object.freeze(stored.outOfBag) };
}

export function writeScore(score: OutOfBagScore): object {
  return fields(score, "accuracy", "weightedF1", "rocAuc", "logLoss", "rows");
}

export function writeRecord(record: FitRecord): object {
  const outOfBag = record.outOfBag && writeScore(record.outOfBag);
  return { outOfBag, ...fields(record, "fingerprint", "classSizes", "isOutdated", "hasCopies") };
}
