import { sequence, sum } from "../../arrays";
import { type Boxes, type Committee, FULL_SCORE, GRID_STEPS, type Panel, type Samples } from "../contract";
import { project } from "../project";
import { distanceTo, summedDistanceTo } from "./distance";
import { winnersOf } from "./winners";

/** The largest of a row's totals minus the next largest. */
function leadOf(votes: Int32Array, start: number, classCount: number): number {
  let most = -(2 ** 30);
  let second = most;
  for (let cell = start; cell < start + classCount; cell++) {
    second = Math.max(second, Math.min(most, votes[cell]));
    most = Math.max(most, votes[cell]);
  }
  return most - second;
}

export function countVotes(
  { members, classCount }: Committee,
  samples: Samples,
  stopsEarly: boolean,
): Int32Array {
  const votes = new Int32Array(samples.rows * classCount);
  let open = sequence(samples.rows);
  for (let member = 0; member < members.length && open.length > 0; member++) {
    const { labels } = members[member];
    const winners = winnersOf(members[member], classCount, samples, open);
    for (let index = 0; index < open.length; index++)
      votes[open[index] * classCount + labels[winners[index]]]++;
    const left = members.length - 1 - member;
    if (stopsEarly && left <= member)
      open = open.filter((row) => leadOf(votes, row * classCount, classCount) <= left);
  }
  return votes;
}

/** The distance to the nearest box of each class, row by row. */
function classDistances(boxes: Boxes, classCount: number, samples: Samples, rows: Int32Array): Float32Array {
  const { labels, gamma } = boxes;
  const ranges = project(boxes, samples, rows);
  const distances = new Float32Array(rows.length * classCount).fill(boxes.isSummed ? Infinity : 1);
  for (let row = 0; row < rows.length; row++) {
    for (let box = 0; box < labels.length; box++) {
      const cell = row * classCount + labels[box];
      const start = 2 * row * gamma.length;
      const distance = boxes.isSummed
        ? summedDistanceTo(boxes, box, gamma, ranges, start, distances[cell])
        : distanceTo(boxes, box, gamma, ranges, start, distances[cell]);
      if (distance < distances[cell]) distances[cell] = distance;
    }
  }
  return distances;
}

export function sumMemberships({ members, classCount }: Committee, samples: Samples): Float64Array {
  const sums = new Float64Array(samples.rows * classCount);
  for (const boxes of members) {
    const distances = classDistances(boxes, classCount, samples, sequence(samples.rows));
    const reach = boxes.isSummed ? 2 * boxes.gamma.length : 1;
    for (let cell = 0; cell < sums.length; cell++) sums[cell] += Math.max(0, 1 - distances[cell] / reach);
  }
  return sums;
}

export function sumScores(panel: Panel, samples: Samples, stopsEarly: boolean): Int32Array {
  const { members, classCount, weights, biases, penalties } = panel;
  const penaltyOf = (distance: number) => penalties[Math.min(distance * GRID_STEPS, GRID_STEPS - 1)];
  const sums = new Int32Array(samples.rows * classCount).map((_, cell) => biases[cell % classCount]);
  const total = FULL_SCORE * sum(weights);
  let open = sequence(samples.rows);
  for (let member = 0, left = total; member < members.length && open.length > 0; member++) {
    const distances = classDistances(members[member], classCount, samples, open);
    for (let index = 0, start = 0; index < open.length; index++, start += classCount) {
      let least = 1;
      for (let label = 0; label < classCount; label++) least = Math.min(least, distances[start + label]);
      for (let label = 0; label < classCount; label++) {
        const score = FULL_SCORE + penaltyOf(least) - penaltyOf(distances[start + label]);
        sums[open[index] * classCount + label] += weights[member] * Math.max(0, score);
      }
    }
    left -= FULL_SCORE * weights[member];
    if (stopsEarly && left <= total / 2)
      open = open.filter((row) => leadOf(sums, row * classCount, classCount) <= left);
  }
  return sums;
}

export function listWinners({ members, classCount }: Committee, samples: Samples): Int32Array {
  const winners = new Int32Array(members.length * samples.rows);
  for (const [member, boxes] of members.entries())
    winners.set(winnersOf(boxes, classCount, samples, sequence(samples.rows)), member * samples.rows);
  return winners;
}
