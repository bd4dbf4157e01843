import type { Bounds, BoxEditor, EditorInput, Kernel, MatvecKernel } from "./contract/prediction";
import type { SelectionTrainer } from "./contract/selection";
import { coverRows } from "./js/cover";
import { ScanningEditor } from "./js/editor";
import { jsMatvec } from "./js/matvec";
import { perceptronEpoch } from "./js/selection";
import { WasmEditor } from "./wasm/editor";
import { WasmKernel } from "./wasm/kernel";
import { wasmMatvec } from "./wasm/matvec";

/**
 * Runs `rule` from no boxes, on the kernel's backend. The rule must not call the kernel.
 * It is not a method of `Kernel`, so that a bundle that only predicts can leave the editors out.
 */
export function learnOn(kernel: Kernel, input: EditorInput, rule: (editor: BoxEditor) => void): Bounds {
  const run = (editor: ScanningEditor | WasmEditor) => {
    rule(editor);
    return editor.bounds();
  };
  if (!(kernel instanceof WasmKernel)) return run(new ScanningEditor(input));
  return kernel.workspace.borrow(() => run(new WasmEditor(kernel.workspace, input, kernel.usesTrees)));
}

export function selectionTrainerOf(kernel: Kernel): SelectionTrainer {
  return kernel instanceof WasmKernel ? kernel.selection : { coverRows, perceptronEpoch };
}

export function linesOf(kernel: Kernel): MatvecKernel {
  return kernel instanceof WasmKernel ? wasmMatvec(kernel.workspace) : jsMatvec;
}
