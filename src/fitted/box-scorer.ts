import { largestInRows, sequence, sum } from "../core/arrays";
import { cellCountOf } from "../kernel/contract/packed-bounds";
import type { Boxes, Kernel, Samples, Voters } from "../kernel/contract/prediction";
import type { FitRecord, Renumbering } from "./fit-record";
import { msPerRowOf, type Scorer } from "./scorer";

/** One member's scores, row by row and class by class. The kernel caches an index for as long as the function lives. */
export type MemberScorer = (kernel: Kernel, samples: Samples) => Int32Array | Float64Array;

/** The part of a box scorer that follows from its boxes alone. */
export interface BoxMembers extends Omit<Scorer, "prepare" | "classify" | "probabilities"> {
  readonly members: readonly Boxes[];
  readonly classCount: number;
  /** The members that have boxes. Cheap ones go first, since a settled vote skips the last. */
  readonly voters: Voters;
  /** The mean over the members of each class's highest box membership. */
  memberships(kernel: Kernel, samples: Samples): Float64Array;
  /** `samples` hold only the member's own columns, in its order. */
  scoresOf(kernel: Kernel, member: number, samples: Samples): Int32Array | Float64Array;
}

/** A scorer made of lists of boxes that each have a class. Its answer follows from a weighted sum of their scores. */
export interface BoxScorer extends BoxMembers, Pick<Scorer, "classify" | "probabilities"> {
  /** Null for a single list of boxes. */
  readonly record: FitRecord | null;
  readonly weights: Int32Array;
  /** The coordinate of a missing or unseen category, where training gave no better one. */
  readonly blankCode: number;
  /** The coordinate of a category that lies this far along its line, from 0 to 1. */
  codeOf(unit: number): number;
  /** The scaled values that a range of coordinates in a column stands for. */
  scaledRangeOf(column: number, lower: number, upper: number): [number, number];
  prepare(samples: Samples): Samples;
  /** From the weighted sums of the members' scores. */
  probabilitiesOf(sums: ArrayLike<number>): Float64Array;
  /** A class's score in an explanation is its bias plus `unit` times its sum. `total` is over all classes. */
  explainedTerms(total: number): { unit: number; biases: readonly number[] };
  /** The same scorer over other boxes, whose labels follow `renumbering`. */
  withMembers(members: readonly Boxes[], renumbering?: Renumbering): this;
}

export interface Ensemble extends BoxScorer {
  readonly record: FitRecord;
}

export function columnsReadBy(members: readonly Boxes[]): Set<number> {
  return new Set(members.flatMap(({ features }) => [...features]));
}

export function boxMembers(
  members: readonly Boxes[],
  classCount: number,
  scorerOf: (boxes: Boxes) => MemberScorer,
): BoxMembers {
  const filled = members.filter(({ labels }) => labels.length > 0);
  const voters: Voters = { members: filled.sort((a, b) => cellCountOf(a) - cellCountOf(b)), classCount };
  const boxCount = sum(members.map(({ labels }) => labels.length));
  const scorers: MemberScorer[] = [];
  return {
    members,
    classCount,
    voters,
    boxCount,
    readColumns: columnsReadBy(members),
    cellsPerRow: classCount,
    callValidators: {},
    workerMsPerRow: (backend) => msPerRowOf(members.length, boxCount, backend),
    memberships: (kernel, samples) =>
      kernel.sumMemberships(voters, samples).map((total) => total / Math.max(1, filled.length)),
    scoresOf(kernel, member, samples) {
      scorers[member] ??= scorerOf(onOwnColumns(members[member]));
      return scorers[member](kernel, samples);
    },
  };
}

/** The same boxes, for samples that hold only their columns. */
export function onOwnColumns(boxes: Boxes): Boxes {
  return { ...boxes, features: sequence(boxes.features.length) };
}

/** 1 for the class that a member votes for, and 0 for the others. A member without boxes abstains. */
export function memberVoter(boxes: Boxes, classCount: number): MemberScorer {
  const voters = { members: boxes.labels.length > 0 ? [boxes] : [], classCount };
  return (kernel, samples) => kernel.countVotes(voters, samples, false);
}

/** What the published learners share: equal votes, by boxes in the scaled values themselves. */
export function publishedParts({ voters, members, classCount }: BoxMembers, fills: Float32Array | null) {
  return {
    /** What stands in for each column's missing cells. Null if they stay unset. */
    fills,
    weights: new Int32Array(members.length).fill(1),
    blankCode: fills ? 0.5 : Number.NaN,
    codeOf: (unit: number) => unit,
    scaledRangeOf: (_column: number, lower: number, upper: number): [number, number] => [lower, upper],
    classify: (kernel: Kernel, samples: Samples) =>
      largestInRows(kernel.countVotes(voters, samples, true), classCount),
  };
}
