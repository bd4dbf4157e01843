import { sequence, sum } from "../../core/arrays";
import {
  type Boxes,
  FULL_SCORE,
  GRID_STEPS,
  type Samples,
  type VotePart,
  type Voters,
  type WeightedMembers,
} from "../contract/prediction";
import { project } from "../contract/project";
import { distanceTo, summedDistanceTo } from "./distance";
import { winnersOf } from "./winners";

/** The largest of a row's totals minus the next largest. */
function marginOf(totals: Int32Array, start: number, classCount: number): number {
  let most = -(2 ** 30);
  let second = most;
  for (let cell = start; cell < start + classCount; cell++) {
    second = Math.max(second, Math.min(most, totals[cell]));
    most = Math.max(most, totals[cell]);
  }
  return most - second;
}

/**
 * Gives the rows whose leader can still be caught. `weight` is the most that all members can add to one class,
 * and `left` the part of it still to come. A margin grows no faster than that falls, so few checks are needed.
 */
function earlyStopper(totals: Int32Array, classCount: number, weight: number) {
  const nextChecks = new Int32Array(totals.length / classCount).fill(weight + 1);
  const staysOpen = (row: number, left: number) => {
    if (2 * left >= nextChecks[row]) return true;
    const margin = marginOf(totals, row * classCount, classCount);
    nextChecks[row] = margin + left;
    return margin <= left;
  };
  return (open: Int32Array, left: number) =>
    2 * left > weight ? open : open.filter((row) => staysOpen(row, left));
}

export function countVotes(
  { members, classCount }: Voters,
  samples: Samples,
  stopsEarly: boolean,
  part?: VotePart,
): Int32Array {
  const votes = part?.votes.slice() ?? new Int32Array(samples.rows * classCount);
  const totals = new Int32Array(classCount);
  const stillOpen = earlyStopper(votes, classCount, members.length);
  let open = sequence(samples.rows);
  for (let member = part?.start ?? 0; member < (part?.end ?? members.length) && open.length > 0; member++) {
    if (stopsEarly) open = stillOpen(open, members.length - member);
    const { labels } = members[member];
    const winners = winnersOf(members[member], samples, open, totals);
    for (let index = 0; index < open.length; index++)
      votes[open[index] * classCount + labels[winners[index]]]++;
  }
  return votes;
}

/**
 * Visits each row with the classes in which it has any membership, while `distances` holds the distance to
 * the nearest box of each. That has Infinity for every class, on entry and on return.
 */
function visitNearClasses(
  boxes: Boxes,
  samples: Samples,
  rows: Int32Array,
  distances: Float32Array,
  visit: (row: number, nearLabels: readonly number[]) => void,
): void {
  const { labels, gamma } = boxes;
  const ranges = project(boxes, samples, rows);
  for (let index = 0, start = 0; index < rows.length; index++, start += 2 * gamma.length) {
    const nearLabels: number[] = [];
    for (let box = 0; box < labels.length; box++) {
      const least = distances[labels[box]];
      const distance = boxes.isSimpson
        ? summedDistanceTo(boxes, box, gamma, ranges, start, least)
        : distanceTo(boxes, box, gamma, ranges, start, Math.min(least, 1));
      if (distance >= least) continue;
      if (least === Infinity) nearLabels.push(labels[box]);
      distances[labels[box]] = distance;
    }
    visit(rows[index], nearLabels);
    for (const label of nearLabels) distances[label] = Infinity;
  }
}

export function sumMemberships({ members, classCount }: Voters, samples: Samples): Float64Array {
  const sums = new Float64Array(samples.rows * classCount);
  const distances = new Float32Array(classCount).fill(Infinity);
  for (const boxes of members) {
    const zeroAt = boxes.isSimpson ? 2 * boxes.gamma.length : 1;
    visitNearClasses(boxes, samples, sequence(samples.rows), distances, (row, nearLabels) => {
      for (const label of nearLabels) sums[row * classCount + label] += 1 - distances[label] / zeroAt;
    });
  }
  return sums;
}

export function sumScores(ensemble: WeightedMembers, samples: Samples, stopsEarly: boolean): Int32Array {
  const { members, classCount, weights, biases, penalties } = ensemble;
  const sums = new Int32Array(samples.rows * classCount).map((_, cell) => biases[cell % classCount]);
  // What a class without boxes would score goes to the row's floor, and only the excess to `sums`.
  const floors = new Int32Array(samples.rows);
  const distances = new Float32Array(classCount).fill(Infinity);
  let left = FULL_SCORE * sum(weights);
  const stillOpen = earlyStopper(sums, classCount, left);
  let open = sequence(samples.rows);
  for (let member = 0; member < members.length && open.length > 0; member++) {
    visitNearClasses(members[member], samples, open, distances, (row, nearLabels) => {
      const least = nearLabels.reduce((nearest, label) => Math.min(nearest, distances[label]), 1);
      const full = FULL_SCORE + penalties[least * GRID_STEPS];
      const floor = Math.max(0, full - penalties[GRID_STEPS - 1]);
      floors[row] += weights[member] * floor;
      for (const label of nearLabels) {
        const score = Math.max(0, full - penalties[distances[label] * GRID_STEPS]);
        sums[row * classCount + label] += weights[member] * (score - floor);
      }
    });
    left -= FULL_SCORE * weights[member];
    if (stopsEarly) open = stillOpen(open, left);
  }
  return sums.map((total, cell) => total + floors[Math.floor(cell / classCount)]);
}

export function listWinners({ members, classCount }: Voters, samples: Samples): Int32Array {
  const winners = new Int32Array(members.length * samples.rows);
  const totals = new Int32Array(classCount);
  for (const [member, boxes] of members.entries())
    winners.set(winnersOf(boxes, samples, sequence(samples.rows), totals), member * samples.rows);
  return winners;
}
