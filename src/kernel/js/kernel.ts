import type { Kernel } from "../contract";
import { ScanningEditor } from "./editor";
import { countVotes, listWinners, sumMemberships, sumScores } from "./predict";
import { jsSelection } from "./selection";

export const jsKernel: Kernel = {
  backend: "js",
  selection: jsSelection,
  learn(lesson, rule) {
    const editor = new ScanningEditor(lesson);
    rule(editor);
    return editor.bounds();
  },
  countVotes,
  listWinners,
  sumMemberships,
  sumScores,
};
