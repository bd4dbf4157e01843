import type { Samples } from "../kernel/contract/prediction";
import { pointsOf } from "../kernel/contract/samples";
import type { Steps } from "../workers/steps";
import type { Column, Encoder, IgnoredReason } from "./columns";
import { classNumbers, type Label } from "./labels";
import { encodeInto } from "./read-cells";
import type { Table } from "./table";

const CELLS_PER_STEP = 2 ** 15;
const LEAST_ROWS_PER_STEP = 16;

/** Encoded rows and their class numbers. */
export interface TrainingSet {
  readonly columns: readonly Column[];
  readonly samples: Samples;
  readonly labels: Int32Array;
  readonly classes: readonly Label[];
  readonly classCount: number;
  /** How much each row counts, with a mean of 1. Null if all count equally. */
  readonly rowWeights: Float64Array | null;
}

export function* encodeInSteps({ columns, readers }: Encoder, table: Table): Steps<Samples> {
  const { rows } = table;
  const into = { values: new Float32Array(rows * columns.length), first: 0, rows };
  const step = Math.max(LEAST_ROWS_PER_STEP, Math.ceil(CELLS_PER_STEP / columns.length));
  for (let start = 0; start < rows; start += step) {
    yield;
    encodeInto(readers, table, start, Math.min(rows, start + step), into);
  }
  return pointsOf(into.values, rows);
}

export function trainingSetOf(
  columns: readonly Column[],
  samples: Samples,
  y: ArrayLike<Label>,
  classes: readonly Label[],
  rowWeights: Float64Array | null = null,
): TrainingSet {
  return {
    columns,
    samples,
    labels: classNumbers(y, classes),
    classes,
    classCount: classes.length,
    rowWeights,
  };
}

/**
 * The columns that a learner may read, of which there is always one. The published algorithms also see constant
 * columns, as in the papers; a single learner also empty ones, so that later batches can fill them.
 */
export function usableColumns(columns: readonly Column[], ...alsoSeen: IgnoredReason[]): Int32Array {
  const indices = columns.flatMap((column, index) =>
    column.kind !== "ignored" || alsoSeen.includes(column.reason) ? index : [],
  );
  return Int32Array.from(indices.length > 0 ? indices : [0]);
}
