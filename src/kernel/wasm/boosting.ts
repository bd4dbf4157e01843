import {
  addSums,
  addTermSums,
  type BoostedBoxes,
  type BoostingKernel,
  emptyStepRows,
  type GridModel,
  type LinearModel,
  type StepRows,
} from "../contract/boosting";
import type { Samples } from "../contract/prediction";
import { axisTotalOf, type Feature, type StepGrid } from "../contract/step-grid";
import type { Entries } from "./cache";
import type { Pointer } from "./instance";
import type { Workspace } from "./workspace";

/** The fields of `Rounds` in assembly/boost/layout.ts that `indexRounds` fills. */
const INDEX_FIELDS = [0, 0, 0, 0, 0, 0];
const BYTES_A_BOX = 16;
const BYTES_AN_AXIS = 512;

type ResidentTerms = readonly [axes: Pointer, forms: Pointer, weights: Pointer];

interface Resident {
  readonly axisCount: number;
  readonly features: Pointer;
  readonly rounds: Pointer;
  readonly terms: ResidentTerms | null;
}

export class WasmBoosting implements BoostingKernel {
  private readonly residents: Entries<GridModel, Resident> = new WeakMap();

  constructor(private readonly workspace: Workspace) {}

  toSteps(grid: StepGrid, { rows, lower }: Samples): StepRows {
    const { workspace } = this;
    const { stride, steps } = emptyStepRows(rows, axisTotalOf(grid));
    return workspace.borrow(() => {
      const written = workspace.uploadBytes(steps);
      workspace.wasm.writeSteps(
        this.uploadGrid(grid),
        grid.length,
        workspace.upload(lower),
        rows,
        stride,
        written,
      );
      steps.set(workspace.view(Uint8Array, written, steps.length));
      return { rows, stride, steps };
    });
  }

  addLogits(model: GridModel, { rows, lower }: Samples, ofBoxes: Float64Array, ofTerms: Float64Array): void {
    const { workspace } = this;
    const { wasm } = workspace;
    const { grid, boosted, linear } = model;
    const stride = (rows + 15) & -16;
    workspace.borrow(() => {
      const { axisCount, features, rounds, terms } = this.keep(model);
      const steps = wasm.reserve(stride * axisCount);
      wasm.writeSteps(features, grid.length, workspace.upload(lower), rows, stride, steps);
      const sums = boosted ? wasm.sumBoxValues(rounds, steps, rows, stride) : 0;
      const termSums = linear && terms ? this.termSums(linear, terms, steps, stride) : 0;
      // Nothing is added before this point, since the work starts again if memory runs out.
      const { ints, floats } = workspace.views;
      if (boosted) addSums(ofBoxes, boosted.unit, ints, sums >>> 2);
      if (linear) addTermSums(ofTerms, linear.outputs, stride, floats, termSums >>> 2);
    });
  }

  sumTerms(model: LinearModel, { stride, steps }: StepRows): Float32Array {
    const { workspace } = this;
    return workspace.borrow(() => {
      const sums = this.termSums(model, this.uploadTerms(model), workspace.uploadBytes(steps), stride);
      return workspace.read(Float32Array, sums, stride * model.outputs);
    });
  }

  private termSums(
    { outputs, axes }: LinearModel,
    terms: ResidentTerms,
    steps: Pointer,
    stride: number,
  ): Pointer {
    const { wasm } = this.workspace;
    const sums = wasm.reserve(4 * stride * outputs);
    wasm.sumTerms(steps, stride, outputs, axes.length, terms[0], terms[1], terms[2], sums);
    return sums;
  }

  private keep(model: GridModel): Resident {
    const { grid, boosted, linear } = model;
    return this.workspace.cache.keep(
      this.residents,
      model,
      () =>
        BYTES_AN_AXIS * grid.length +
        (boosted ? BYTES_A_BOX * boosted.axes.length + 2 * boosted.values.length : 0),
      () => {
        const axisCount = axisTotalOf(grid);
        return {
          axisCount,
          features: this.uploadGrid(grid),
          rounds: boosted ? this.uploadRounds(boosted, axisCount) : 0,
          terms: linear && this.uploadTerms(linear),
        };
      },
    ).value;
  }

  private uploadTerms({ axes, forms, weights }: LinearModel): ResidentTerms {
    const { workspace } = this;
    return [workspace.upload(axes), workspace.uploadBytes(forms), workspace.upload(weights)];
  }

  private uploadRounds(
    { outputs, starts, axes, parents, edges, values }: BoostedBoxes,
    axisCount: number,
  ): Pointer {
    const { workspace } = this;
    const arrays = [starts, axes, parents, edges, values].map((array) => workspace.uploadBytes(array));
    const rounds = workspace.uploadRecord(starts.length - 1, outputs, axisCount, ...arrays, ...INDEX_FIELDS);
    workspace.wasm.indexRounds(rounds);
    return rounds;
  }

  private uploadGrid(grid: StepGrid): Pointer {
    return this.workspace.upload(Int32Array.from(grid, (feature) => this.uploadFeature(feature)));
  }

  /** As `Feature` in assembly/boost/grid.ts. */
  private uploadFeature(feature: Feature): Pointer {
    const { workspace } = this;
    if (feature.kind === "number") {
      const { column, knots, steps, missingStep } = feature;
      const scale = [workspace.upload(knots), knots.length, workspace.uploadBytes(steps)];
      return workspace.uploadRecord(column, ...scale, 0, 0, missingStep, 0, 0);
    }
    const { column, tables } = feature;
    const { length } = tables[0];
    const steps = workspace.wasm.reserve(tables.length * length) >>> 0;
    for (const [at, table] of tables.entries())
      workspace.view(Uint8Array, steps + at * length, length).set(table);
    if (feature.kind === "category")
      return workspace.uploadRecord(column, 0, 0, steps, tables.length, length, 0, 0, 0);
    const { other, starts, others } = feature;
    const keys = [workspace.upload(starts), starts.length];
    return workspace.uploadRecord(
      column,
      ...keys,
      steps,
      tables.length,
      length,
      0,
      other,
      workspace.upload(others),
    );
  }
}
