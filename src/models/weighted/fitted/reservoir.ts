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
