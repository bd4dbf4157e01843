// The forms in which folds receive the caller's X.

import { sequence } from "../core/arrays";
import { bothBounds } from "../data/intervals";
import { learnColumns } from "../data/profile";
import { fullRange } from "../data/scaling";
import { cellLists, type FlatMatrix, type Rows, type Table } from "../data/table";
import { finish } from "../workers/steps";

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

/** The table as lists of cells. With `isScaled`, each column of numbers runs from 0 to 1 over the whole of it. */
export function asLists(table: Table, isScaled: boolean): Rows {
  const encoder =
    isScaled && finish(learnColumns(bothBounds(table), fullRange, [...sequence(table.columns)]));
  const listsOf = (bound: Table) => {
    if (!encoder) return cellLists(bound);
    const scaled = encoder.encode(bound).lower;
    return cellLists(bound).map((cells, row) =>
      cells.map((cell, column) => (Number.isFinite(cell) ? scaled[column * bound.rows + row] : cell)),
    );
  };
  return table.upper ? { lower: listsOf(table), upper: listsOf(table.upper) } : listsOf(table);
}
