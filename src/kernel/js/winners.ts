import type { Boxes, Samples } from "../contract";
import { project } from "../project";
import { distanceTo, summedDistanceTo } from "./distance";

function winnerByCount({ labels, counts }: Boxes, tied: Int32Array, totals: Int32Array): number {
  totals.fill(0);
  for (let index = 0; index < tied.length; index++) totals[labels[tied[index]]] += counts[tied[index]];
  let best = 0;
  for (let label = 1; label < totals.length; label++) if (totals[label] > totals[best]) best = label;
  return tied[tied.findIndex((box) => labels[box] === best)];
}

function winnerByDistance(
  { lower, upper, gamma, tieRule }: Boxes,
  tied: Int32Array,
  ranges: Float32Array,
  start: number,
): number {
  let least = Infinity;
  let winner = tied[0];
  for (const box of tied) {
    let total = 0;
    let hasAxis = false;
    for (let axis = 0, cell = box * gamma.length; axis < gamma.length; axis++, cell++) {
      const below = lower[cell] - ranges[start + 2 * axis];
      const above = upper[cell] - ranges[start + 2 * axis + 1];
      if (Number.isNaN(below)) continue;
      total += tieRule === "manhattan" ? Math.abs(below + above) : Math.abs(below) + Math.abs(above);
      hasAxis = true;
    }
    if (hasAxis && total < least) [least, winner] = [total, box];
  }
  return winner;
}

function winnerOf(
  boxes: Boxes,
  ranges: Float32Array,
  start: number,
  tied: Int32Array,
  totals: Int32Array,
): number {
  const { counts, gamma, isSummed } = boxes;
  const isByCount = boxes.tieRule === "count";
  let least = isSummed ? Infinity : 1;
  let tiedCount = 0;
  for (let box = 0; box < counts.length; box++) {
    const distance = isSummed
      ? summedDistanceTo(boxes, box, gamma, ranges, start, least)
      : distanceTo(boxes, box, gamma, ranges, start, least);
    if (distance > least) continue;
    if (distance === 0 && counts[box] === 1 && isByCount) return box;
    if (distance < least) tiedCount = 0;
    least = distance;
    tied[tiedCount++] = box;
  }
  if (tiedCount === 1) return tied[0];
  return isByCount
    ? winnerByCount(boxes, tied.subarray(0, tiedCount), totals)
    : winnerByDistance(boxes, tied.subarray(0, tiedCount), ranges, start);
}

export function winnersOf(boxes: Boxes, classCount: number, samples: Samples, rows: Int32Array): Int32Array {
  const ranges = project(boxes, samples, rows);
  const tied = new Int32Array(boxes.labels.length);
  const totals = new Int32Array(classCount);
  return rows.map((_, index) => winnerOf(boxes, ranges, 2 * index * boxes.gamma.length, tied, totals));
}
