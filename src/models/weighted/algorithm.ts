import { optionError } from "../../core/errors";
import { sampleWeightValidator, withCountsWrittenOut } from "../../data/row-weights";
import { rankBlend } from "../../data/scaling";
import type { TrainingSet } from "../../data/training-set";
import { type EnsembleAlgorithm, type TrainingCall, USUAL_TRAINING } from "../../estimator/algorithm";
import { withNewClassesAndCategories } from "../../estimator/extend-boxes";
import { checkTieRule } from "../../estimator/options";
import { streaming } from "../../estimator/stream/streaming";
import { drawEncodedStandIns } from "../../inspect/explain/stand-ins";
import { bagsOf } from "./bags";
import { bagRows } from "./candidate";
import { readWeightedVote, writeWeightedVote } from "./fitted/format";
import type { WeightedVote } from "./fitted/weighted-vote";
import { mixVotes } from "./mix";
import type { WeightedOptions } from "./options";
import { readReservoir } from "./reservoir";
import { QUICK_CANDIDATES, QUICK_MEMBERS } from "./settings";
import { trainDefault } from "./train";

export function weightedAlgorithm(options: WeightedOptions): EnsembleAlgorithm<WeightedVote> {
  const { seed = 0, gamma = 1 } = options;
  checkTieRule("RandomHyperboxes", options, "count", 'preset "paper"');
  if (typeof gamma === "number" && gamma !== 1) {
    throw optionError(
      'RandomHyperboxes: one gamma for all columns has no effect; give one for each column, or use preset "paper"',
    );
  }
  function* train(
    given: TrainingSet,
    { kernel, willContinue }: TrainingCall,
    own: WeightedOptions,
    candidates?: number,
  ) {
    return (yield* trainDefault(kernel, withCountsWrittenOut(given), own, willContinue, candidates)).scorer;
  }
  const few = {
    ...options,
    estimators: Math.min(options.estimators ?? Infinity, QUICK_MEMBERS),
    maxBoxes: undefined,
  };
  return {
    ...streaming<WeightedVote>({
      ...USUAL_TRAINING,
      scaler: rankBlend,
      fitValidators: { sampleWeight: sampleWeightValidator },
      train: (set, call) => train(set, call, options),
      trainQuickly: (set, call) => train(set, call, few, QUICK_CANDIDATES),
      bagsOf: (scorer, set) => bagsOf(scorer, set, seed),
      mix: (mixture) => mixVotes(mixture, options.estimators),
      extend: withNewClassesAndCategories,
      drawStandIns: drawEncodedStandIns,
      releasedRowsOf: readReservoir,
      read: readWeightedVote,
      write: writeWeightedVote,
    }),
    rowsOf: ({ parts }, member, groups) => bagRows(groups, seed, parts.bags[member]),
  };
}
