// The forms in which folds receive the caller's X.

import { sequence } from "../core/arrays";
import { bothBounds } from "../data/intervals";
import { learnColumns } from "../data/profile";
import { fullRange } from "../data/scaling";
import { type Cell, cellLists, type Rows, type Table } from "../data/table";
import { finish } from "../workers/steps";

/** The table as lists of cells. With `isScaled`, each column of numbers runs from 0 to 1 over the whole of it. */
export function asLists(table: Table, isScaled: boolean): Rows {
  const encoder =
    isScaled && finish(learnColumns(bothBounds(table), fullRange, [...sequence(table.columns)]));
  const listsOf = (bound: Table) => {
    if (!encoder) return cellLists(bound);
    const scaled = encoder.encode(bound).lower;
    const scaledCell = (cell: Cell, row: number, column: number) => {
      const [feature] = encoder.featuresOf[column];
      const { kind, part } = encoder.columns[feature];
      // Dates and arrays have several features, and stay as they are.
      const isNumber = Number.isFinite(cell) || (cell !== null && kind === "number" && part === undefined);
      return isNumber ? scaled[feature * bound.rows + row] : cell;
    };
    return cellLists(bound).map((cells, row) => cells.map((cell, column) => scaledCell(cell, row, column)));
  };
  return table.upper ? { lower: listsOf(table), upper: listsOf(table.upper) } : listsOf(table);
}
