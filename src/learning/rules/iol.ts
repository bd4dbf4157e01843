import type { Boxes } from "../../kernel/contract/prediction";
import { type LearnerInput, NONE, runRule } from "./learner-input";

/** IOL-GFMM (Khuat, Chen and Gabrys, 2020): one pass, in which a box grows only if it then meets no rival. */
export function learnIol(input: LearnerInput, theta: number): Boxes {
  return runRule(input, (list) => {
    const { editor } = list;
    list.forEachSample((sample, label, weight) => {
      const container = list.firstContaining(sample, label);
      if (container !== NONE) {
        // A labelled box does not count an unlabelled sample.
        const box = label === list.unlabelled ? editor.firstContaining(sample, label) : container;
        if (box !== NONE) list.credit(box, label, weight);
        return;
      }
      const box = editor.nearestGrowable(sample, label, theta, true);
      if (box === NONE) {
        list.add(sample, label, weight);
        return;
      }
      editor.grow(box, sample);
      list.credit(box, label, weight);
    });
  });
}
