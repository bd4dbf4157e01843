import type { Cover, Kernel } from "../../../kernel/contract/prediction";
import { type MemberWeights, Selector, type Setting, type VotedBlock } from "./selector";

export interface CoverRule {
  readonly mu: number;
  readonly coversHits: boolean;
  readonly isSmooth: boolean;
}

/** FH-DES: a member is competent far from the boxes of its errors, or near those of its hits. */
export class CoverSelector extends Selector {
  readonly boxCount: number;
  protected readonly wantsProfiles = false;

  constructor(
    setting: Setting,
    readonly cover: Cover,
    readonly rule: CoverRule,
  ) {
    super(setting);
    this.boxCount = cover.starts[setting.pool.size];
  }

  protected select(kernel: Kernel, block: VotedBlock): MemberWeights {
    const { mu, coversHits, isSmooth } = this.rule;
    const { size } = this.setting.pool;
    const competence = kernel.selection.coverMemberships(this.cover, block, isSmooth);
    const weights = new Float32Array(competence.length);
    const offset = Math.sqrt(this.cover.axes);
    for (let start = 0; start < competence.length; start += size) {
      let highest = 0;
      for (let cell = start; cell < start + size; cell++) {
        if (!coversHits) competence[cell] = offset - competence[cell];
        if (competence[cell] > highest) highest = competence[cell];
      }
      for (let cell = start; cell < start + size; cell++)
        weights[cell] = Number(competence[cell] >= mu * highest) * competence[cell];
    }
    return { competence, weights };
  }
}
