import type { Kernel } from "../contract/prediction";
import { jsBoosting } from "./boosting";
import { countVotes, listWinners, sumMemberships, sumScores } from "./predict";
import { jsSelection } from "./selection";
import { jsShapley } from "./shapley";

export const jsKernel: Kernel = {
  backend: "js",
  module: null,
  selection: jsSelection,
  boosting: jsBoosting,
  shapley: jsShapley,
  countVotes,
  listWinners,
  sumMemberships,
  sumScores,
};
