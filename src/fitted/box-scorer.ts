import { largestInRows, rowShares } from "../core/arrays";
import { withFills } from "../data/fills";
import type { Boxes, Kernel, Samples, Voters } from "../kernel/contract/prediction";
import type { Scorer } from "./scorer";

/** A change in the list of classes: each old class's new number. */
export interface Renumbering {
  readonly numbers: Int32Array;
  readonly classCount: number;
}

export function columnsReadBy(members: readonly Boxes[]): Set<number> {
  return new Set(members.flatMap(({ features }) => [...features]));
}

/** A scorer made of lists of boxes that each have a class. */
export abstract class BoxScorer implements Scorer {
  abstract readonly kind: string;
  readonly voters: Voters;

  constructor(
    readonly members: readonly Boxes[],
    readonly classCount: number,
    /** What stands in for each column's missing cells. Null if they stay unset. */
    readonly fills: Float32Array | null,
  ) {
    // Cheap members go first, since a settled vote skips the last ones. One without boxes abstains.
    const filled = members.filter((boxes) => boxes.labels.length > 0);
    this.voters = { members: filled.sort((a, b) => a.lower.length - b.lower.length), classCount };
  }

  get boxCount(): number {
    return this.members.reduce((total, boxes) => total + boxes.labels.length, 0);
  }

  get readColumns(): Set<number> {
    return columnsReadBy(this.members);
  }

  get cellsPerRow(): number {
    return this.classCount;
  }

  /** The coordinate of a missing or unseen category, where training gave no better one. */
  get blankCode(): number {
    return this.fills ? 0.5 : Number.NaN;
  }

  /** The coordinate of a category that lies this far along its line, from 0 to 1. */
  readonly codeOf = (unit: number): number => unit;

  /** The scaled values that a range of coordinates in a column stands for. */
  scaledRangeOf(_column: number, lower: number, upper: number): [number, number] {
    return [lower, upper];
  }

  prepare(samples: Samples): Samples {
    return withFills(samples, this.fills);
  }

  abstract probabilities(kernel: Kernel, samples: Samples): Float64Array;

  /** The same scorer over other boxes, whose labels follow `renumbering`. */
  abstract withMembers(members: readonly Boxes[], renumbering?: Renumbering): this;

  classify(kernel: Kernel, samples: Samples): Int32Array {
    return largestInRows(kernel.countVotes(this.voters, samples, true), this.classCount);
  }

  /** The mean over the members of each class's highest box membership. */
  memberships(kernel: Kernel, samples: Samples): Float64Array {
    const memberCount = Math.max(1, this.voters.members.length);
    return kernel.sumMemberships(this.voters, samples).map((sum) => sum / memberCount);
  }

  store(): ReturnType<Scorer["store"]> {
    return { kind: this.kind, fills: this.fills };
  }
}

/** A single learner, whose probabilities are its normalised class memberships. */
export class NearestBox extends BoxScorer {
  readonly kind = "nearest box";
  readonly takesIntervals = this.fills === null;

  probabilities(kernel: Kernel, samples: Samples): Float64Array {
    return rowShares(this.memberships(kernel, samples), this.classCount);
  }

  withMembers(members: readonly Boxes[], renumbering?: Renumbering): this {
    return new NearestBox(members, renumbering?.classCount ?? this.classCount, this.fills) as this;
  }
}
