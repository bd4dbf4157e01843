import * as v from "valibot";
import { rowShares } from "../../../core/arrays";
import { withFills } from "../../../data/fills";
import { requirePoints } from "../../../data/intervals";
import { checkFills, readBoxes, storedMembers, writeMembers } from "../../../file/boxes";
import { demand, floats, parse } from "../../../file/checks";
import { type BoxScorer, boxMembers, publishedParts } from "../../../fitted/box-scorer";
import type { ModelFile } from "../../../fitted/model-file";
import type { Boxes } from "../../../kernel/contract/prediction";
import type { Steps } from "../../../workers/steps";

/** One list of boxes, whose probabilities are its normalised class memberships. */
export interface NearestBox extends BoxScorer {
  readonly fills: Float32Array | null;
}

export function nearestBox(
  members: readonly Boxes[],
  classCount: number,
  fills: Float32Array | null,
): NearestBox {
  const own = boxMembers(members, classCount, (boxes) => nearestBox([boxes], classCount, null).probabilities);
  return {
    ...own,
    ...publishedParts(own, fills),
    record: null,
    prepare: (samples) => (fills ? withFills(requirePoints(samples), fills) : samples),
    probabilities: (kernel, samples) => rowShares(own.memberships(kernel, samples), classCount),
    probabilitiesOf: (sums) => Float64Array.from(sums),
    explainedTerms: () => ({ unit: 1, biases: new Array<number>(classCount).fill(0) }),
    withMembers: (others, renumbering) => nearestBox(others, renumbering?.classCount ?? classCount, fills),
  };
}

const schema = v.object({
  kind: v.literal("nearest box"),
  members: storedMembers,
  fills: v.nullable(floats),
});

export function readNearestBox({ scorer, columns, classes }: ModelFile): NearestBox {
  const stored = parse(schema, scorer, "scorer");
  const members = stored.members.map((boxes) => readBoxes(boxes, columns, classes.length));
  demand(members.length === 1, "number of members");
  checkFills(stored.fills, members, columns.length);
  return nearestBox(members, classes.length, stored.fills);
}

export function* writeNearestBox({ fills, members }: NearestBox): Steps<object> {
  return { kind: "nearest box", fills, members: yield* writeMembers(members) };
}
