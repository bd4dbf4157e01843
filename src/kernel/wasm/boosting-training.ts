import { type Cuts, MOST_BOXES_A_ROUND } from "../contract/boosting";
import {
  AXIS_GROUP,
  type BestCuts,
  BIN_LANES,
  BOX_SUM_PARTS,
  type BoostingTrainer,
  binCountFor,
  type CutSearch,
  type Losses,
  type Objective,
  type RowDraw,
  type SearchSettings,
} from "../contract/boosting-training";
import type { Exports } from "./exports.generated";
import type { Pointer } from "./instance";
import type { Workspace } from "./workspace";

/** An objective in the workspace, laid out as `differentiate` in assembly/boost/gradients.ts reads it. */
class ResidentObjective {
  readonly steps: Pointer;
  readonly importances: Pointer;
  readonly logits: Pointer;
  readonly gradients: Pointer;
  private readonly arrays: Pointer;
  private readonly totals: Pointer;

  constructor(
    private readonly workspace: Workspace,
    private readonly objective: Objective,
  ) {
    const { rows, outputs, labels, weights, heldWeights } = objective;
    const line = 4 * rows.stride;
    this.steps = workspace.uploadBytes(rows.steps) >>> 0;
    this.totals = workspace.wasm.reserve(24);
    this.arrays = workspace.wasm.reserve(line * (4 + 3 * outputs)) >>> 0;
    for (const [at, words] of [labels, weights, heldWeights].entries())
      workspace.write(this.arrays + at * line, words);
    this.importances = this.arrays + 3 * line;
    this.logits = this.importances + line;
    this.gradients = this.logits + outputs * line;
  }

  differentiate(importanceFloor = 0, wantsLosses = true): Losses {
    const { workspace, totals } = this;
    const { rows, outputs } = this.objective;
    workspace.wasm.differentiate(this.arrays, rows.stride, outputs, importanceFloor, wantsLosses, totals);
    const [loss, heldLoss, importance] = workspace.view(Float64Array, totals, 3);
    return { loss, heldLoss, importance };
  }
}

/** All is reserved at the start, so the memory does not grow and its views last. */
function reserveSearch(wasm: Exports, { rows, outputs }: Objective, settings: SearchSettings) {
  const words = (count: number) => wasm.reserve(4 * count) >>> 0;
  const axisWords = BIN_LANES * binCountFor(settings.shift);
  return {
    list: words(rows.stride + 1),
    spare: words(rows.stride + 1),
    entries: words(BIN_LANES * rows.stride),
    directions: words(BIN_LANES * outputs),
    columns: words(settings.axisCount),
    histograms: words(axisWords * settings.axisCount * settings.histogramCount),
    runningSums: words(axisWords * AXIS_GROUP),
    found: words(2 * settings.axisCount + 1),
    axes: words(MOST_BOXES_A_ROUND),
    parents: wasm.reserve(MOST_BOXES_A_ROUND) >>> 0,
    edges: wasm.reserve(MOST_BOXES_A_ROUND) >>> 0,
    boxOfRow: wasm.reserve(rows.stride) >>> 0,
    boxSums: words(2 * BOX_SUM_PARTS * MOST_BOXES_A_ROUND * outputs),
  };
}

class WasmCutSearch implements CutSearch {
  private readonly wasm: Exports;
  private readonly resident: ResidentObjective;
  private readonly at: ReturnType<typeof reserveSearch>;
  private readonly found: BestCuts;
  private readonly bytes: Uint8Array;
  private readonly stride: number;
  private readonly bins: number;
  private readonly histogramBytes: number;
  private offset = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly objective: Objective,
    logits: Float32Array,
    private readonly settings: SearchSettings,
  ) {
    const { axisCount } = settings;
    this.wasm = workspace.wasm;
    this.resident = new ResidentObjective(workspace, objective);
    this.at = reserveSearch(this.wasm, objective, settings);
    this.found = {
      gains: workspace.view(Float32Array, this.at.found, 2 * axisCount + 1),
      places: workspace.view(Int32Array, this.at.found + 4 * axisCount, axisCount),
    };
    this.bytes = new Uint8Array(this.wasm.memory.buffer);
    this.stride = objective.rows.stride;
    this.bins = binCountFor(settings.shift);
    this.histogramBytes = 4 * BIN_LANES * this.bins * axisCount;
    workspace.write(this.resident.logits, logits);
  }

  differentiate(wantsLosses: boolean): Losses {
    return this.resident.differentiate(this.settings.importanceFloor, wantsLosses);
  }

  drawRows({ seed, factor, directions }: RowDraw): { count: number; squares: number } {
    const { wasm, at, stride } = this;
    const { importances, gradients } = this.resident;
    const count = wasm.drawRows(importances, this.objective.rows.rows, seed, factor, at.list);
    this.workspace.write(at.directions, directions);
    const { outputs } = this.objective;
    const squares = wasm.sketchRows(
      at.list,
      count,
      importances,
      factor,
      gradients,
      stride,
      outputs,
      at.directions,
      at.entries,
    );
    return { count, squares };
  }

  useAxes(axes: Int32Array, offset: number): void {
    this.offset = offset;
    this.workspace.write(
      this.at.columns,
      axes.map((axis) => this.columnAt(axis)),
    );
  }

  fillHistogram(histogram: number, start: number, end: number): void {
    const { at, settings } = this;
    this.wasm.fillHistogram(
      this.histogramAt(histogram),
      this.bins,
      at.columns,
      settings.axisCount,
      this.offset,
      settings.shift,
      at.list + 4 * start,
      end - start,
      at.entries,
    );
  }

  subtractHistogram(from: number, part: number): void {
    this.wasm.subtractHistogram(this.histogramAt(from), this.histogramAt(part), this.histogramBytes);
  }

  scanHistogram(histogram: number, found: BestCuts): number {
    const { axisCount, l2, leastHessian } = this.settings;
    const { runningSums, found: results } = this.at;
    const { gains, places } = this.found;
    this.wasm.scanHistogram(
      this.histogramAt(histogram),
      this.bins,
      axisCount,
      l2,
      leastHessian,
      runningSums,
      results,
    );
    for (let axis = 0; axis < axisCount; axis++) {
      found.gains[axis] = gains[axis];
      found.places[axis] = places[axis];
    }
    return gains[2 * axisCount];
  }

  partition(start: number, end: number, axis: number, edge: number): number {
    const { list, spare } = this.at;
    return start + this.wasm.partitionRows(list + 4 * start, end - start, this.columnAt(axis), edge, spare);
  }

  placeRows({ axes, parents, edges }: Cuts): Uint8Array {
    const { at, bytes, stride } = this;
    this.workspace.write(at.axes, axes);
    bytes.set(parents, at.parents);
    bytes.set(edges, at.edges);
    this.wasm.placeRows(this.resident.steps, stride, at.axes, at.parents, at.edges, axes.length, at.boxOfRow);
    return bytes.subarray(at.boxOfRow, at.boxOfRow + stride);
  }

  sumByBox(boxCount: number): Float32Array {
    const { boxOfRow, boxSums } = this.at;
    const { outputs } = this.objective;
    this.wasm.sumByBox(boxOfRow, this.stride, outputs, this.resident.gradients, boxCount, boxSums);
    return this.workspace.view(Float32Array, boxSums, 2 * BOX_SUM_PARTS * boxCount * outputs);
  }

  addToLogits(values: Float32Array): void {
    const { boxOfRow, boxSums } = this.at;
    const { outputs } = this.objective;
    this.workspace.write(boxSums, values);
    this.wasm.addToLogits(
      boxOfRow,
      this.stride,
      outputs,
      boxSums,
      values.length / outputs,
      this.resident.logits,
    );
  }

  logits(): Float32Array {
    return this.workspace.read(Float32Array, this.resident.logits, this.stride * this.objective.outputs);
  }

  private columnAt(axis: number): Pointer {
    return this.resident.steps + axis * this.stride;
  }

  private histogramAt(histogram: number): Pointer {
    return this.at.histograms + histogram * this.histogramBytes;
  }
}

export function wasmBoostingTrainer(workspace: Workspace): BoostingTrainer {
  const { wasm } = workspace;
  return {
    searchCuts: (objective, logits, settings, work) =>
      workspace.borrow(() => work(new WasmCutSearch(workspace, objective, logits, settings))),
    fitLogits: (objective, work) =>
      workspace.borrow(() => {
        const resident = new ResidentObjective(workspace, objective);
        return work((logits, gradients) => {
          workspace.write(resident.logits, logits);
          const losses = resident.differentiate();
          gradients.set(workspace.view(Float32Array, resident.gradients, gradients.length));
          return losses;
        });
      }),
    fitTerms: (objective, { axes, forms }, work) =>
      workspace.borrow(() => {
        const { rows, outputs } = objective;
        const resident = new ResidentObjective(workspace, objective);
        const terms = [workspace.upload(axes), workspace.uploadBytes(forms)] as const;
        const vector = wasm.reserve(4 * (axes.length + 1) * outputs);
        const shape = [resident.steps, rows.stride, outputs, axes.length] as const;
        return work((weights, gradient) => {
          wasm.sumTerms(...shape, ...terms, workspace.write(vector, weights), resident.logits);
          const losses = resident.differentiate();
          wasm.dotTerms(...shape, ...terms, resident.gradients, vector);
          workspace.readInto(gradient, vector);
          return losses;
        });
      }),
  };
}
