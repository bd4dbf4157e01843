import { sequence } from "../../core/arrays";
import type { Boxes } from "../../kernel/contract/prediction";
import { contractor, GFMM } from "./contraction";
import { type LearnerInput, NONE, runRule } from "./learner-input";

function onePass(input: LearnerInput, theta: number, isRepeat: boolean): Boxes {
  return runRule(input, (list) => {
    const contractFromRivals = contractor(list, GFMM);
    list.forEachSample((sample, label, weight) => {
      const container = list.firstContaining(sample, label);
      const newWeight = isRepeat ? 0 : weight;
      // An unlabelled container must take the label, and then be parted from its new rivals.
      if (container !== NONE && (list.labels[container] === label || label === list.unlabelled)) {
        if (list.labels[container] === label) list.credit(container, label, newWeight);
        return;
      }
      const box = list.editor.nearestGrowable(sample, label, theta, false);
      if (box === NONE) {
        list.add(sample, label, weight);
        return;
      }
      list.editor.grow(box, sample);
      list.credit(box, label, newWeight);
      contractFromRivals(box, sample);
    });
  });
}

function predictsAll(
  { kernel, ranges, labels, classCount, unlabelled }: LearnerInput,
  boxes: Boxes,
): boolean {
  const rows = labels.length;
  const axes = boxes.features.length;
  const [lower, upper] = [0, 1].map((side) =>
    new Float32Array(rows * axes).map(
      (_, cell) => ranges[2 * ((cell % rows) * axes + Math.floor(cell / rows)) + side],
    ),
  );
  const member = { ...boxes, features: sequence(axes), codeCounts: new Int32Array(axes) };
  const winners = kernel.listWinners({ members: [member], classCount }, { rows, lower, upper });
  return labels.every((label, row) => label === unlabelled || label === boxes.labels[winners[row]]);
}

/**
 * Onln-GFMM (Gabrys and Bargiela, 2000): a box grows, and is then contracted away from its rivals.
 * While some sample is misclassified, further passes use θ times `decay`, down to `leastTheta`.
 */
export function learnOnline(input: LearnerInput, theta: number, leastTheta = theta, decay = 0.9): Boxes {
  let boxes = onePass(input, theta, false);
  for (
    let next = theta * decay;
    next >= leastTheta && boxes.labels.length > 0 && !predictsAll(input, boxes);
    next *= decay
  ) {
    boxes = onePass({ ...input, start: boxes }, next, true);
  }
  return boxes;
}
