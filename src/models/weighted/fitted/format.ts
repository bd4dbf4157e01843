import * as v from "valibot";
import { sum } from "../../../core/arrays";
import { MAX_COORDINATE } from "../../../core/limits";
import { readBoxes, storedMembers, writeMembers } from "../../../file/boxes";
import {
  allWithin,
  between,
  bytes,
  demand,
  fields,
  floats,
  ints,
  isOnGrid,
  parse,
  share,
  whole,
} from "../../../file/checks";
import { readRecord, storedRecord, writeRecord } from "../../../fitted/fit-record";
import type { ModelFile } from "../../../fitted/model-file";
import { packedStepsOf } from "../../../kernel/contract/packed-bounds";
import { type Boxes, FULL_SCORE, MAX_TOTAL_WEIGHT } from "../../../kernel/contract/prediction";
import type { Steps } from "../../../workers/steps";
import { type WeightedVote, weightedVote } from "./weighted-vote";

const schema = v.object({
  kind: v.literal("weighted vote"),
  members: storedMembers,
  record: storedRecord,
  bags: v.array(
    v.object({
      stream: whole,
      share,
      mostRows: v.pipe(whole, v.minValue(1)),
      theta: between(0, MAX_COORDINATE),
    }),
  ),
  weighting: v.object({
    weights: ints,
    biases: ints,
    unit: between(1e-30, 1),
  }),
  grid: v.object({
    offsets: floats,
    stretches: floats,
    fills: bytes,
  }),
});

export function readWeightedVote({ scorer, columns, classes }: ModelFile): WeightedVote {
  const stored = parse(schema, scorer, "scorer");
  const classCount = classes.length;
  const members = stored.members.map((boxes) => readBoxes(boxes, columns, classCount));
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
  const isGridMember = (boxes: Boxes) =>
    !boxes.isSimpson &&
    boxes.labels.length > 0 &&
    packedStepsOf(boxes) &&
    isOnGrid(boxes.codes) &&
    allWithin(boxes.gamma, 1, 1);
  demand(members.every(isGridMember), "bounds");
  demand(
    columns.every(({ kind }, at) => kind === "number" || grid.fills[at] === 0),
    "grid",
  );
  const record = readRecord(stored.record, classCount);
  return weightedVote({ members, record, bags, weighting, grid });
}

export function* writeWeightedVote({ parts }: WeightedVote): Steps<object> {
  return {
    kind: "weighted vote",
    fills: null,
    record: writeRecord(parts.record),
    bags: parts.bags.map((bag) => fields(bag, "stream", "share", "mostRows", "theta")),
    weighting: fields(parts.weighting, "weights", "biases", "unit"),
    grid: fields(parts.grid, "offsets", "stretches", "fills"),
    members: yield* writeMembers(parts.members),
  };
}
