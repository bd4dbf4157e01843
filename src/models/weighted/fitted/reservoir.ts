/** A training row that the default ensemble keeps, to fit its weights again as it goes on learning. */
export interface KeptRow {
  /** As the encoder gives them. */
  readonly cells: Float32Array;
  readonly label: number;
  /** For each member, 1 if it trained on this row. */
  readonly inBag: Uint8Array;
}

export interface Reservoir {
  readonly rows: readonly KeptRow[];
  /** How many rows have been learnt since the weights were last fitted. */
  readonly rowsSinceStacking: number;
}

export const EMPTY_RESERVOIR: Reservoir = { rows: [], rowsSinceStacking: 0 };

/** Row by row in flat arrays, for a model file. */
export function storeReservoir({ rows, rowsSinceStacking }: Reservoir) {
  const cells = new Float32Array(rows.length * (rows[0]?.cells.length ?? 0));
  const inBag = new Uint8Array(rows.length * (rows[0]?.inBag.length ?? 0));
  for (const [at, row] of rows.entries()) {
    cells.set(row.cells, at * row.cells.length);
    inBag.set(row.inBag, at * row.inBag.length);
  }
  return {
    labels: Int32Array.from(rows, ({ label }) => label),
    cells,
    inBag,
    rowsSinceWeighing: rowsSinceStacking,
  };
}
