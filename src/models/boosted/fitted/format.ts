// The grid and the boosted boxes as a model file holds them.

import * as v from "valibot";
import { MAX_COORDINATE } from "../../../core/limits";
import { type Column, FIRST_CATEGORY } from "../../../data/columns";
import {
  allWithin,
  arrayOf,
  between,
  bytes,
  demand,
  fields,
  floats,
  indices,
  narrowed,
  whole,
  wholeIn,
} from "../../../file/checks";
import { MOST_BOXES_A_ROUND } from "../../../kernel/contract/boosting";
import type { Feature, StepGrid } from "../../../kernel/contract/step-grid";
import { type BoostedPart, MOST_ROUNDS } from "./boxes";

const MOST_TABLES = 8;

const tables = arrayOf(bytes, 1, MOST_TABLES);

export const storedGrid = v.array(
  v.variant("kind", [
    v.object({
      kind: v.literal("number"),
      column: whole,
      knots: floats,
      steps: bytes,
      missingStep: wholeIn(0, 255),
    }),
    v.object({ kind: v.literal("category"), column: whole, tables }),
    v.object({
      kind: v.literal("pair"),
      column: whole,
      other: whole,
      starts: indices,
      others: indices,
      tables,
    }),
  ]),
);

export const storedBoxes = v.object({
  unit: between(0, 1e6),
  starts: indices,
  axes: indices,
  parents: bytes,
  edges: bytes,
  covers: bytes,
  /** Signed, in two's complement. */
  values: bytes,
});

function neverFalls(list: ArrayLike<number>): boolean {
  for (let at = 1; at < list.length; at++) if (!(list[at] >= list[at - 1])) return false;
  return true;
}

function isValid(feature: Feature, columns: readonly Column[]): boolean {
  const kind = columns[feature.column]?.kind;
  if (feature.kind === "number") {
    const { knots, steps } = feature;
    const isScale =
      allWithin(knots, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE) && neverFalls(knots) && neverFalls(steps);
    return kind === "number" && knots.length > 0 && knots.length === steps.length && isScale;
  }
  const { length } = feature.tables[0];
  if (kind !== "category" || feature.tables.some((table) => table.length !== length)) return false;
  if (feature.kind === "category") return length > FIRST_CATEGORY;
  const { other, starts, others } = feature;
  const isListed = allWithin(starts, 0, others.length) && neverFalls(starts);
  return columns[other]?.kind === "category" && length === others.length + 1 && isListed;
}

export function readGrid(stored: v.InferOutput<typeof storedGrid>, columns: readonly Column[]): StepGrid {
  demand(
    stored.every((feature) => isValid(feature, columns)),
    "grid",
  );
  return stored;
}

export function writeGrid(grid: StepGrid): object[] {
  return grid.map((feature) => {
    if (feature.kind === "number") return fields(feature, "kind", "column", "knots", "steps", "missingStep");
    if (feature.kind === "category") return fields(feature, "kind", "column", "tables");
    const lists = { starts: narrowed(feature.starts), others: narrowed(feature.others) };
    return { ...fields(feature, "kind", "column", "other", "tables"), ...lists };
  });
}

/** Every box but a round's first is cut from an earlier one. */
function areRounds(starts: Int32Array, parents: Uint8Array): boolean {
  if (starts[0] !== 0 || starts.at(-1) !== parents.length || starts.length > MOST_ROUNDS) return false;
  for (let round = 1; round < starts.length; round++) {
    const count = starts[round] - starts[round - 1];
    if (count < 1 || count > MOST_BOXES_A_ROUND) return false;
    for (let box = 1; box < count; box++) if (parents[starts[round - 1] + box] >= box) return false;
  }
  return true;
}

export function readBoostedPart(
  stored: v.InferOutput<typeof storedBoxes>,
  axisCount: number,
  outputs: number,
): BoostedPart {
  const { starts, axes, parents, edges, covers, values } = stored;
  const count = axes.length;
  demand(
    [parents, edges, covers].every(({ length }) => length === count) && values.length === count * outputs,
    "number of boxes",
  );
  demand(areRounds(starts, parents) && allWithin(axes, 0, axisCount - 1), "boxes");
  return { ...stored, outputs, values: new Int8Array(values) };
}

export function writeBoostedPart(part: BoostedPart): object {
  const lists = {
    starts: narrowed(part.starts),
    axes: narrowed(part.axes),
    values: new Uint8Array(part.values),
  };
  return { ...fields(part, "unit", "parents", "edges", "covers"), ...lists };
}
