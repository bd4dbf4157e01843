import { sequence } from "../../core/arrays";
import type { Boxes, Samples } from "../contract/prediction";
import { project } from "../contract/project";
import { distanceTo, summedDistanceTo } from "./distance";

/** `totals` has a zero for each class, on entry and on return. */
function winnerByCount({ labels, counts }: Boxes, tied: Int32Array, totals: Int32Array): number {
  for (let index = 0; index < tied.length; index++) totals[labels[tied[index]]] += counts[tied[index]];
  let winner = tied[0];
  for (let index = 1; index < tied.length; index++) {
    const label = labels[tied[index]];
    if ((totals[label] - totals[labels[winner]] || labels[winner] - label) > 0) winner = tied[index];
  }
  for (let index = 0; index < tied.length; index++) totals[labels[tied[index]]] = 0;
  return winner;
}

/** |bound − value| − |value|, in a form that keeps the bound however large the value is. An unset bound is at the value. */
function offsetGap(bound: number, value: number): number {
  if (Number.isNaN(bound)) return -Math.abs(value);
  return value < 0 ? Math.max(bound, 2 * value - bound) : Math.max(-bound, bound - 2 * value);
}

function winnerByDistance(
  { lower, upper, gamma, tieRule }: Boxes,
  tied: Int32Array,
  range: Float32Array,
): number {
  let least = Infinity;
  let winner = tied[0];
  for (const box of tied) {
    let total = 0;
    let hasAxis = false;
    for (let axis = 0, cell = box * gamma.length; axis < gamma.length; axis++, cell++) {
      const from = range[2 * axis];
      const to = range[2 * axis + 1];
      if (Number.isNaN(from)) continue;
      total +=
        tieRule === "corners"
          ? offsetGap(lower[cell], from) + offsetGap(upper[cell], to)
          : offsetGap(lower[cell] + upper[cell], from + to);
      hasAxis ||= !Number.isNaN(lower[cell]);
    }
    if (hasAxis && total < least) [least, winner] = [total, box];
  }
  return winner;
}

/** Whether a steep γ leaves a sample within the unit range with no membership. As published, all boxes then tie. */
function tiesAllBoxes({ gamma, isSimpson }: Boxes, range: Float32Array, distance: number): boolean {
  if (distance < 1 || isSimpson || gamma.every((value) => value === 1)) return false;
  return !range.some((bound) => bound < 0 || bound > 1) && gamma.some((value) => distance <= value);
}

function winnerOf(
  boxes: Boxes,
  ranges: Float32Array,
  start: number,
  tied: Int32Array,
  totals: Int32Array,
): number {
  const { counts, gamma, isSimpson } = boxes;
  const isByCount = boxes.tieRule === "count";
  let least = Infinity;
  let tiedCount = 0;
  for (let box = 0; box < counts.length; box++) {
    const distance = isSimpson
      ? summedDistanceTo(boxes, box, gamma, ranges, start, least)
      : distanceTo(boxes, box, gamma, ranges, start, least);
    if (distance > least) continue;
    if (distance === 0 && counts[box] === 1 && isByCount) return box;
    if (distance < least) tiedCount = 0;
    least = distance;
    tied[tiedCount++] = box;
  }
  if (tiedCount === 1 && least < 1) return tied[0];
  const range = ranges.subarray(start, start + 2 * gamma.length);
  const allTie = tiesAllBoxes(boxes, range, least);
  const candidates = allTie ? sequence(counts.length) : tied.subarray(0, tiedCount);
  return isByCount && (least <= 1 || allTie)
    ? winnerByCount(boxes, candidates, totals)
    : winnerByDistance(boxes, candidates, range);
}

/** `totals` has a zero for each class. */
export function winnersOf(boxes: Boxes, samples: Samples, rows: Int32Array, totals: Int32Array): Int32Array {
  const ranges = project(boxes, samples, rows);
  const tied = new Int32Array(boxes.labels.length);
  return rows.map((_, index) => winnerOf(boxes, ranges, 2 * index * boxes.gamma.length, tied, totals));
}
