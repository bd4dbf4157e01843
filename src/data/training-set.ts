import type { Samples } from "../kernel/contract/prediction";
import type { Column } from "./columns";
import type { Label } from "./labels";

/** Encoded rows and their class numbers. */
export interface TrainingSet {
  readonly columns: readonly Column[];
  readonly samples: Samples;
  readonly labels: Int32Array;
  readonly classes: readonly Label[];
  readonly classCount: number;
}

/**
 * The columns that the published algorithms see. A constant column is one of them, as in the
 * papers; identifiers, free text and empty columns are not. There is always at least one.
 */
export function featureColumns(columns: readonly Column[]): Int32Array {
  const indices = columns.flatMap((column, index) =>
    column.kind !== "ignored" || column.reason === "constant" ? index : [],
  );
  return Int32Array.from(indices.length > 0 ? indices : [0]);
}
