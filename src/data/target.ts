// The forms that y can take beside a list: a column in any form, or the name of one of X.

import { HyperboxesError, show, showList } from "../core/errors";
import { isList } from "../core/options";
import { ABSENT, columnsByName, holdsRecords, readTable } from "./table";
import { cellsOfColumn } from "./views";

/**
 * `y` as a list, which has yet to be checked. If it names a column, and the rows of X are lists or a flat matrix,
 * `names` are those of X's columns.
 */
export function labelList(X: unknown, y: unknown, names?: readonly string[] | null): unknown {
  if (typeof y !== "string") return isList(y) ? y : (cellsOfColumn(y, "y") ?? y);
  if (Array.isArray(X) && X.length === 0) return [];
  const keys = holdsRecords(X) ? Object.keys((X as object[])[0]) : columnsByName(X)?.keys();
  const known = keys ? [y] : (names ?? []);
  const column = known.indexOf(y);
  const table = column < 0 ? null : readTable(X, known.length, known);
  const cells = Array.from({ length: table?.rows ?? 0 }, (_, row) => table?.cell(row, column));
  if (table && (table.rows === 0 || cells.some((cell) => cell !== ABSENT)))
    return cells.includes(ABSENT) ? cells.map((cell) => (cell === ABSENT ? undefined : cell)) : cells;
  const found = keys ? [...keys] : names;
  const columns = found ? `are ${showList(found)}` : "have no names; give them with featureNames";
  throw new HyperboxesError(
    `y is ${show(y)}; expected labels, or the name of a column of X, whose columns ${columns}`,
    {
      column: y,
    },
  );
}
