import * as v from "valibot";
import { sum } from "../../../core/arrays";
import { MAX_COORDINATE } from "../../../core/limits";
import type { Column } from "../../../data/columns";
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
import { isEncodedCell } from "../../../file/columns";
import { readRecord, storedRecord, writeRecord } from "../../../fitted/fit-record";
import type { ModelFile } from "../../../fitted/model-file";
import { packedStepsOf } from "../../../kernel/contract/packed-bounds";
import { type Boxes, FULL_SCORE, MAX_TOTAL_WEIGHT } from "../../../kernel/contract/prediction";
import type { Steps } from "../../../workers/steps";
import { EMPTY_RESERVOIR, type Reservoir } from "./reservoir";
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
  idleColumns: v.array(whole),
  seenRows: v.nullish(ints, null),
  reservoir: v.object({
    labels: ints,
    cells: floats,
    inBag: bytes,
    rowsSinceWeighing: whole,
  }),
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

function readReservoir(
  stored: v.InferOutput<typeof schema>["reservoir"],
  columns: readonly Column[],
  classCount: number,
  memberCount: number,
): Reservoir {
  const { labels, cells, inBag, rowsSinceWeighing: rowsSinceStacking } = stored;
  const width = columns.length;
  demand(cells.length === labels.length * width && inBag.length === labels.length * memberCount, "kept rows");
  const isValid = (value: number, cell: number) => isEncodedCell(columns[cell % width], value);
  demand(allWithin(labels, 0, classCount - 1) && cells.every(isValid), "kept rows");
  const rows = Array.from(labels, (label, at) => ({
    label,
    cells: cells.subarray(at * width, (at + 1) * width),
    inBag: inBag.subarray(at * memberCount, (at + 1) * memberCount),
  }));
  return { rows, rowsSinceStacking };
}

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
    allWithin(stored.idleColumns, 0, columns.length - 1) &&
      columns.every(({ kind }, at) => kind === "number" || grid.fills[at] === 0),
    "grid",
  );
  const reservoir = readReservoir(stored.reservoir, columns, classCount, members.length);
  const record = readRecord(stored.record, classCount);
  const { idleColumns, seenRows } = stored;
  return weightedVote({ members, record, bags, weighting, grid, idleColumns, reservoir, seenRows });
}

/** Row by row in flat arrays. */
function writeReservoir({ rows, rowsSinceStacking }: Reservoir) {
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

export function* writeWeightedVote({ parts }: WeightedVote, hasKeptRows: boolean): Steps<object> {
  return {
    kind: "weighted vote",
    fills: null,
    record: writeRecord(parts.record),
    bags: parts.bags.map((bag) => fields(bag, "stream", "share", "mostRows", "theta")),
    weighting: fields(parts.weighting, "weights", "biases", "unit"),
    grid: fields(parts.grid, "offsets", "stretches", "fills"),
    ...fields(parts, "idleColumns", "seenRows"),
    reservoir: writeReservoir(hasKeptRows ? parts.reservoir : EMPTY_RESERVOIR),
    members: yield* writeMembers(parts.members),
  };
}
