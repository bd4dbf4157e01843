import type { Dataset } from "../support/dataset";

/** What was measured of one contender on one set. */
export interface Figures {
  readonly fitMs?: number;
  readonly rowMicroseconds?: number;
  readonly oneRowMicroseconds?: number;
  readonly fileKilobytes?: number;
  /** From the model's bytes to its first answer. */
  readonly firstAnswerMs?: number;
  readonly accuracy: number;
}

/** Rows as every contender gets them, with the classes numbered in order of first appearance. */
export interface Part {
  readonly flat: { data: Float32Array; rows: number; columns: number };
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

export function accuracyOf(predicted: ArrayLike<unknown>, { y }: Part): number {
  return y.filter((label, row) => label === Number(predicted[row])).length / y.length;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median seconds of a call that may be asynchronous. */
export async function medianSeconds(call: (run: number) => unknown, runs: number): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    const result = call(run);
    if (result instanceof Promise) await result;
    times.push((performance.now() - start) / 1000);
  }
  return median(times);
}
