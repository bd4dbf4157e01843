export { describeBoxes } from "./boxes";
export { indexByClass, indexTogether } from "./predict/member";
export { sumMemberships } from "./predict/memberships";
export { countVotes } from "./predict/votes";
export { describeSamples } from "./samples";
export { firstContaining } from "./train/containment";
export { editedBounds, growBox, newBox, openEditor } from "./train/editor";
export { nearestGrowable } from "./train/expansion";
export { mark, release, reserve } from "./workspace";
