// Making room in a scorer of boxes for a later batch.

import { type Column, Encoder } from "../data/columns";
import type { Table } from "../data/table";
import type { BoxScorer } from "../fitted/box-scorer";
import type { Renumbering } from "../fitted/fit-record";
import type { Fitted } from "../fitted/scorer";
import { withNewCategories } from "../learning/category-codes";
import { USUAL_TRAINING } from "./algorithm";
import { learnMore } from "./continual";
import type { EstimatorOptions } from "./options";

const WARM_UP_ROWS = 200;
/** A scale is too narrow if a quarter of a batch lies this many ranges away. */
const FAR_RANGES = 20;
const LEAST_ROWS = 8;
const MOST_ROWS = 2000;

/**
 * A scale taken from values that were nearly equal would put later rows so far apart that every
 * membership is 0. When a batch shows that, the scale shrinks towards 0, and the boxes with it.
 */
function withWidenedScales<Core extends BoxScorer>(fitted: Fitted<Core>, table: Table): Fitted<Core> {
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

export function withNewClassesAndCategories<Core extends BoxScorer>(
  scorer: Core,
  renumbering: Renumbering,
  columns: readonly Column[],
): Core {
  const members = scorer.members.map((boxes) => {
    const labels = boxes.labels.map((label) => renumbering.numbers[label]);
    return withNewCategories({ ...boxes, labels }, columns, scorer.blankCode, scorer.codeOf);
  });
  return scorer.withMembers(members, renumbering);
}

/** How the published learners and their ensembles take in later batches. Unscaled, they need no preparation. */
export function publishedTraining({ scale = true }: EstimatorOptions) {
  return {
    ...USUAL_TRAINING,
    learnMore,
    warmUpRows: scale ? WARM_UP_ROWS : 0,
    extend<Core extends BoxScorer>(
      fitted: Fitted<Core>,
      renumbering: Renumbering,
      batch: Table,
    ): Fitted<Core> {
      const scorer = withNewClassesAndCategories(fitted.scorer, renumbering, fitted.encoder.columns);
      const extended = { ...fitted, scorer };
      return scale ? withWidenedScales(extended, batch) : extended;
    },
  };
}
