// The thresholds that `evaluate` and `report` list for the class that is sought.

import { sum } from "../../core/arrays";
import { show } from "../../core/errors";
import { significant } from "../../core/wording";
import {
  chooseThreshold,
  HyperboxesError,
  type Label,
  type ThresholdOptions,
  thresholdCurve,
} from "../../index";
import type { ListedThreshold, Predictions } from "../../report/findings";
import type { Scored } from "./scoring";

/** A class with under this share of the rows is seldom the most probable one. */
const RARE_SHARE = 1 / 3;
const USUAL_GOALS: readonly ThresholdOptions[] = [
  {},
  { minRecall: 0.5 },
  { minRecall: 0.7 },
  { minRecall: 0.9 },
];

/** At most one of the last four is given. */
export interface GoalOptions {
  readonly label?: string;
  readonly minRecall?: number;
  readonly minPrecision?: number;
  readonly missCost?: number;
  readonly threshold?: number;
}

export interface Thresholds {
  /** For the usual goals. */
  readonly thresholds: readonly ListedThreshold[];
  /** For the goal that the options give. */
  readonly chosen: ListedThreshold | null;
}

function goalText({ minRecall, minPrecision, costs }: ThresholdOptions): string {
  if (minRecall) return `recall ${significant(100 * minRecall, 6)}%`;
  if (minPrecision) return `precision ${significant(100 * minPrecision, 6)}%`;
  return costs ? `a miss costs ${costs.falseNegative}` : "best F1";
}

function listed(
  { y, probabilities, classes, sampleWeight }: Predictions,
  label: Label,
  goal: ThresholdOptions,
) {
  const { label: _, ...scores } = chooseThreshold(y, probabilities, classes, {
    ...goal,
    label,
    sampleWeight,
  });
  return { goal: goalText(goal), ...scores };
}

function scoresAt({ y, probabilities, classes, sampleWeight }: Predictions, label: Label, threshold: number) {
  const curve = thresholdCurve(y, probabilities, classes, { label, sampleWeight });
  const noneFlagged = { precision: 0, recall: 0, f1: 0, falsePositiveRate: 0, flagged: 0 };
  return {
    goal: "given",
    ...(curve.findLast((point) => point.threshold >= threshold) ?? noneFlagged),
    threshold,
  };
}

export function hasGoal({ minRecall, minPrecision, missCost, threshold }: GoalOptions): boolean {
  return (minRecall ?? minPrecision ?? missCost ?? threshold) !== undefined;
}

function chosenThreshold(predictions: Predictions, label: Label, options: GoalOptions): ListedThreshold {
  const { minRecall, minPrecision, missCost, threshold } = options;
  if (threshold !== undefined) return scoresAt(predictions, label, threshold);
  const costs = missCost === undefined ? undefined : { falsePositive: 1, falseNegative: missCost };
  return listed(predictions, label, { minRecall, minPrecision, costs });
}

/** The usual ones are listed for a class that is rare, or that the options ask about. */
export function thresholdsOf({ scores, predictions }: Scored, options: GoalOptions): Thresholds {
  const { label, method, classScores } = scores;
  const refusal = (problem: string) => {
    if (hasGoal(options)) throw new HyperboxesError(problem);
    return { thresholds: [], chosen: null };
  };
  if (label === null) return refusal("A threshold is for one class; name it with --label");
  const size = classScores.find((score) => score.label === label)?.support ?? 0;
  if (size === 0) return refusal(`No row that was scored is of class ${show(label)}; a threshold needs some`);
  if (method === "training rows") {
    return refusal(
      "The model was trained on these rows, so a threshold from them would not hold for new ones; " +
        "give other rows, or give only the data and --target to cross-validate",
    );
  }
  const isRare = size < RARE_SHARE * sum(classScores.map(({ support }) => support));
  const goals = isRare || options.label !== undefined || hasGoal(options) ? USUAL_GOALS : [];
  return {
    thresholds: goals.map((goal) => listed(predictions, label, goal)),
    chosen: hasGoal(options) ? chosenThreshold(predictions, label, options) : null,
  };
}
