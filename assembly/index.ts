export { describeBoxes } from "./boxes";
export { addCells } from "./predict/cells/build";
export { indexByClass, indexTogether } from "./predict/member";
export { sumMemberships } from "./predict/memberships";
export { sumScores } from "./predict/scores";
export { countVotes, listWinners } from "./predict/votes";
export { describeSamples } from "./samples";
export { coverMemberships, weighVotes } from "./select/competence";
export { closeCover, coverRows, openCover } from "./select/cover";
export { perceptronEpoch } from "./select/epoch";
export { nearestPoints } from "./select/neighbours";
export { describePerceptrons, perceptronVotes } from "./select/perceptrons";
export { firstContaining, foundBoxes, rivalsMeeting } from "./train/containment";
export {
  dropBox,
  editedBounds,
  growBox,
  newBox,
  openEditor,
  readBox,
  relabelBox,
  writeBox,
} from "./train/editor";
export { bestPartner, foundDistance, nearestGrowable } from "./train/expansion";
export { dotLines, mixLines } from "./train/lines";
export { nearestBySum } from "./train/simpson";
export { mark, release, reserve } from "./workspace";
