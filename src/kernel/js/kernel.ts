import type { Kernel } from "../contract";
import { ScanningEditor } from "./editor";
import { countVotes, sumMemberships, sumScores } from "./predict";

export const jsKernel: Kernel = {
  backend: "js",
  learn(ranges, gamma, classCount, rule) {
    const editor = new ScanningEditor(ranges, gamma, classCount);
    rule(editor);
    return editor.bounds();
  },
  countVotes,
  sumMemberships,
  sumScores,
};
