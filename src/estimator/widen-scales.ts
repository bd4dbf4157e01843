// A scale taken from values that were nearly equal would put later rows so far apart that every
// membership is 0. When a batch shows that, the scale shrinks towards 0, and the boxes with it.

import { Encoder } from "../data/columns";
import type { Table } from "../data/table";
import type { BoxScorer } from "../fitted/box-scorer";
import type { Fitted } from "../fitted/classifier";

/** A scale is too narrow if a quarter of a batch lies this many ranges away. */
const FAR_RANGES = 20;
const LEAST_ROWS = 8;
const MOST_ROWS = 2000;

export function withWidenedScales<Core extends BoxScorer>(fitted: Fitted<Core>, table: Table): Fitted<Core> {
  const { encoder, scorer } = fitted;
  const { rows, lower } = encoder.encode(table, 0, Math.min(table.rows, MOST_ROWS));
  const factors = encoder.columns.map(({ kind }, index) => {
    if (kind !== "number") return 1;
    const sizes = lower
      .subarray(index * rows, (index + 1) * rows)
      .filter((value) => !Number.isNaN(value))
      .map(Math.abs)
      .sort();
    const far = sizes[Math.floor(0.75 * sizes.length)];
    return sizes.length >= LEAST_ROWS && far > FAR_RANGES ? 1 / far : 1;
  });
  if (factors.every((factor) => factor === 1)) return fitted;
  const columns = encoder.columns.map((column, index) =>
    column.kind === "number"
      ? { ...column, levels: column.levels.map((level) => level * factors[index]) }
      : column,
  );
  const members = scorer.members.map((boxes) => {
    const shrunk = (bounds: Float32Array) =>
      bounds.map(
        (bound, cell) => Math.fround(bound * factors[boxes.features[cell % boxes.features.length]]) + 0,
      );
    return { ...boxes, lower: shrunk(boxes.lower), upper: shrunk(boxes.upper) };
  });
  return { ...fitted, encoder: new Encoder(columns, encoder.names), scorer: scorer.withMembers(members) };
}
