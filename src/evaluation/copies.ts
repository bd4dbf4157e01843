import { HyperboxesError } from "../core/errors";
import { equalRowsOf, firstCopies } from "../data/duplicates";
import { classesOf, classNumbers, type Label } from "../data/labels";
import { learnColumns } from "../data/profile";
import { fullRange } from "../data/scaling";
import { holdsRecords, type Rows, readTrainingTable } from "../data/table";
import type { Samples } from "../kernel/contract/prediction";
import { finish } from "../workers/steps";

/**
 * The rows as a model sees them, so without identifiers. A split must not refuse a column that the model may never be given,
 * so one that cannot be read is passed over. Without names it cannot be, and the result is null.
 */
function samplesOf(X: Rows, names: readonly string[] | null): Samples | null {
  const table = readTrainingTable(X, names);
  try {
    return finish(learnColumns(table, fullRange, [])).encode(table);
  } catch (error) {
    if (!(error instanceof HyperboxesError)) throw error;
    const others = table.names?.filter((name) => name !== error.column) ?? [];
    const isByName = !names || holdsRecords(X);
    return isByName && others.length > 0 && others.length < table.columns ? samplesOf(X, others) : null;
  }
}

/** For each row, the first that it must share a fold with. Null if all rows are free. */
export function copyGroups(
  X: Rows,
  names: readonly string[] | null,
  y: readonly (Label | null)[],
  isWeighted: boolean,
): Int32Array | null {
  const samples = samplesOf(X, names);
  if (!samples) return null;
  const labels = classNumbers(y as Label[], classesOf(y as Label[]));
  const areDistinct = (firsts: Int32Array) => firsts.every((first, row) => first === row);
  // In a table of counts, a case has one row for each label. Parting them would train on one label and test on the other.
  const equal = isWeighted ? equalRowsOf(samples, labels) : null;
  const firsts = equal && areDistinct(equal.firstsInClass) ? equal.firsts : firstCopies(samples, labels);
  const isOneCase = firsts.every((first) => first === 0);
  return areDistinct(firsts) || isOneCase ? null : firsts;
}
