import { sequence } from "../core/arrays";
import { HyperboxesError } from "../core/errors";
import { equalRowsOf, firstCopies } from "../data/duplicates";
import { classesOf, classNumbers, type Label } from "../data/labels";
import { learnColumns } from "../data/profile";
import { fullRange } from "../data/scaling";
import { columnKey, type Table } from "../data/table";
import type { FitOptions } from "../estimator/options";
import type { Samples } from "../kernel/contract/prediction";
import { finish } from "../workers/steps";

/** The table with every cell of one column missing. */
function withBlankColumn(table: Table, blank: number): Table {
  const { rows, columns, names } = table;
  return {
    ...{ rows, columns, names },
    slice: (start, end) => table.slice(start, end),
    cell: (row, column) => (column === blank ? null : table.cell(row, column)),
  };
}

/**
 * The rows as a model sees them, so without identifiers. A column that cannot be read is passed over: the model may never be
 * given it, and will report it otherwise. Null if no column is to blame.
 */
function samplesOf(table: Table): Samples | null {
  try {
    return finish(learnColumns(table, fullRange, [])).encode(table);
  } catch (error) {
    if (!(error instanceof HyperboxesError)) throw error;
    const column = sequence(table.columns).findIndex((at) => columnKey(table, at) === error.column);
    const hasCells = column >= 0 && sequence(table.rows).some((row) => table.cell(row, column) !== null);
    return hasCells ? samplesOf(withBlankColumn(table, column)) : null;
  }
}

/** For each row, the first that it must share a fold with. Null if all rows are free. */
export function copyGroups(
  table: Table,
  y: readonly (Label | null)[],
  { targetName, sampleWeight }: Pick<FitOptions, "targetName" | "sampleWeight"> = {},
): Int32Array | null {
  const target = targetName === undefined ? -1 : (table.names?.indexOf(targetName) ?? -1);
  const samples = samplesOf(target < 0 ? table : withBlankColumn(table, target));
  if (!samples) return null;
  const labels = classNumbers(y as Label[], classesOf(y as Label[]));
  const areDistinct = (firsts: Int32Array) => firsts.every((first, row) => first === row);
  // In a table of counts, a case has one row for each label. Parting them would train on one label and test on the other.
  const equal = sampleWeight ? equalRowsOf(samples, labels) : null;
  const firsts = equal && areDistinct(equal.firstsInClass) ? equal.firsts : firstCopies(samples, labels);
  const isOneCase = firsts.every((first) => first === 0);
  return areDistinct(firsts) || isOneCase ? null : firsts;
}
