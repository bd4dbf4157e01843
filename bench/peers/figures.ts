import type { Dataset } from "../support/dataset";
import type { Matrix } from "./predictors";

/** What was measured of one contender on one set. */
export interface Figures {
  readonly fitMs?: number;
  readonly rowMicroseconds?: number;
  readonly firstBatchMicroseconds?: number;
  readonly oneRowMicroseconds?: number;
  readonly fileKilobytes?: number;
  /** From the model's bytes to its first answer. */
  readonly firstAnswerMs?: number;
  readonly accuracy: number;
}

/** Rows as every contender gets them, with the classes numbered in order of first appearance. */
export interface Part {
  readonly flat: Matrix;
  readonly nested: number[][];
  readonly y: number[];
}

export interface Problem {
  readonly name: string;
  readonly train: Part;
  readonly test: Part;
}

export function partOf({ X, y }: Dataset, labels: readonly unknown[]): Part {
  const nested = X.map((row) => row.map((cell) => Math.fround(Number(cell))));
  const flat = { data: Float32Array.from(nested.flat()), rows: X.length, columns: X[0].length };
  return { flat, nested, y: y.map((label) => labels.indexOf(label)) };
}

export function accuracyOf(predicted: ArrayLike<unknown>, y: readonly number[]): number {
  return Array.from(predicted).filter((label, row) => Number(label) === y[row]).length / predicted.length;
}
