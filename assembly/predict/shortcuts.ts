import { Boxes } from "../boxes";
import { addCells } from "./cells/build";
import { BY_COUNT, Member } from "./member";
import { addSegments } from "./segments";

/** Cells hold box numbers in 16 bits, with one more for no box. It also bounds the time to build segments. */
const MOST_BOXES: i32 = 0xffff;

/** Gives segments or cells to a member that has its tree, unless they could not help it. */
export function addShortcut(member: Member, boxes: Boxes, classes: i32): void {
  if (member.gamma !== 0 || member.isSummed || member.count > MOST_BOXES) return;
  if (member.axes === 1 && member.tieRule === BY_COUNT) addSegments(member, boxes, classes);
  else addCells(member, boxes);
}
