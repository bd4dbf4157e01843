// A model that `partialFit` begins on a few rows keeps them, and learns afresh from them as they grow:
// a scale fixed on a handful of rows would be wrong for good.

import { numberOf } from "./cells";
import { type Column, Encoder } from "./columns";
import type { Label } from "./labels";
import { maskOf, unmasked } from "./masks";
import { type Cell, cellLists, holdsRecords, readTrainingTable, type Table } from "./table";

const MOST_CELLS = 2 ** 20;
const ALWAYS_REFIT_ROWS = 32;
const REFIT_GROWTH = 1.25;

export interface HeldRows {
  readonly X: readonly (readonly Cell[])[];
  readonly y: readonly Label[];
  /** How many of them the last fit from scratch had. */
  readonly fittedRows: number;
  /** Set if the columns came from the keys of records, so that later records may add some. */
  readonly takesNewKeys?: boolean;
}

export function withBatch(held: HeldRows | null, table: Table, y: ArrayLike<Label>): HeldRows {
  const earlier = (held?.X ?? []).map((row) =>
    Array.from({ length: table.columns }, (_, column) => row[column] ?? null),
  );
  const batch = cellLists(table);
  return {
    ...held,
    X: [...unmasked(earlier, batch), ...batch],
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

/** Identifiers, free text and pooled values are not learnt by name, so they are not written to a file. */
export function withoutPrivateCells(held: HeldRows, features: readonly Column[]): HeldRows {
  const filters = features
    .filter(({ source }) => source === undefined)
    .map((column): ((cell: Cell) => Cell) => {
      if (column.kind === "category" && column.pooled) {
        const named = new Set<Cell>(column.categories);
        return (cell) => (named.has(String(cell).normalize()) ? cell : maskOf(cell));
      }
      if (column.kind !== "ignored" || column.reason === "constant" || column.part !== undefined)
        return (cell) => cell;
      const isText = (cell: Cell) => typeof cell === "string" && Number.isNaN(numberOf(cell));
      return (cell) => (isText(cell) ? maskOf(cell) : null);
    });
  return { ...held, X: held.X.map((row) => row.map((cell, column) => filters[column](cell))) };
}

/** The encoder with an empty column for each key of these records that it lacks, except the target's. */
export function withNewKeys(encoder: Encoder, X: unknown, targetName: string | null = null): Encoder {
  const known = new Set(encoder.names);
  const fresh = holdsRecords(X)
    ? (readTrainingTable(X, null).names ?? []).filter((name) => !known.has(name) && name !== targetName)
    : [];
  if (fresh.length === 0) return encoder;
  return new Encoder(
    [...encoder.columns, ...fresh.map((): Column => ({ kind: "ignored", reason: "empty" }))],
    [...known, ...fresh],
  );
}
