import { rowShares, sequence } from "../core/arrays";
import type { Boxes, Kernel, Samples } from "../kernel/contract/prediction";
import { BoxScorer, type Renumbering } from "./box-scorer";

/** What a fit expects to score on new rows, measured on training rows by the members that did not see them. */
export interface OutOfBagScore {
  readonly accuracy: number;
  readonly weightedF1: number;
  /** How many rows it was measured on. */
  readonly rows: number;
}

export interface FitRecord {
  readonly outOfBag: OutOfBagScore | null;
  /** Set if `outOfBag` was due to be measured again, and could not be. */
  readonly isOutdated?: boolean;
  /** A checksum by which the training rows are recognised when they are given again. Null after `partialFit`. */
  readonly fingerprint: number | null;
  /** How many rows of each class it has been given. */
  readonly classSizes: readonly number[];
}

/** Each class's value at its new number, and `blank` for the new classes. */
export function renumbered(
  values: ArrayLike<number>,
  { numbers, classCount }: Renumbering,
  blank: number,
): number[] {
  const moved = new Array<number>(classCount).fill(blank);
  for (const [label, number] of numbers.entries()) moved[number] = values[label];
  return moved;
}

/** The record once the boxes have changed. Pruning outdates the out-of-bag score; renumbering does not. */
export function changedRecord(record: FitRecord, renumbering?: Renumbering): FitRecord {
  return renumbering
    ? { ...record, classSizes: renumbered(record.classSizes, renumbering, 0) }
    : { ...record, outOfBag: null };
}

/** One member's scores, row by row and class by class. Kept, it keeps its index. */
export type MemberScorer = (kernel: Kernel, samples: Samples) => Int32Array;

/** A scorer whose answer is a function of the weighted sum of its members' scores. */
export abstract class Ensemble extends BoxScorer {
  abstract readonly weights: Int32Array;
  private readonly solos: MemberScorer[] = [];

  constructor(
    members: readonly Boxes[],
    classCount: number,
    fills: Float32Array | null,
    readonly record: FitRecord,
  ) {
    super(members, classCount, fills);
  }

  /** `samples` hold only the member's own columns, in its order. */
  scoresOf(kernel: Kernel, member: number, samples: Samples): Int32Array {
    const boxes = this.members[member];
    this.solos[member] ??= this.soloOf({ ...boxes, features: sequence(boxes.features.length) });
    return this.solos[member](kernel, samples);
  }

  protected abstract soloOf(boxes: Boxes): MemberScorer;

  abstract probabilitiesOf(sums: ArrayLike<number>): Float64Array;

  override store(): ReturnType<BoxScorer["store"]> {
    return { ...super.store(), record: this.record };
  }
}

/** 1 for the class that a member votes for, and 0 for the others. A member without boxes abstains. */
export function memberVoter(boxes: Boxes, classCount: number): MemberScorer {
  const voters = { members: boxes.labels.length > 0 ? [boxes] : [], classCount };
  return (kernel, samples) => kernel.countVotes(voters, samples, false);
}

/** One vote for each member. The probabilities are the vote shares. */
export class PlainVote extends Ensemble {
  readonly kind = "plain vote";
  readonly weights = new Int32Array(this.members.length).fill(1);

  probabilities(kernel: Kernel, samples: Samples): Float64Array {
    return this.probabilitiesOf(kernel.countVotes(this.voters, samples, false));
  }

  withMembers(members: readonly Boxes[], renumbering?: Renumbering): this {
    const record = changedRecord(this.record, renumbering);
    return new PlainVote(members, record.classSizes.length, this.fills, record) as this;
  }

  protected soloOf(boxes: Boxes): MemberScorer {
    return memberVoter(boxes, this.classCount);
  }

  probabilitiesOf(votes: ArrayLike<number>): Float64Array {
    return rowShares(votes, this.classCount);
  }
}
