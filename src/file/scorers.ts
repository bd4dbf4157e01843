import * as v from "valibot";
import { sum } from "../arrays";
import type { Column } from "../data/columns";
import { type Boxes, FULL_SCORE, GRID_STEPS, MAX_TOTAL_WEIGHT } from "../kernel/contract";
import { MAX_ESTIMATORS } from "../limits";
import { NearestBox } from "../model/box-scorer";
import { PlainVote } from "../model/ensembles";
import type { Scorer } from "../model/scorer";
import { WeightedVote } from "../model/weighted-vote";
import { restoreBoxes, storedBoxes } from "./boxes";
import { allWithin, between, demand, isOnGrid, listOf } from "./checks";
import { restoreSelector, type SelectorContext, storedSelectors } from "./selectors";

const share = between(0, 1);
const whole = v.pipe(v.number(), v.safeInteger());
const members = listOf(storedBoxes, 1, MAX_ESTIMATORS);

const record = v.object({
  outOfBag: v.nullable(v.object({ accuracy: share, weightedF1: share, rows: whole })),
  fingerprint: whole,
});

const weightedVote = v.object({
  kind: v.literal("weighted vote"),
  members,
  record,
  bags: v.array(v.object({ stream: whole, share, mostRows: v.pipe(whole, v.minValue(1)) })),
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
  v.object({ kind: v.literal("nearest box"), members: listOf(storedBoxes, 1, 1) }),
  v.object({ kind: v.literal("plain vote"), members, record }),
  weightedVote,
  ...storedSelectors,
]);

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
  demand(grid.offsets.every(Number.isFinite) && allWithin(grid.stretches, 0, GRID_STEPS), "grid");
  demand(
    columns.every(({ kind }, at) => (kind === "number") === grid.stretches[at] > 0),
    "grid",
  );
  const isPanelMember = ({ lower, upper, codes, gamma }: Boxes) =>
    lower.length > 0 && [lower, upper, codes].every(isOnGrid) && allWithin(gamma, 1, 1);
  demand(members.every(isPanelMember), "bounds");
  return new WeightedVote(members, stored.record, bags, weighting, grid);
}

export function restoreScorer(stored: v.InferOutput<typeof storedScorer>, context: SelectorContext): Scorer {
  if ("pool" in stored) return restoreSelector(stored, context);
  const { columns } = context;
  const classCount = context.classes.length;
  const members = stored.members.map((boxes) => restoreBoxes(boxes, columns, classCount));
  switch (stored.kind) {
    case "nearest box":
      return new NearestBox(members, classCount);
    case "plain vote":
      return new PlainVote(members, classCount, stored.record);
    case "weighted vote":
      return restoreWeightedVote(stored, members, columns, classCount);
  }
}
