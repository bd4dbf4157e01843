import type { Perceptrons, PoolOutput, Samples, SelectionKernel, Voters } from "../contract/prediction";
import { EPOCH_LANES, type Epoch } from "../contract/training";
import { coverMemberships, readPoint } from "./cover";

const { fround } = Math;

function weighVotes(
  votes: Int32Array,
  weights: Float32Array,
  members: number,
  classCount: number,
): Float64Array {
  const totals = new Float64Array((votes.length / members) * classCount);
  for (let start = 0, cell = 0; start < totals.length; start += classCount) {
    for (const end = cell + members; cell < end; cell++)
      if (votes[cell] >= 0) totals[start + votes[cell]] += weights[cell];
  }
  return totals;
}

function nearestPoints(
  { members: [{ lower, features, labels }] }: Voters,
  queries: Samples,
  k: number,
): Int32Array {
  const result = new Int32Array(queries.rows * k);
  const point = new Float32Array(features.length);
  const distances = new Float32Array(k);
  for (let row = 0; row < queries.rows; row++) {
    readPoint(queries, row, point);
    distances.fill(Infinity);
    for (let other = 0, start = 0; other < labels.length; other++, start += point.length) {
      const limit = distances[k - 1];
      let total = 0;
      for (let axis = 0; axis < point.length && total < limit; axis++) {
        const gap = fround(lower[start + axis] - point[axis]);
        total = fround(total + fround(gap * gap));
      }
      if (total >= limit && other >= k) continue;
      let place = Math.min(other, k - 1);
      for (; place > 0 && distances[place - 1] > total; place--) {
        distances[place] = distances[place - 1];
        result[row * k + place] = result[row * k + place - 1];
      }
      distances[place] = total;
      result[row * k + place] = other;
    }
  }
  return result;
}

function calibrate(
  { axes, planes, rampStarts, ramps }: Perceptrons,
  unit: number,
  point: Float32Array,
): number {
  const plane = unit * (axes + 2);
  let score = planes[plane + 1];
  for (let axis = 0; axis < axes; axis++)
    score = fround(score + fround(planes[plane + 2 + axis] * point[axis]));
  let share = planes[plane];
  for (
    let ramp = 3 * rampStarts[unit], end = 3 * rampStarts[unit + 1];
    ramp < end && score > ramps[ramp];
    ramp += 3
  ) {
    share = fround(share + Math.min(fround(fround(score - ramps[ramp]) * ramps[ramp + 1]), ramps[ramp + 2]));
  }
  return share;
}

function memberProbabilities(
  pool: Perceptrons,
  member: number,
  point: Float32Array,
  shares: Float32Array,
  sums: Float32Array,
): void {
  const { folds, classCount } = pool;
  const firstLabel = Number(classCount === 2);
  for (let label = 0; label < classCount; label++) sums[label] = 0;
  for (let fold = 0, unit = member * folds * (classCount - firstLabel); fold < folds; fold++) {
    for (let label = firstLabel; label < classCount; label++) shares[label] = calibrate(pool, unit++, point);
    if (classCount === 2) shares[0] = Math.max(0, 1 - shares[1]);
    let total = 0;
    for (let label = 0; label < classCount; label++) total = fround(total + shares[label]);
    for (let label = 0; label < classCount; label++)
      sums[label] += fround(total > 0 ? shares[label] / total : 1 / classCount);
  }
  for (let label = 0; label < classCount; label++) sums[label] /= folds;
}

function perceptronVotes(pool: Perceptrons, points: Samples, wantsProfiles: boolean): PoolOutput {
  const { members, classCount } = pool;
  const { rows } = points;
  const votes = new Int32Array(rows * members);
  const values = wantsProfiles ? new Float32Array(rows * members * classCount) : null;
  const [point, shares, means] = [pool.axes, classCount, classCount].map(
    (length) => new Float32Array(length),
  );
  for (let row = 0; row < rows; row++) {
    readPoint(points, row, point);
    for (let member = 0; member < members; member++) {
      memberProbabilities(pool, member, point, shares, means);
      let vote = 0;
      for (let label = 0; label < classCount; label++) {
        if (means[label] > means[vote]) vote = label;
        if (values) values[(member * classCount + label) * rows + row] = means[label];
      }
      votes[row * members + member] = vote;
    }
  }
  return { votes, profiles: values && { rows, lower: values, upper: values } };
}

export function perceptronEpoch(
  { values, targets, draws, order }: Epoch,
  before: Float32Array,
): Float32Array {
  const state = before.slice();
  const width = values.length / targets.length;
  for (let lane = 0; lane < EPOCH_LANES; lane++) {
    for (let index = 0; index < order.length; index++) {
      const row = order[index];
      let score = 0;
      for (let axis = 0; axis < width; axis++)
        score = fround(score + fround(values[row * width + axis] * state[(axis + 1) * EPOCH_LANES + lane]));
      if (!(targets[row] * score <= 0)) continue;
      state[lane] -= targets[row] * score;
      const step = targets[row] * draws[row * EPOCH_LANES + lane];
      for (let axis = 0; axis < width && step !== 0; axis++)
        state[(axis + 1) * EPOCH_LANES + lane] += fround(step * values[row * width + axis]);
    }
  }
  return state;
}

export const jsSelection: SelectionKernel = {
  coverMemberships,
  weighVotes,
  nearestPoints,
  perceptronVotes,
};
