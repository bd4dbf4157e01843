import { sum } from "../../core/arrays";
import type {
  Cover,
  Perceptrons,
  PoolOutput,
  Samples,
  SelectionKernel,
  Voters,
} from "../contract/prediction";
import type { Epoch, SelectionTrainer, VotedRows } from "../contract/training";
import type { Entries } from "./cache";
import type { Indexes } from "./indexes";
import type { Pointer } from "./instance";
import type { Pointers, Words, Workspace } from "./workspace";

export class WasmSelection implements SelectionKernel, SelectionTrainer {
  private readonly entries: Entries<Cover | Perceptrons, Pointer[]> = new WeakMap();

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
      const [members, axes] = [cover.starts.length - 1, cover.axes];
      const [startsCopy, lower, upper] = workspace.uploadAll(cover.starts, cover.lower, cover.upper);
      const chains = wasm.openCover(members, axes, startsCopy, lower, upper);
      const rows = workspace.uploadSamples(points);
      wasm.coverRows(chains, members, axes, rows, ...workspace.uploadAll(votes, labels), coversHits, theta);
      const flat = wasm.closeCover(chains, members, axes, startsCopy);
      const starts = workspace.read(Int32Array, startsCopy, members + 1);
      const cells = starts[members] * axes;
      const bounds = [flat, flat + 4 * cells].map((at) => workspace.read(Float32Array, at, cells));
      return { axes, starts, lower: bounds[0], upper: bounds[1] };
    });
  }

  coverMemberships(cover: Cover, points: Samples, isSmooth: boolean): Float32Array {
    const { workspace } = this;
    const members = cover.starts.length - 1;
    return workspace.borrow(() => {
      const arrays = this.keep(cover, cover.starts, cover.lower, cover.upper);
      const rows = workspace.uploadSamples(points);
      const result = workspace.wasm.coverMemberships(members, cover.axes, ...arrays, rows, isSmooth);
      return workspace.read(Float32Array, result, points.rows * members);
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
        ...workspace.uploadAll(votes, weights),
      );
      return workspace.read(Float64Array, totals, rows * classCount);
    });
  }

  nearestPoints(reference: Voters, queries: Samples, k: number): Int32Array {
    const { workspace } = this;
    return workspace.borrow(() => {
      const list = this.indexes.readyFor(reference, queries.rows);
      const nearest = workspace.wasm.nearestPoints(list, workspace.uploadSamples(queries), k);
      return workspace.read(Int32Array, nearest, queries.rows * k);
    });
  }

  perceptronEpoch({ values, targets, draws, order }: Epoch, state: Float32Array): Float32Array {
    const { workspace } = this;
    return workspace.borrow(() => {
      const [rows, ...lists] = workspace.uploadAll(values, targets, draws, order);
      const copy = workspace.upload(state);
      workspace.wasm.perceptronEpoch(rows, values.length / targets.length, ...lists, order.length, copy);
      return workspace.read(Float32Array, copy, state.length);
    });
  }

  perceptronVotes(pool: Perceptrons, points: Samples, wantsProfiles: boolean): PoolOutput {
    const { workspace } = this;
    const { wasm } = workspace;
    const { members, folds, classCount, axes } = pool;
    const { rows } = points;
    return workspace.borrow(() => {
      const arrays = this.keep(pool, pool.planes, pool.rampStarts, pool.ramps);
      const described = workspace.uploadRecord(members, folds, classCount, axes, ...arrays);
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

  /** Copies the arrays in once, since for a few rows the copy would cost more than the answer. */
  private keep<Arrays extends Words[]>(owner: Cover | Perceptrons, ...arrays: Arrays): Pointers<Arrays> {
    const { workspace } = this;
    const bytes = () => sum(arrays.map(({ byteLength }) => byteLength));
    const entry = workspace.cache.keep(this.entries, owner, bytes, () => workspace.uploadAll(...arrays));
    return entry.value as Pointers<Arrays>;
  }
}
