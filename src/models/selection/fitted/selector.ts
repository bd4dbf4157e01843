// The pipeline that every selection method shares: competence, selection, vote.

import { largestInRows, rowShares, sequence } from "../../../core/arrays";
import { requirePoints } from "../../../data/intervals";
import type { Label } from "../../../data/labels";
import { msPerRowOf, type Scorer, type Source } from "../../../fitted/scorer";
import type { Backend, Kernel, PoolOutput, Samples } from "../../../kernel/contract/prediction";
import { pickSamples } from "../../../kernel/contract/samples";
import type { Pool } from "./pool";
import { pointsIn, type Space } from "./space";

/** Points, with the pool's answers for them. */
export interface VotedBlock extends Samples, PoolOutput {}

/** Row by row and member by member. A member is selected if its weight is above 0. */
export interface MemberWeights {
  readonly competence: Float32Array;
  readonly weights: Float32Array;
}

export interface Setting {
  readonly space: Space;
  readonly pool: Pool;
  readonly classes: readonly Label[];
}

function pickRows(block: VotedBlock, rows: Int32Array, size: number): VotedBlock {
  const votes = new Int32Array(rows.length * size);
  for (let index = 0; index < rows.length; index++) {
    votes.set(block.votes.subarray(rows[index] * size, (rows[index] + 1) * size), index * size);
  }
  return {
    ...pickSamples(block, rows),
    votes,
    profiles: block.profiles && pickSamples(block.profiles, rows),
  };
}

function isUnanimous(votes: Int32Array, start: number, end: number): boolean {
  for (let cell = start + 1; cell < end; cell++) if (votes[cell] !== votes[start]) return false;
  return votes[start] >= 0;
}

export abstract class Selector implements Scorer<VotedBlock> {
  abstract readonly boxCount: number;
  protected abstract readonly wantsProfiles: boolean;
  readonly callValidators: Scorer["callValidators"];

  constructor(readonly setting: Setting) {
    this.callValidators = setting.pool.callValidators;
  }

  workerMsPerRow(backend: Backend): number {
    return this.setting.pool.workerShare * msPerRowOf(this.setting.pool.size, this.boxCount, backend);
  }

  get readColumns(): Set<number> {
    return new Set(this.setting.space.features);
  }

  get cellsPerRow(): number {
    return this.setting.pool.size * (this.wantsProfiles ? 3 + this.setting.classes.length : 3);
  }

  prepare(samples: Samples, kernel: Kernel, source: Source): VotedBlock {
    const { space, pool, classes } = this.setting;
    const points = pointsIn(space, requirePoints(samples));
    return { ...points, ...pool.ask({ kernel, source, points, classes, wantsProfiles: this.wantsProfiles }) };
  }

  /** If no member that votes is selected, the whole pool is. */
  weighMembers(kernel: Kernel, block: VotedBlock): MemberWeights {
    const { size } = this.setting.pool;
    const selection = this.select(kernel, block);
    for (let start = 0; start < block.votes.length; start += size) {
      let cell = start;
      while (cell < start + size && !(selection.weights[cell] > 0 && block.votes[cell] >= 0)) cell++;
      if (cell === start + size) selection.weights.fill(1, start, start + size);
    }
    return selection;
  }

  probabilities(kernel: Kernel, block: VotedBlock): Float64Array {
    const { size } = this.setting.pool;
    const classCount = this.setting.classes.length;
    const shares = new Float64Array(block.rows * classCount);
    // Where the pool agrees, no selection could change the answer.
    const disputed = sequence(block.rows).filter((row) => {
      const agrees = isUnanimous(block.votes, row * size, (row + 1) * size);
      if (agrees) shares[row * classCount + block.votes[row * size]] = 1;
      return !agrees;
    });
    if (disputed.length === 0) return shares;
    const rest = disputed.length === block.rows ? block : pickRows(block, disputed, size);
    const voted = rowShares(
      kernel.selection.weighVotes(rest.votes, this.weighMembers(kernel, rest).weights, size, classCount),
      classCount,
    );
    for (let index = 0, cell = 0; index < disputed.length; index++) {
      for (let label = 0; label < classCount; label++)
        shares[disputed[index] * classCount + label] = voted[cell++];
    }
    return shares;
  }

  classify(kernel: Kernel, block: VotedBlock): Int32Array {
    return largestInRows(this.probabilities(kernel, block), this.setting.classes.length);
  }

  protected abstract select(kernel: Kernel, block: VotedBlock): MemberWeights;
}
