// The forms in which folds receive the caller's X.

import { sequence } from "../core/arrays";
import { bothBounds } from "../data/intervals";
import { learnColumns } from "../data/profile";
import { fullRange } from "../data/scaling";
import { cellLists, type Rows, type Table } from "../data/table";
import { finish } from "../workers/steps";

/** The table as lists of cells. With `isScaled`, each column of numbers runs from 0 to 1 over the whole of it. */
export function asLists(table: Table, isScaled: boolean): Rows {
  const encoder =
    isScaled && finish(learnColumns(bothBounds(table), fullRange, [...sequence(table.columns)]));
  const listsOf = (bound: Table) => {
    if (!encoder) return cellLists(bound);
    const scaled = encoder.encode(bound).lower;
    // Dates and arrays have several features, and stay as they are.
    const starts = encoder.featuresOf.map(([feature]) => {
      const { kind, part } = encoder.columns[feature];
      return kind === "number" && part === undefined ? feature * bound.rows : -1;
    });
    return cellLists(bound).map((cells, row) =>
      cells.map((cell, column) =>
        starts[column] < 0 || cell === null ? cell : scaled[starts[column] + row],
      ),
    );
  };
  return table.upper ? { lower: listsOf(table), upper: listsOf(table.upper) } : listsOf(table);
}
