import type { Bounds } from "../contract/prediction";
import type { BoxEditor, EditorInput, TrainingKernel } from "../contract/training";
import { wasmBoostingTrainer } from "./boosting-training";
import { WasmEditor } from "./editor";
import { WasmKernel } from "./kernel";

export class WasmTrainingKernel extends WasmKernel implements TrainingKernel {
  readonly boostingTrainer = wasmBoostingTrainer(this.workspace);

  learn(input: EditorInput, rule: (editor: BoxEditor) => void): Bounds {
    return this.workspace.borrow(() => {
      const editor = new WasmEditor(this.workspace, input, this.usesTrees);
      rule(editor);
      return editor.bounds();
    });
  }

  mixAndDot(
    matrix: Int16Array,
    weights: Float32Array,
    sums: Float32Array,
    revise: () => void,
    dots: Float32Array,
  ): void {
    const { workspace } = this;
    const { wasm } = workspace;
    workspace.borrow(() => {
      const copy = workspace.upload(new Int32Array(matrix.buffer, matrix.byteOffset, matrix.length / 2));
      workspace.readInto(
        sums,
        wasm.vectorTimesMatrix(copy, weights.length, sums.length, workspace.upload(weights)),
      );
      revise();
      workspace.readInto(
        dots,
        wasm.matrixTimesVector(copy, weights.length, sums.length, workspace.upload(sums)),
      );
    }, false);
  }
}
