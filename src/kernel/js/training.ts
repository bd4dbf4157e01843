import type { TrainingKernel } from "../contract/training";
import { coverRows } from "./cover";
import { ScanningEditor } from "./editor";
import { jsKernel } from "./kernel";
import { mixAndDot } from "./matvec";
import { jsSelection, perceptronEpoch } from "./selection";

export const jsTrainingKernel: TrainingKernel = {
  ...jsKernel,
  selection: { ...jsSelection, coverRows, perceptronEpoch },
  mixAndDot,
  learn(input, rule) {
    const editor = new ScanningEditor(input);
    rule(editor);
    return editor.bounds();
  },
};
