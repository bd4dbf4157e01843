// The selection set as the neighbour methods keep it, and one query's view of it.

import { sequence } from "../../../core/arrays";
import type { Kernel, Samples, Voters } from "../../../kernel/contract/prediction";
import type { VotedBlock } from "./selector";

export const PROFILE_NEIGHBOURS = 5;

export interface Dsel {
  readonly labels: Int32Array;
  /** Row by row, as are `votes` and `profiles`. Each is empty unless the method reads it. */
  readonly points: Float32Array;
  /** One bit for each member, set if it is right. Each row starts on a new byte. */
  readonly hits: Uint8Array;
  readonly votes: Int32Array;
  readonly profiles: Float32Array;
}

export function hitBytes(members: number): number {
  return Math.ceil(members / 8);
}

/** Rows of coordinates as point boxes, which the kernels can search. */
function referenceOf(values: Float32Array, labels: Int32Array): Voters {
  const axes = values.length / labels.length;
  const space = {
    features: sequence(axes),
    gamma: new Float32Array(axes).fill(1),
    codeCounts: new Int32Array(axes),
    codes: new Float32Array(),
  };
  return {
    members: [
      { ...space, lower: values, upper: values, labels, counts: labels, isSimpson: false, tieRule: "count" },
    ],
    classCount: 1,
  };
}

/** Finds each query's nearest DSEL rows by features and by profile. */
export class Neighbourhoods {
  private readonly byPoint: Voters;
  private readonly byProfile: Voters;

  constructor(private readonly dsel: Dsel) {
    this.byPoint = referenceOf(dsel.points, dsel.labels);
    this.byProfile = referenceOf(dsel.profiles, dsel.labels);
  }

  /** Returns a function from a row of the block to its two lists, each empty if its `k` is 0. */
  find(
    kernel: Kernel,
    block: Omit<VotedBlock, "votes">,
    pointK: number,
    profileK: number,
  ): (row: number) => [Int32Array, Int32Array] {
    const search = (reference: Voters, queries: Samples | null, wanted: number) => {
      const k = Math.min(wanted, this.dsel.labels.length);
      const found =
        k > 0 && queries ? kernel.selection.nearestPoints(reference, queries, k) : new Int32Array();
      return (row: number) => found.subarray(row * k, (row + 1) * k);
    };
    const near = search(this.byPoint, block, pointK);
    const alike = search(this.byProfile, block.profiles, profileK);
    return (row) => [near(row), alike(row)];
  }
}

/** One row of a block, with its neighbours. */
export class Query {
  readonly votes: Int32Array;

  constructor(
    readonly dsel: Dsel,
    readonly size: number,
    readonly classCount: number,
    private readonly block: VotedBlock,
    private readonly row: number,
    /** The nearest DSEL rows by features, nearest first. */
    readonly region: Int32Array,
    /** The nearest DSEL rows by profile. */
    readonly alike: Int32Array,
  ) {
    this.votes = block.votes.subarray(row * size, (row + 1) * size);
  }

  hit(dselRow: number, member: number): number {
    return (this.dsel.hits[dselRow * ((this.size + 7) >> 3) + (member >> 3)] >> (member & 7)) & 1;
  }

  hitsIn(rows: ArrayLike<number>, member: number): number {
    let hits = 0;
    for (let index = 0; index < rows.length; index++) hits += this.hit(rows[index], member);
    return hits;
  }

  /** The member's hits in a row, starting from the nearest neighbour. */
  run(member: number): number {
    let length = 0;
    while (length < this.region.length && this.hit(this.region[length], member)) length++;
    return length;
  }

  /** The member's highest probability for this query. */
  confidence(member: number): number {
    const { rows, profiles } = this.block;
    let highest = 0;
    for (let label = 0; label < this.classCount && profiles; label++) {
      highest = Math.max(highest, profiles.lower[(member * this.classCount + label) * rows + this.row]);
    }
    return highest;
  }
}
