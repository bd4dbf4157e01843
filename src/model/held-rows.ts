// A model that `partialFit` begins on a few rows keeps them, and learns afresh from them as they grow:
// a scale fixed on a handful of rows would be wrong for good.

import type { Column } from "../data/columns";
import type { Label } from "../data/labels";
import { ABSENT, type Cell, isMissing, type Table } from "../data/table";

const MOST_CELLS = 2 ** 20;
const ALWAYS_REFIT_ROWS = 32;
const REFIT_GROWTH = 1.25;

export interface HeldRows {
  readonly X: readonly (readonly Cell[])[];
  readonly y: readonly Label[];
  /** How many of them the last fit from scratch had. */
  readonly fittedRows: number;
}

export function withBatch(held: HeldRows | null, table: Table, y: ArrayLike<Label>): HeldRows {
  const rows = Array.from({ length: table.rows }, (_, row) =>
    Array.from({ length: table.columns }, (_, column) => {
      const cell = table.cell(row, column);
      return cell === ABSENT || isMissing(cell) ? null : (cell as Cell);
    }),
  );
  return {
    X: [...(held?.X ?? []), ...rows],
    y: [...(held?.y ?? []), ...Array.from(y)],
    fittedRows: held?.fittedRows ?? 0,
  };
}

export function canHold(rows: number, columns: number, mostRows: number): boolean {
  return rows < mostRows && rows * columns <= MOST_CELLS;
}

export function isDueForRefit({ X, fittedRows }: HeldRows): boolean {
  return X.length <= ALWAYS_REFIT_ROWS || X.length >= REFIT_GROWTH * fittedRows;
}

/** Identifiers and free text are not learnt from, so they are not written to a file. */
export function withoutPrivateCells(held: HeldRows, columns: readonly Column[]): HeldRows {
  const isPrivate = columns.map((column) => column.kind === "ignored" && column.reason !== "constant");
  return { ...held, X: held.X.map((row) => row.map((cell, column) => (isPrivate[column] ? null : cell))) };
}
