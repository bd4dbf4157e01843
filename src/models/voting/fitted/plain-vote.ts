import * as v from "valibot";
import { rowShares } from "../../../core/arrays";
import { withFills } from "../../../data/fills";
import { requirePoints } from "../../../data/intervals";
import { checkFills, readBoxes, storedMembers, writeMembers } from "../../../file/boxes";
import { floats, parse } from "../../../file/checks";
import { boxMembers, type Ensemble, memberVoter, publishedParts } from "../../../fitted/box-scorer";
import {
  changedRecord,
  type FitRecord,
  readRecord,
  storedRecord,
  writeRecord,
} from "../../../fitted/fit-record";
import type { ModelFile } from "../../../fitted/model-file";
import type { Boxes } from "../../../kernel/contract/prediction";
import type { Steps } from "../../../workers/steps";

/** One vote for each member. The probabilities are the vote shares. */
export interface PlainVote extends Ensemble {
  readonly fills: Float32Array | null;
}

export function plainVote(
  members: readonly Boxes[],
  fills: Float32Array | null,
  record: FitRecord,
): PlainVote {
  const classCount = record.classSizes.length;
  const own = boxMembers(members, classCount, (boxes) => memberVoter(boxes, classCount));
  return {
    ...own,
    ...publishedParts(own, fills),
    record,
    equalVoters: own.voters,
    prepare: (samples) => withFills(requirePoints(samples), fills),
    probabilities: (kernel, samples) => rowShares(kernel.countVotes(own.voters, samples, false), classCount),
    probabilitiesOf: (votes) => rowShares(votes, classCount),
    explainedTerms: (total) => ({
      unit: 1 / Math.max(1, total),
      biases: new Array<number>(classCount).fill(0),
    }),
    withMembers: (others, renumbering) => plainVote(others, fills, changedRecord(record, renumbering)),
  };
}

const schema = v.object({
  kind: v.literal("plain vote"),
  members: storedMembers,
  fills: v.nullable(floats),
  record: storedRecord,
});

export function readPlainVote({ scorer, columns, classes }: ModelFile): PlainVote {
  const stored = parse(schema, scorer, "scorer");
  const members = stored.members.map((boxes) => readBoxes(boxes, columns, classes.length));
  checkFills(stored.fills, members, columns.length);
  return plainVote(members, stored.fills, readRecord(stored.record, classes.length));
}

export function* writePlainVote({ fills, record, members }: PlainVote): Steps<object> {
  return { kind: "plain vote", fills, record: writeRecord(record), members: yield* writeMembers(members) };
}
