import type { Kernel, Samples, Voters, WeightedMembers } from "../contract/prediction";
import { Indexes } from "./indexes";
import { instantiate } from "./instance";
import { WasmSelection } from "./selection";
import { Workspace } from "./workspace";

export class WasmKernel implements Kernel {
  readonly backend = "wasm";
  readonly selection: WasmSelection;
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
    this.byClass = new Indexes(this.workspace, (...given) => wasm.indexByClass(...given, false), usesTrees);
    this.onGrid = new Indexes(this.workspace, (...given) => wasm.indexByClass(...given, true), usesTrees);
  }

  get memoryBytes(): number {
    return this.workspace.wasm.memory.buffer.byteLength;
  }

  listWinners(voters: Voters, samples: Samples): Int32Array {
    const { workspace } = this;
    const { members, classCount } = voters;
    return workspace.borrow(() => {
      const list = this.together.readyFor(voters, samples.rows, true);
      const winners = workspace.wasm.listWinners(
        list,
        members.length,
        workspace.uploadSamples(samples),
        classCount,
      );
      return workspace.read(Int32Array, winners, samples.rows * members.length);
    });
  }

  countVotes(voters: Voters, samples: Samples, stopsEarly: boolean): Int32Array {
    const { workspace } = this;
    const { members, classCount } = voters;
    return workspace.borrow(() => {
      const list = this.together.readyFor(voters, samples.rows, true);
      const votes = workspace.wasm.countVotes(
        list,
        members.length,
        workspace.uploadSamples(samples),
        classCount,
        stopsEarly,
      );
      return workspace.read(Int32Array, votes, samples.rows * classCount);
    });
  }

  sumMemberships(voters: Voters, samples: Samples): Float64Array {
    const { workspace } = this;
    const { members, classCount } = voters;
    return workspace.borrow(() => {
      const list = this.byClass.readyFor(voters, samples.rows);
      const sums = workspace.wasm.sumMemberships(
        list,
        members.length,
        workspace.uploadSamples(samples),
        classCount,
      );
      return workspace.read(Float64Array, sums, samples.rows * classCount);
    });
  }

  sumScores(ensemble: WeightedMembers, samples: Samples, stopsEarly: boolean): Int32Array {
    const { workspace } = this;
    const { members, classCount } = ensemble;
    return workspace.borrow(() => {
      const list = this.onGrid.readyFor(ensemble, samples.rows);
      const [weights, biases, penalties] = [ensemble.weights, ensemble.biases, ensemble.penalties].map(
        (words) => workspace.upload(words),
      );
      const sums = workspace.wasm.sumScores(
        list,
        members.length,
        workspace.uploadSamples(samples),
        classCount,
        weights,
        biases,
        penalties,
        stopsEarly,
      );
      return workspace.read(Int32Array, sums, samples.rows * classCount);
    });
  }
}
