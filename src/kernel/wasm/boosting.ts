import type { BoostedBoxes, BoostingKernel, LinearModel, StepRows } from "../contract/boosting";
import type { Entries } from "./cache";
import type { Pointer } from "./instance";
import type { Workspace } from "./workspace";

export class WasmBoosting implements BoostingKernel {
  private readonly residents: Entries<object, Pointer[]> = new WeakMap();

  constructor(private readonly workspace: Workspace) {}

  sumBoxValues(boxes: BoostedBoxes, { rows, stride, steps }: StepRows): Int32Array {
    const { workspace } = this;
    const { outputs } = boxes;
    return workspace.borrow(() => {
      const arrays = [boxes.starts, boxes.axes, boxes.parents, boxes.edges, boxes.values];
      const [starts, axes, parents, edges, values] = this.keep(boxes, arrays);
      const shape = [rows, stride, outputs, boxes.starts.length - 1] as const;
      const sums = workspace.wasm.sumBoxValues(
        workspace.uploadBytes(steps),
        ...shape,
        starts,
        axes,
        parents,
        edges,
        values,
      );
      return workspace.read(Int32Array, sums, rows * outputs);
    });
  }

  sumTerms(model: LinearModel, { stride, steps }: StepRows): Float32Array {
    const { workspace } = this;
    const { outputs } = model;
    return workspace.borrow(() => {
      const [axes, forms, weights] = this.keep(model, [model.axes, model.forms, model.weights]);
      const logits = workspace.wasm.reserve(4 * stride * outputs);
      workspace.wasm.sumTerms(
        workspace.uploadBytes(steps),
        stride,
        outputs,
        model.axes.length,
        axes,
        forms,
        weights,
        logits,
      );
      return workspace.read(Float32Array, logits, stride * outputs);
    });
  }

  private keep(owner: object, arrays: readonly ArrayBufferView[]): Pointer[] {
    const { workspace } = this;
    return workspace.cache.keep(
      this.residents,
      owner,
      () => arrays.reduce((total, { byteLength }) => total + byteLength, 0),
      () => arrays.map((array) => workspace.uploadBytes(array)),
    ).value;
  }
}
