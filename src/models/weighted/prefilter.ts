// A candidate can weigh much among many and be useless alone, so a small ensemble picks from those that are strong alone.

import { largestInRows } from "../../core/arrays";
import { Tally } from "../../core/tally";
import type { MemberScores, ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import type { TrainedCandidate } from "./candidate";

function accuracyAlone(
  { places, scores }: MemberScores,
  validation: ValidationRows,
  classWeights: Float64Array,
): number {
  const predicted = largestInRows(scores, classWeights.length);
  const tally = new Tally(classWeights.length);
  for (let index = 0; index < places.length; index++) {
    const label = validation.labels[places[index]];
    tally.add(label, predicted[index], classWeights[label] * validation.weights[places[index]]);
  }
  // A candidate that saw every validation row has no accuracy.
  return tally.accuracy || 0;
}

/** The memberCount² most accurate candidates, in their order. From about a dozen members on, that is all of them. */
export function* prefilter(
  candidates: readonly TrainedCandidate[],
  memberCount: number,
  validation: ValidationRows,
  classWeights: Float64Array,
): Steps<readonly TrainedCandidate[]> {
  const count = memberCount ** 2;
  if (count >= candidates.length) return candidates;
  const accuracies: number[] = [];
  for (const { memberScores } of candidates) {
    accuracies.push(accuracyAlone(memberScores, validation, classWeights));
    yield;
  }
  const best = new Set([...accuracies.keys()].sort((a, b) => accuracies[b] - accuracies[a]).slice(0, count));
  return candidates.filter((_, at) => best.has(at));
}
