import { largestInRows, rowShares } from "../arrays";
import type { Boxes, Committee, Kernel, Samples } from "../kernel/contract";
import type { Scorer } from "./scorer";

/** A scorer made of lists of boxes that each have a class. */
export abstract class BoxScorer implements Scorer {
  /** Names the class in a model file. */
  abstract readonly kind: string;
  protected readonly committee: Committee;

  constructor(
    readonly members: readonly Boxes[],
    readonly classCount: number,
  ) {
    // Cheap members go first, since a settled vote skips the last ones. One without boxes abstains.
    const voters = members.filter((boxes) => boxes.labels.length > 0);
    this.committee = { members: voters.sort((a, b) => a.lower.length - b.lower.length), classCount };
  }

  get boxCount(): number {
    return this.members.reduce((total, boxes) => total + boxes.labels.length, 0);
  }

  get cellsPerRow(): number {
    return this.classCount;
  }

  prepare(samples: Samples): Samples {
    return samples;
  }

  abstract probabilities(kernel: Kernel, samples: Samples): Float64Array;

  classify(kernel: Kernel, samples: Samples): Int32Array {
    return largestInRows(kernel.countVotes(this.committee, samples, true), this.classCount);
  }

  store(): ReturnType<Scorer["store"]> {
    return { kind: this.kind };
  }

  /** The mean over the members of each class's highest box membership. */
  memberships(kernel: Kernel, samples: Samples): Float64Array {
    const memberCount = Math.max(1, this.committee.members.length);
    return kernel.sumMemberships(this.committee, samples).map((sum) => sum / memberCount);
  }
}

/** A single learner, whose probabilities are its normalised class memberships. */
export class NearestBox extends BoxScorer {
  readonly kind = "nearest box";

  probabilities(kernel: Kernel, samples: Samples): Float64Array {
    return rowShares(this.memberships(kernel, samples), this.classCount);
  }
}
