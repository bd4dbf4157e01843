import { isList } from "../core/options";
import type { ArrowTable, Columns, ColumnValues, FlatMatrix, Rows } from "./inputs";
import { columnsByName, holdsIntervals } from "./table";
import { columnView } from "./views";

/** Some rows of a table keep its form, except that Arrow's columns become arrays. */
export type Subset<Form extends Rows> = Form extends ArrowTable ? Columns : Form;

/** Row `i` is the `width` items from `i * width` on. */
function takeItems<List extends ArrayLike<unknown>>(list: List, rows: ArrayLike<number>, width = 1): List {
  const taken = new (list.constructor as ArrayConstructor)(rows.length * width);
  for (let at = 0; at < rows.length; at++)
    for (let item = 0; item < width; item++) taken[at * width + item] = list[rows[at] * width + item];
  return taken as unknown as List;
}

function takeCells(column: ColumnValues, rows: ArrayLike<number>): unknown {
  if (isList(column)) return takeItems(column, rows);
  const view = columnView(column, "X");
  if (!view) return column;
  if ("codes" in column) return { codes: takeItems(column.codes, rows), values: column.values };
  return "times" in column ? { times: takeItems(column.times, rows) } : Array.from(rows, view.at);
}

/** The listed rows of X, which has passed `readTable` or `readTrainingTable`. */
export function takeRows<Form extends Rows>(X: Form, rows: ArrayLike<number>): Subset<Form>;
export function takeRows(X: Rows, rows: ArrayLike<number>): unknown {
  if (Array.isArray(X)) return Array.from(rows, (row) => X[row]);
  if (holdsIntervals(X)) return { lower: takeRows(X.lower, rows), upper: takeRows(X.upper, rows) };
  const named = columnsByName(X);
  if (named)
    return Object.fromEntries(
      Array.from(named, ([name, column]) => [name, takeCells(column as ColumnValues, rows)]),
    );
  const { data, columns } = X as FlatMatrix;
  return { data: takeItems(data, rows, columns), rows: rows.length, columns };
}
