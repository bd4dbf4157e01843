import type { TrainingKernel } from "../contract/training";
import { jsBoostingTrainer } from "./boosting-training";
import { coverRows } from "./cover";
import { ScanningEditor } from "./editor";
import { jsKernel } from "./kernel";
import { mixAndDot } from "./matvec";
import { jsSelection, perceptronEpoch } from "./selection";

export const jsTrainingKernel: TrainingKernel = {
  ...jsKernel,
  selection: { ...jsSelection, coverRows, perceptronEpoch },
  boostingTrainer: jsBoostingTrainer,
  mixAndDot,
  learn(input, rule) {
    const editor = new ScanningEditor(input);
    rule(editor);
    return editor.bounds();
  },
};
