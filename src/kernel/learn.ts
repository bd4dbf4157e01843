import type { Bounds, BoxEditor, Kernel, Lesson, LineKernel } from "./contract";
import { coverRows } from "./js/cover";
import { ScanningEditor } from "./js/editor";
import { jsLines } from "./js/lines";
import { perceptronEpoch } from "./js/selection";
import type { SelectionTrainer } from "./selection";
import { WasmEditor } from "./wasm/editor";
import { WasmKernel } from "./wasm/kernel";
import { wasmLines } from "./wasm/lines";

/**
 * Runs `rule` from no boxes, on the kernel's backend. The rule must not call the kernel.
 * It is not a method of `Kernel`, so that a bundle that only predicts can leave the editors out.
 */
export function learnOn(kernel: Kernel, lesson: Lesson, rule: (editor: BoxEditor) => void): Bounds {
  const run = (editor: ScanningEditor | WasmEditor) => {
    rule(editor);
    return editor.bounds();
  };
  if (!(kernel instanceof WasmKernel)) return run(new ScanningEditor(lesson));
  return kernel.workspace.borrow(() => run(new WasmEditor(kernel.workspace, lesson, kernel.usesTrees)));
}

export function selectionTrainerOf(kernel: Kernel): SelectionTrainer {
  return kernel instanceof WasmKernel ? kernel.selection : { coverRows, perceptronEpoch };
}

export function linesOf(kernel: Kernel): LineKernel {
  return kernel instanceof WasmKernel ? wasmLines(kernel.workspace) : jsLines;
}
