import type { Kernel } from "../contract/prediction";
import { jsBoosting } from "./boosting";
import { countVotes, listWinners, sumMemberships, sumScores } from "./predict";
import { jsSelection } from "./selection";

export const jsKernel: Kernel = {
  backend: "js",
  module: null,
  selection: jsSelection,
  boosting: jsBoosting,
  countVotes,
  listWinners,
  sumMemberships,
  sumScores,
};
