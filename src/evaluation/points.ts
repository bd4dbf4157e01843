import { bothBounds, encodeRows } from "../data/intervals";
import { learnColumns } from "../data/profile";
import type { Scaler } from "../data/scaling";
import type { Table } from "../data/table";
import { finish } from "../workers/steps";

/** Puts the mean of the other values in place of each NaN. */
function fillMissing(values: Float64Array): Float64Array {
  const present = values.filter((value) => !Number.isNaN(value));
  const mean = present.reduce((a, b) => a + b) / present.length;
  return values.map((value) => (Number.isNaN(value) ? mean : value));
}

/** The rows of a table as points, row by row: first the columns of numbers, then those of categories. An interval is its centre. */
export class Points {
  private readonly values: Float64Array;
  private readonly numberCount: number;
  private readonly width: number;

  constructor(table: Table, scaler: Scaler) {
    const { rows } = table;
    const encoder = finish(learnColumns(bothBounds(table), scaler, []));
    const { lower, upper } = encodeRows(encoder, table);
    const encoded = lower.map((bound, cell) => (bound + upper[cell]) / 2);
    const columnsOf = (kind: string) =>
      encoder.columns.flatMap((column, at) =>
        column.kind === kind ? [Float64Array.from(encoded.subarray(at * rows, (at + 1) * rows))] : [],
      );
    const numbers = columnsOf("number").map(fillMissing);
    const columns = [...numbers, ...columnsOf("category")];
    this.numberCount = numbers.length;
    this.width = columns.length;
    this.values = new Float64Array(rows * this.width);
    for (const [at, column] of columns.entries()) {
      for (let row = 0; row < rows; row++) this.values[row * this.width + at] = column[row];
    }
  }

  /** The squared Euclidean distance between two rows. Unequal categories are 1 apart. */
  distance(a: number, b: number): number {
    const { values, numberCount, width } = this;
    const first = a * width;
    const second = b * width;
    let total = 0;
    for (let at = 0; at < numberCount; at++) {
      const gap = values[first + at] - values[second + at];
      total += gap * gap;
    }
    for (let at = numberCount; at < width; at++) if (values[first + at] !== values[second + at]) total++;
    return total;
  }
}
