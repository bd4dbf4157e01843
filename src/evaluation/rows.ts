// The forms in which folds receive the caller's X.

import { sequence } from "../core/arrays";
import type { Encoder } from "../data/columns";
import { bothBounds } from "../data/intervals";
import { learnColumns } from "../data/profile";
import { extremesOf, minMax, type Scaler } from "../data/scaling";
import { ABSENT, type FlatMatrix, type Rows, type Table } from "../data/table";
import { finish } from "../workers/steps";

/** Plain min-max scaling, as in the papers: unlike `minMax`, it lets outliers set the range. */
export const fullRange: Scaler = (values) => minMax(Float64Array.from(extremesOf(values)));

/** Some rows of X, in the form that X has. */
export function takeRows<Form extends Rows>(X: Form, rows: readonly number[]): Form {
  if (Array.isArray(X)) return rows.map((row) => X[row]) as Rows as Form;
  if ("lower" in X) return { lower: takeRows(X.lower, rows), upper: takeRows(X.upper, rows) } as Rows as Form;
  const { data, columns } = X as FlatMatrix;
  const Values = data.constructor as Float64ArrayConstructor;
  const taken = new Values(rows.length * columns);
  for (const [at, row] of rows.entries()) {
    for (let column = 0; column < columns; column++)
      taken[at * columns + column] = data[row * columns + column];
  }
  return { data: taken, rows: rows.length, columns } as Rows as Form;
}

/** Rows of cells, with `null` where a record lacks a key. With `encoder`, numbers are scaled by it. */
export function cellLists(table: Table, encoder?: Encoder): Rows {
  const listsOf = (bound: Table) => {
    const scaled = encoder?.encode(bound).lower;
    return Array.from({ length: bound.rows }, (_, row) =>
      Array.from({ length: bound.columns }, (_, column) => {
        const cell = bound.cell(row, column);
        if (scaled && Number.isFinite(cell)) return scaled[column * bound.rows + row];
        return cell === ABSENT ? null : cell;
      }),
    );
  };
  return table.upper ? { lower: listsOf(table), upper: listsOf(table.upper) } : listsOf(table);
}

/** Rows of cells, with each column of numbers scaled to run from 0 to 1 over the whole table. */
export function scaledLists(table: Table): Rows {
  return cellLists(table, finish(learnColumns(bothBounds(table), fullRange, [...sequence(table.columns)])));
}
