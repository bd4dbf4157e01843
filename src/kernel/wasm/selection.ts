import type { Committee, Samples } from "../contract";
import type {
  Cover,
  Epoch,
  Perceptrons,
  PoolOutput,
  SelectionKernel,
  SelectionTrainer,
  VotedRows,
} from "../selection";
import type { Indexes } from "./indexes";
import type { Pointer } from "./instance";
import type { Workspace } from "./workspace";

export class WasmSelection implements SelectionKernel, SelectionTrainer {
  constructor(
    private readonly workspace: Workspace,
    private readonly indexes: Indexes,
  ) {}

  coverRows(
    cover: Cover,
    { points, votes }: VotedRows,
    labels: Int32Array,
    coversHits: boolean,
    theta: number,
  ): Cover {
    const { workspace } = this;
    const { wasm } = workspace;
    return workspace.borrow(() => {
      const [members, axes, startsCopy, ...bounds] = this.upload(cover);
      const chains = wasm.openCover(members, axes, startsCopy, ...bounds);
      const rows = workspace.uploadSamples(points);
      wasm.coverRows(
        chains,
        members,
        axes,
        rows,
        workspace.upload(votes),
        workspace.upload(labels),
        coversHits,
        theta,
      );
      const flat = wasm.closeCover(chains, members, axes, startsCopy);
      const starts = workspace.read(Int32Array, startsCopy, members + 1);
      return { axes, starts, ...workspace.readBounds(flat, starts[members] * axes) };
    });
  }

  coverMemberships(cover: Cover, points: Samples, isSmooth: boolean): Float32Array {
    const { workspace } = this;
    return workspace.borrow(() => {
      const result = workspace.wasm.coverMemberships(
        ...this.upload(cover),
        workspace.uploadSamples(points),
        isSmooth,
      );
      return workspace.read(Float32Array, result, points.rows * (cover.starts.length - 1));
    });
  }

  weighVotes(votes: Int32Array, weights: Float32Array, members: number, classCount: number): Float64Array {
    const { workspace } = this;
    const rows = votes.length / members;
    return workspace.borrow(() => {
      const totals = workspace.wasm.weighVotes(
        rows,
        members,
        classCount,
        workspace.upload(votes),
        workspace.upload(weights),
      );
      return workspace.read(Float64Array, totals, rows * classCount);
    });
  }

  nearestPoints(reference: Committee, queries: Samples, k: number): Int32Array {
    const { workspace } = this;
    const list = this.indexes.readyFor(reference, queries.rows);
    return workspace.borrow(() =>
      workspace.read(
        Int32Array,
        workspace.wasm.nearestPoints(list, workspace.uploadSamples(queries), k),
        queries.rows * k,
      ),
    );
  }

  perceptronEpoch({ values, targets, draws, order }: Epoch, state: Float32Array): Float32Array {
    const { workspace } = this;
    return workspace.borrow(() => {
      const [rows, ...lists] = [values, targets, draws, order].map((words) => workspace.upload(words));
      const copy = workspace.upload(state);
      workspace.wasm.perceptronEpoch(
        rows,
        values.length / targets.length,
        lists[0],
        lists[1],
        lists[2],
        order.length,
        copy,
      );
      return workspace.read(Float32Array, copy, state.length);
    });
  }

  perceptronVotes(pool: Perceptrons, points: Samples, wantsProfiles: boolean): PoolOutput {
    const { workspace } = this;
    const { wasm } = workspace;
    const { members, folds, classCount, axes } = pool;
    const { rows } = points;
    return workspace.borrow(() => {
      const arrays = [pool.planes, pool.rampStarts, pool.ramps].map((words) => workspace.upload(words));
      const described = wasm.describePerceptrons(members, folds, classCount, axes, ...arrays);
      const votes = wasm.reserve(4 * rows * members);
      const profiles = wantsProfiles ? wasm.reserve(4 * rows * members * classCount) : 0;
      wasm.perceptronVotes(described, workspace.uploadSamples(points), votes, profiles);
      const values = wantsProfiles
        ? workspace.read(Float32Array, profiles, rows * members * classCount)
        : null;
      return {
        votes: workspace.read(Int32Array, votes, rows * members),
        profiles: values && { rows, lower: values, upper: values },
      };
    });
  }

  private upload({ axes, starts, lower, upper }: Cover): [number, number, Pointer, Pointer, Pointer] {
    const { workspace } = this;
    return [
      starts.length - 1,
      axes,
      workspace.upload(starts),
      workspace.upload(lower),
      workspace.upload(upper),
    ];
  }
}
