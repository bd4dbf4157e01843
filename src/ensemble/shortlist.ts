// A candidate can weigh much among many and be useless alone, so a small ensemble picks from those that are strong alone.

import { largestInRows } from "../arrays";
import { Tally } from "../evaluation/tally";
import type { Steps } from "../steps";
import type { Judged } from "./candidate";
import type { Jury, Verdicts } from "./jury";

function accuracyAlone({ places, scores }: Verdicts, jury: Jury, classWeights: Float64Array): number {
  const predicted = largestInRows(scores, classWeights.length);
  const tally = new Tally(classWeights.length);
  for (let index = 0; index < places.length; index++) {
    const label = jury.labels[places[index]];
    tally.add(label, predicted[index], classWeights[label] * jury.classFactors[label]);
  }
  // A candidate that saw the whole jury has no accuracy.
  return tally.accuracy || 0;
}

/** The memberCount² most accurate candidates, in their order. From about a dozen members on, that is all of them. */
export function* shortlist(
  candidates: readonly Judged[],
  memberCount: number,
  jury: Jury,
  classWeights: Float64Array,
): Steps<readonly Judged[]> {
  const count = memberCount ** 2;
  if (count >= candidates.length) return candidates;
  const accuracies: number[] = [];
  for (const { verdicts } of candidates) {
    accuracies.push(accuracyAlone(verdicts, jury, classWeights));
    yield;
  }
  const best = new Set([...accuracies.keys()].sort((a, b) => accuracies[b] - accuracies[a]).slice(0, count));
  return candidates.filter((_, at) => best.has(at));
}
