import type { Kernel } from "../../../kernel/contract/prediction";
import { type Dsel, Neighbourhoods, Query } from "./dsel";
import { type MetaTotals, metaCompetence } from "./meta-des";
import { type Learnt, METHODS, type SelectionMethod } from "./methods";
import { type MemberWeights, Selector, type Setting, type VotedBlock } from "./selector";

export interface MethodState {
  readonly method: SelectionMethod;
  /** How many neighbours it takes by features, and by profile. */
  readonly k: number;
  readonly profileK: number;
  /** Each member's accuracy on the whole of DSEL. */
  readonly accuracies: Float32Array;
  readonly metaTotals: MetaTotals | null;
}

/** A method that judges members by how they do on a query's neighbours in DSEL, or on all of it. */
export class NeighbourSelector extends Selector {
  readonly boxCount = 0;
  protected readonly wantsProfiles: boolean;
  private readonly neighbourhoods: Neighbourhoods;
  private readonly learnt: Learnt;

  constructor(
    setting: Setting,
    readonly dsel: Dsel,
    readonly state: MethodState,
  ) {
    super(setting);
    this.wantsProfiles = dsel.profiles.length > 0;
    this.neighbourhoods = new Neighbourhoods(dsel);
    this.learnt = state.metaTotals
      ? metaCompetence(state.metaTotals)
      : (_, member) => state.accuracies[member];
  }

  protected select(kernel: Kernel, block: VotedBlock): MemberWeights {
    const { size } = this.setting.pool;
    const method = METHODS[this.state.method];
    const neighboursOf = this.neighbourhoods.find(kernel, block, this.state.k, this.state.profileK);
    const competence = new Float32Array(block.votes.length);
    const weights = new Float32Array(block.votes.length);
    for (let row = 0, start = 0; row < block.rows; row++, start += size) {
      const query = new Query(this.dsel, size, this.setting.classes.length, block, row, ...neighboursOf(row));
      const competenceOf = method.competence(query, this.learnt);
      for (let member = 0; member < size; member++) competence[start + member] = competenceOf(member);
      method.select(weights.subarray(start, start + size), competence.subarray(start, start + size), query);
    }
    return { competence, weights };
  }
}
