import * as v from "valibot";
import { sum } from "../../../core/arrays";
import { MAX_COORDINATE, MAX_ESTIMATORS } from "../../../core/limits";
import { type Column, FIRST_CATEGORY } from "../../../data/columns";
import { restoreBoxes, storedBoxes } from "../../../file/boxes";
import { allFinite, allWithin, arrayOf, between, demand, isOnGrid } from "../../../file/checks";
import { NearestBox } from "../../../fitted/box-scorer";
import { PlainVote } from "../../../fitted/fit-record";
import type { Scorer } from "../../../fitted/scorer";
import { type Boxes, FULL_SCORE, MAX_TOTAL_WEIGHT } from "../../../kernel/contract/prediction";
import { restoreSelector, type SelectorContext, storedSelectors } from "../../selection/fitted/format";
import type { Reservoir } from "./reservoir";
import { WeightedVote } from "./weighted-vote";

const share = between(0, 1);
const whole = v.pipe(v.number(), v.safeInteger());
const members = arrayOf(storedBoxes, 1, MAX_ESTIMATORS);

const fills = v.nullable(v.instance(Float32Array));

const record = v.object({
  outOfBag: v.nullable(
    v.pipe(
      v.object({ accuracy: share, weightedF1: share, rows: whole }),
      v.transform((score) => Object.freeze(score)),
    ),
  ),
  isOutdated: v.optional(v.boolean()),
  fingerprint: v.nullable(whole),
  classSizes: v.array(v.pipe(whole, v.minValue(1))),
});

const weightedVote = v.object({
  kind: v.literal("weighted vote"),
  members,
  record,
  bags: v.array(
    v.object({
      stream: whole,
      share,
      mostRows: v.pipe(whole, v.minValue(1)),
      theta: between(0, MAX_COORDINATE),
    }),
  ),
  idleColumns: v.array(whole),
  reservoir: v.object({
    labels: v.instance(Int32Array),
    cells: v.instance(Float32Array),
    inBag: v.instance(Uint8Array),
    rowsSinceWeighing: whole,
  }),
  weighting: v.object({
    weights: v.instance(Int32Array),
    biases: v.instance(Int32Array),
    unit: between(1e-30, 1),
  }),
  grid: v.object({
    offsets: v.instance(Float32Array),
    stretches: v.instance(Float32Array),
    fills: v.instance(Uint8Array),
  }),
});

export const storedScorer = v.variant("kind", [
  v.object({ kind: v.literal("nearest box"), members: arrayOf(storedBoxes, 1, 1), fills }),
  v.object({ kind: v.literal("plain vote"), members, fills, record }),
  weightedVote,
  ...storedSelectors,
]);

function restoreReservoir(
  stored: v.InferOutput<typeof weightedVote>["reservoir"],
  columns: readonly Column[],
  classCount: number,
  memberCount: number,
): Reservoir {
  const { labels, cells, inBag, rowsSinceWeighing: rowsSinceStacking } = stored;
  const width = columns.length;
  demand(cells.length === labels.length * width && inBag.length === labels.length * memberCount, "kept rows");
  const isValid = (value: number, cell: number) => {
    const column = columns[cell % width];
    if (Number.isNaN(value) || column.kind === "number") return !(Math.abs(value) > 2 * MAX_COORDINATE);
    return (
      Number.isInteger(value) &&
      value >= 0 &&
      value < (column.kind === "category" ? FIRST_CATEGORY + column.categories.length : 1)
    );
  };
  demand(allWithin(labels, 0, classCount - 1) && cells.every(isValid), "kept rows");
  const rows = Array.from(labels, (label, at) => ({
    label,
    cells: cells.subarray(at * width, (at + 1) * width),
    inBag: inBag.subarray(at * memberCount, (at + 1) * memberCount),
  }));
  return { rows, rowsSinceStacking };
}

function restoreWeightedVote(
  stored: v.InferOutput<typeof weightedVote>,
  members: Boxes[],
  columns: readonly Column[],
  classCount: number,
): WeightedVote {
  const { weighting, grid, bags } = stored;
  const { weights, biases } = weighting;
  const largestBias = FULL_SCORE * MAX_TOTAL_WEIGHT;
  demand(bags.length === members.length && weights.length === members.length, "number of members");
  demand(allWithin(weights, 1, MAX_TOTAL_WEIGHT) && sum(weights) <= MAX_TOTAL_WEIGHT, "weights");
  demand(biases.length === classCount && allWithin(biases, -largestBias, largestBias), "biases");
  demand(
    [grid.offsets, grid.stretches, grid.fills].every(({ length }) => length === columns.length),
    "grid size",
  );
  demand(grid.offsets.every(Number.isFinite) && allWithin(grid.stretches, 0, Number.MAX_VALUE), "grid");
  demand(
    columns.every(({ kind }, at) => (kind === "number") === grid.stretches[at] > 0),
    "grid",
  );
  const isGridMember = ({ lower, upper, codes, gamma, isSimpson }: Boxes) =>
    !isSimpson && lower.length > 0 && [lower, upper, codes].every(isOnGrid) && allWithin(gamma, 1, 1);
  demand(members.every(isGridMember), "bounds");
  demand(
    allWithin(stored.idleColumns, 0, columns.length - 1) &&
      columns.every(({ kind }, at) => kind === "number" || grid.fills[at] === 0),
    "grid",
  );
  const reservoir = restoreReservoir(stored.reservoir, columns, classCount, members.length);
  return new WeightedVote({
    members,
    record: stored.record,
    bags,
    weighting,
    grid,
    idleColumns: stored.idleColumns,
    reservoir,
  });
}

export function restoreScorer(stored: v.InferOutput<typeof storedScorer>, context: SelectorContext): Scorer {
  if ("pool" in stored) return restoreSelector(stored, context);
  const { columns } = context;
  const classCount = context.classes.length;
  const members = stored.members.map((boxes) => restoreBoxes(boxes, columns, classCount));
  if ("record" in stored) demand(stored.record.classSizes.length === classCount, "class sizes");
  if ("fills" in stored) {
    const isValid = stored.fills
      ? stored.fills.length === columns.length && allFinite(stored.fills)
      : members.every(({ isSimpson }) => !isSimpson);
    demand(isValid, "medians");
  }
  switch (stored.kind) {
    case "nearest box":
      return new NearestBox(members, classCount, stored.fills);
    case "plain vote":
      return new PlainVote(members, classCount, stored.fills, stored.record);
    case "weighted vote":
      return restoreWeightedVote(stored, members, columns, classCount);
  }
}
