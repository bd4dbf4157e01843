// Options that say something of each row, such as its group or its time, in any form that a column can have.

import { anyList, type Validator } from "../core/options";
import { columnView } from "../data/views";

export const columnValidator: Validator = { ...anyList, test: (value) => columnView(value, "") !== null };

/** Null if it is no column. `name` is the option's. */
export function cellsOf(column: unknown, name: string): unknown[] | null {
  const view = columnView(column, name);
  return view && Array.from({ length: view.length }, (_, row) => view.at(row));
}
