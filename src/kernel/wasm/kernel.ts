import type { Kernel, Samples, VotePart, Voters, WeightedMembers } from "../contract/prediction";
import { WasmBoosting } from "./boosting";
import { Indexes } from "./indexes";
import { instantiate, type Pointer } from "./instance";
import { WasmSelection } from "./selection";
import { type ViewOf, Workspace } from "./workspace";

export class WasmKernel implements Kernel {
  readonly backend = "wasm";
  readonly selection: WasmSelection;
  readonly boosting: WasmBoosting;
  readonly workspace: Workspace;
  private readonly together: Indexes;
  private readonly byClass: Indexes;
  private readonly onGrid: Indexes;

  /** Without `usesTrees` every search is a SIMD scan, which shows what the index is worth. */
  constructor(
    readonly module: WebAssembly.Module,
    readonly usesTrees = true,
  ) {
    this.workspace = new Workspace(instantiate(module));
    const { wasm } = this.workspace;
    this.together = new Indexes(this.workspace, wasm.indexTogether, usesTrees);
    this.selection = new WasmSelection(this.workspace, this.together);
    this.boosting = new WasmBoosting(this.workspace);
    this.byClass = new Indexes(this.workspace, (...given) => wasm.indexByClass(...given, false), usesTrees);
    this.onGrid = new Indexes(this.workspace, (...given) => wasm.indexByClass(...given, true), usesTrees);
  }

  get memoryBytes(): number {
    return this.workspace.wasm.memory.buffer.byteLength;
  }

  listWinners(voters: Voters, samples: Samples): Int32Array {
    const { listWinners } = this.workspace.wasm;
    return this.answer(this.together, voters, samples, Int32Array, listWinners, voters.members.length);
  }

  countVotes(voters: Voters, samples: Samples, stopsEarly: boolean, part?: VotePart): Int32Array {
    const { workspace } = this;
    const run = (call: Pointer) =>
      part
        ? workspace.wasm.countVotes(call, stopsEarly, part.start, part.end, workspace.upload(part.votes))
        : workspace.wasm.countVotes(call, stopsEarly, 0, voters.members.length, 0);
    return this.answer(this.together, voters, samples, Int32Array, run, voters.classCount, part);
  }

  sumMemberships(voters: Voters, samples: Samples): Float64Array {
    return this.answer(this.byClass, voters, samples, Float64Array, this.workspace.wasm.sumMemberships);
  }

  sumScores(ensemble: WeightedMembers, samples: Samples, stopsEarly: boolean): Int32Array {
    const { workspace } = this;
    const { weights, biases, penalties } = ensemble;
    return this.answer(this.onGrid, ensemble, samples, Int32Array, (call) =>
      workspace.wasm.sumScores(call, ...workspace.uploadAll(weights, biases, penalties), stopsEarly),
    );
  }

  /** Runs a kernel that returns `valuesARow` values for each sample. */
  private answer<Values extends { slice(): Values }>(
    indexes: Indexes,
    voters: Voters,
    samples: Samples,
    View: ViewOf<Values>,
    run: (call: Pointer) => Pointer,
    valuesARow = voters.classCount,
    part?: VotePart,
  ): Values {
    const { workspace } = this;
    const { members, classCount } = voters;
    return workspace.borrow(() => {
      const list = indexes.readyFor(voters, samples.rows, indexes === this.together, part);
      const call = workspace.wasm.describeCall(
        list,
        members.length,
        classCount,
        workspace.uploadSamples(samples),
      );
      return workspace.read(View, run(call), samples.rows * valuesARow);
    });
  }
}
