import type { Kernel } from "../contract";
import { ScanningEditor } from "./editor";
import { countVotes, sumMemberships, sumScores } from "./predict";
import { jsSelection } from "./selection";

export const jsKernel: Kernel = {
  backend: "js",
  selection: jsSelection,
  learn(ranges, gamma, classCount, rule) {
    const editor = new ScanningEditor(ranges, gamma, classCount);
    rule(editor);
    return editor.bounds();
  },
  countVotes,
  sumMemberships,
  sumScores,
};
