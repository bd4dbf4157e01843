import type { Kernel } from "../contract/prediction";
import { countVotes, listWinners, sumMemberships, sumScores } from "./predict";
import { jsSelection } from "./selection";

export const jsKernel: Kernel = {
  backend: "js",
  module: null,
  selection: jsSelection,
  countVotes,
  listWinners,
  sumMemberships,
  sumScores,
};
