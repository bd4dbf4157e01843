// The grid is finite, so when a column's values move far beyond its range, the column gets a new scale
// and the boxes are moved to it.

import { Encoder, type NumberColumn } from "../../data/columns";
import { coordinateOf, valueAt } from "../../data/scale";
import { rankBlend } from "../../data/scaling";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { type Boxes, GRID_STEPS } from "../../kernel/contract/prediction";
import { type ByteGrid, isWithinGrid, scaledAt, stepOf } from "./fitted/grid";
import { type WeightedVote, weightedVote } from "./fitted/weighted-vote";
import { LEAST_OFF_GRID, MOST_VALUES, OFF_GRID_SHARE } from "./settings";

function movedBoxes(boxes: Boxes, column: number, move: (step: number) => number): Boxes {
  const axis = boxes.features.indexOf(column);
  if (axis < 0) return boxes;
  const steps = new Float32Array(GRID_STEPS).map((_, step) => move(step) / GRID_STEPS);
  const moved = (bounds: Float32Array) =>
    bounds.map((bound, cell) => (cell % boxes.features.length === axis ? steps[bound * GRID_STEPS] : bound));
  return { ...boxes, lower: moved(boxes.lower), upper: moved(boxes.upper) };
}

function withScale(
  { encoder, scorer, ...rest }: Fitted<WeightedVote>,
  index: number,
  old: NumberColumn,
  recent: number[],
): Fitted<WeightedVote> {
  // The old knots are quantiles of all that came before, and weigh as much as the recent values.
  const earlier = recent.map((_, at) => old.knots[at % old.knots.length]);
  const column = { ...old, ...rankBlend(Float64Array.from([...recent, ...earlier, ...old.knots])) };
  const rescaled = (scaled: number) =>
    Number.isNaN(scaled) ? scaled : coordinateOf(column, valueAt(old, scaled));
  const { grid, reservoir } = scorer.parts;
  const hasOwnStep = grid.fills[index] === 0;
  const stretch = grid.stretches[index] / grid.stretches.reduce((a, b) => Math.max(a, b));
  const move = (step: number) =>
    step === 0 && hasOwnStep ? 0 : stepOf(stretch * rescaled(scaledAt(grid, index, step)));
  const next: ByteGrid = {
    offsets: grid.offsets.with(index, 0),
    stretches: grid.stretches.with(index, stretch),
    fills: grid.fills.with(index, move(grid.fills[index])),
  };
  const rows = reservoir.rows.map((row) => ({
    ...row,
    cells: row.cells.with(index, rescaled(row.cells[index])),
  }));
  const members = scorer.members.map((boxes) => movedBoxes(boxes, index, move));
  return {
    ...rest,
    encoder: new Encoder(encoder.columns.with(index, column), encoder.names),
    scorer: weightedVote({ ...scorer.parts, members, grid: next, reservoir: { ...reservoir, rows } }),
  };
}

/** Columns that have just come into use get their place on the grid. */
export function withNewColumns(given: Fitted<WeightedVote>): Fitted<WeightedVote> {
  const { columns } = given.encoder;
  const { parts } = given.scorer;
  const before = parts.grid;
  const isNew = (index: number) => columns[index].kind === "number" && before.stretches[index] === 0;
  const grid = {
    ...before,
    stretches: before.stretches.map((stretch, index) => (isNew(index) ? 1 : stretch)),
    fills: before.fills.map((fill, index) => (isNew(index) ? 0 : fill)),
  };
  return { ...given, scorer: weightedVote({ ...parts, grid }) };
}

/** Also gives a new scale to the columns that outgrew their place, which changes the encoder. */
export function withRoomFor(given: Fitted<WeightedVote>, table: Table): Fitted<WeightedVote> {
  let fitted = withNewColumns(given);
  const { columns } = given.encoder;
  const { grid, reservoir } = fitted.scorer.parts;
  const { rows, lower } = given.encoder.encode(table, 0, Math.min(table.rows, MOST_VALUES));
  for (const [index, column] of columns.entries()) {
    if (column.kind !== "number" || column.knots.length < 2) continue;
    const scaled = [
      ...lower.subarray(index * rows, (index + 1) * rows),
      ...reservoir.rows.map(({ cells }) => cells[index]),
    ].filter((value) => !Number.isNaN(value));
    const offGrid = scaled.filter((value) => !isWithinGrid(grid, index, value)).length;
    if (offGrid < Math.max(LEAST_OFF_GRID, OFF_GRID_SHARE * scaled.length)) continue;
    const recent = scaled.map((value) => valueAt(column, value));
    const candidate = withScale(fitted, index, column, recent);
    const { encoder, scorer } = candidate;
    const stillOff = recent.filter(
      (value) =>
        !isWithinGrid(scorer.parts.grid, index, coordinateOf(encoder.columns[index] as NumberColumn, value)),
    ).length;
    // Far outliers stay off any grid, and moving the boxes for them would only blur the boxes.
    if (stillOff < offGrid / 2) fitted = candidate;
  }
  return fitted;
}
