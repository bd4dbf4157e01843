// A model that `partialFit` begins on a few rows keeps them, and learns afresh from them as they grow:
// a scale fixed on a handful of rows would be wrong for good.

import { type Column, Encoder } from "./columns";
import type { Label } from "./labels";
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
  return {
    ...held,
    X: [...earlier, ...cellLists(table)],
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

/** The encoder with an empty column for each key of these records that it lacks. */
export function withNewKeys(encoder: Encoder, X: unknown): Encoder {
  const known = new Set(encoder.names);
  const fresh = holdsRecords(X)
    ? (readTrainingTable(X, null).names ?? []).filter((name) => !known.has(name))
    : [];
  if (fresh.length === 0) return encoder;
  return new Encoder(
    [...encoder.columns, ...fresh.map((): Column => ({ kind: "ignored", reason: "empty" }))],
    [...known, ...fresh],
  );
}
