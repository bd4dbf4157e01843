// Algorithm 1 of "Random Hyperboxes" (Khuat and Gabrys), with the paper's settings.

import { Random } from "../../core/random";
import { drawFeatures, featureStream } from "../../data/sampling";
import { usableColumns } from "../../data/training-set";
import type { EnsembleAlgorithm } from "../../estimator/algorithm";
import type { PlainVote } from "./fitted/plain-vote";
import { type BaggingOptions, checkMemberPlans, checkPlanCombination, type MemberPlan } from "./options";
import { memberCountOf, votingAlgorithm } from "./voters";

const KIND = "RandomHyperboxes";
const ESTIMATORS = 100;

export interface PaperOptions extends BaggingOptions {
  /** The most features that a member may have. */
  readonly maxFeatures?: number;
  /** Each member's rows and features, in place of random draws. */
  readonly members?: readonly MemberPlan[];
}

export function paperAlgorithm(options: PaperOptions): EnsembleAlgorithm<PlainVote> {
  checkPlanCombination(KIND, options, true);
  const { members, maxFeatures, seed = 0 } = options;
  const memberCount = memberCountOf(options, ESTIMATORS);
  return votingAlgorithm(options, memberCount, ({ columns, samples }) => {
    checkMemberPlans(KIND, members, samples.rows, columns.length);
    if (members) return members.map(({ features }) => Int32Array.from(features));
    const usable = usableColumns(columns, "constant");
    // Each member has 1 to 2·√p features.
    const most = maxFeatures ?? Math.floor(2 * Math.sqrt(usable.length));
    return Array.from({ length: memberCount }, (_, member) =>
      drawFeatures(new Random(seed, featureStream(member)), usable, most),
    );
  });
}
