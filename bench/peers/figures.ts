import { rocAuc } from "hyperboxes";
import type { Dataset, Split } from "../support/dataset";
import type { Batch } from "./predictors";

/** What was measured of one contender on one set. */
export interface Figures {
  readonly fitMs?: number;
  readonly rowMicroseconds?: number;
  readonly firstBatchMicroseconds?: number;
  readonly oneRowMicroseconds?: number;
  readonly fileKilobytes?: number;
  /** From the model's bytes to its first answer. */
  readonly firstAnswerMs?: number;
  /** From the model's bytes to the answers for a whole batch. */
  readonly fromBytesMicroseconds?: number;
  readonly accuracy: number;
  /** Only where the contenders give probabilities. */
  readonly rocAuc?: number;
}

/** Rows as the contenders get them. Classes and categories are numbered in order of first appearance. */
export interface Part extends Batch {
  readonly y: number[];
}

export interface Problem {
  readonly name: string;
  /** The numbers of the columns that hold categories. */
  readonly categorical: readonly number[];
  readonly train: Part;
  readonly test: Part;
}

export function problemOf({ train, test }: Split, takesRecords: boolean): Problem {
  const labels = [...new Set([...train.y, ...test.y])];
  const names = train.featureNames ?? [];
  const codes = names.map(() => new Map<unknown, number>());
  const numberOf = (cell: unknown, column: number) => {
    if (typeof cell !== "string" && typeof cell !== "boolean") return Number(cell ?? Number.NaN);
    if (!codes[column].has(cell)) codes[column].set(cell, codes[column].size);
    return Number(codes[column].get(cell));
  };
  const partOf = ({ X, y }: Dataset): Part => ({
    flat: {
      data: Float32Array.from(X.flatMap((row) => row.map(numberOf))),
      rows: X.length,
      columns: names.length,
    },
    // As a server or a page gets them: parsed from JSON.
    records: takesRecords
      ? JSON.parse(
          JSON.stringify(X.map((row) => Object.fromEntries(row.map((cell, at) => [names[at], cell])))),
        )
      : null,
    y: y.map((label) => labels.indexOf(label)),
  });
  const parts = { train: partOf(train), test: partOf(test) };
  return {
    name: train.name,
    categorical: codes.flatMap(({ size }, column) => (size > 0 ? column : [])),
    ...parts,
  };
}

export function rocAucOf(probabilities: number[][], y: readonly number[]): number {
  return rocAuc(y, probabilities, [...probabilities[0].keys()]);
}

export function accuracyOf(predicted: ArrayLike<unknown>, y: readonly number[]): number {
  return Array.from(predicted).filter((label, row) => Number(label) === y[row]).length / predicted.length;
}
