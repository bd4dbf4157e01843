import { optionError } from "../../core/errors";
import { sampleWeightValidator, withCountsWrittenOut } from "../../data/row-weights";
import { rankBlend } from "../../data/scaling";
import { type EnsembleAlgorithm, USUAL_TRAINING } from "../../estimator/algorithm";
import { withNewClassesAndCategories } from "../../estimator/extend-boxes";
import { checkTieRule } from "../../estimator/options";
import { bagsOf } from "./bags";
import { bagRows } from "./candidate";
import { readWeightedVote, writeWeightedVote } from "./fitted/format";
import type { WeightedVote } from "./fitted/weighted-vote";
import type { WeightedOptions } from "./options";
import { withRoomFor } from "./rescale";
import { WARM_UP_ROWS } from "./settings";
import { trainDefault } from "./train";
import { continueDefault, withReservoir } from "./update";

export function weightedAlgorithm(options: WeightedOptions): EnsembleAlgorithm<WeightedVote> {
  const { seed = 0, gamma = 1 } = options;
  checkTieRule("RandomHyperboxes", options, "count", 'preset "paper"');
  if (typeof gamma === "number" && gamma !== 1) {
    throw optionError(
      'RandomHyperboxes: one gamma for all columns has no effect; give one for each column, or use preset "paper"',
    );
  }
  return {
    ...USUAL_TRAINING,
    scaler: rankBlend,
    fitValidators: { sampleWeight: sampleWeightValidator },
    warmUpRows: WARM_UP_ROWS,
    *train(given, { kernel, willContinue }) {
      const set = withCountsWrittenOut(given);
      const { scorer } = yield* trainDefault(kernel, set, options, willContinue);
      return willContinue ? withReservoir(scorer, set, seed) : scorer;
    },
    bagsOf: (scorer, set) => bagsOf(scorer, set, seed),
    extend: (fitted, renumbering, batch) =>
      withRoomFor(withNewClassesAndCategories(fitted, renumbering), batch),
    update: (scorer, set, { kernel }) => continueDefault(kernel, scorer, set, options),
    rowsOf: ({ parts }, member, groups) => bagRows(groups, seed, parts.bags[member]),
    read: readWeightedVote,
    write: writeWeightedVote,
  };
}
