// Fits member weights w > 0 and class biases b to out-of-bag scores, by softmax loss.
//
// A row's logits are b_c + T · Σ v_k s_kc / Σ v_k over the members k that did not see it, where T is
// the total weight and v_k is w_k times the member's scarcity. The parameters are u_k, b_c and t, with
// w_k = exp(u_k + t). A penalty on u keeps the weights near equal unless the rows say otherwise.

import { sum } from "../arrays";
import { exp, log } from "../math";
import type { Steps } from "../steps";
import type { Contests } from "./contests";

const TYPICAL_TOTAL_WEIGHT = 8;
const TOTAL_PENALTY = 0.3;
const SPREAD_PENALTY = 4;
const BIAS_PENALTY = 1;
const STEPS = 70;
const BATCH_ROWS = 448;
const LEARNING_RATE = 0.18;
const LARGEST_LOGIT = 50;
const NEGLIGIBLE_SHARE = 1e-4;
const GRADIENT_DECAY = 0.8;
const SQUARES_DECAY = 0.95;

export interface Blend {
  readonly weights: Float64Array;
  readonly biases: Float64Array;
}

export function evenBlend(memberCount: number, classCount: number): Blend {
  return {
    weights: new Float64Array(memberCount).fill(TYPICAL_TOTAL_WEIGHT / memberCount),
    biases: new Float64Array(classCount),
  };
}

/** Two sums, so that each addition need not wait for the one before. */
function dot(shares: Float64Array, gaps: Float32Array, start: number, count: number): number {
  let even = 0;
  let odd = count & 1 ? shares[count - 1] * gaps[start + count - 1] : 0;
  for (let at = 0; at + 1 < count; at += 2) {
    even += shares[at] * gaps[start + at];
    odd += shares[at + 1] * gaps[start + at + 1];
  }
  return even + odd;
}

/** The gradient of the loss over some rows, with respect to v_k, T and b_c. */
class Gradient {
  readonly byMember: Float64Array;
  readonly byBias: Float64Array;
  byTotal = 0;
  private readonly logits: Float64Array;
  private readonly odds: Float64Array;
  private readonly ownShares: Float64Array;

  constructor(private readonly contests: Contests) {
    this.byMember = new Float64Array(contests.scarcities.length);
    this.byBias = new Float64Array(contests.classCount);
    this.logits = new Float64Array(contests.rivalCount);
    this.ownShares = new Float64Array(contests.scarcities.length);
    this.odds = new Float64Array(contests.rivalCount);
  }

  clear(): void {
    this.byMember.fill(0);
    this.byBias.fill(0);
    this.byTotal = 0;
  }

  addRow(row: number, rowWeight: number, shares: Float64Array, total: number, biases: Float64Array): void {
    const { starts, members, gaps, rivals, rivalCount, labels } = this.contests;
    const { byMember, byBias, logits, odds, ownShares } = this;
    const first = starts[row];
    const end = starts[row + 1];
    if (first === end) return;
    let present = 0;
    for (let entry = first; entry < end; entry++) {
      ownShares[entry - first] = shares[members[entry]];
      present += ownShares[entry - first];
    }
    let oddsSum = 1;
    for (let rank = 0; rank < rivalCount; rank++) {
      const weighted = dot(ownShares, gaps, first * rivalCount + rank * (end - first), end - first);
      logits[rank] = weighted / present;
      const bias = biases[rivals[row * rivalCount + rank]] - biases[labels[row]];
      odds[rank] = exp(Math.min(LARGEST_LOGIT, total * logits[rank] + bias));
      oddsSum += odds[rank];
    }
    for (let rank = 0; rank < rivalCount; rank++) {
      if (odds[rank] < NEGLIGIBLE_SHARE * oddsSum) continue;
      const pull = (rowWeight * odds[rank]) / oddsSum;
      const mean = logits[rank];
      byBias[rivals[row * rivalCount + rank]] += pull;
      byBias[labels[row]] -= pull;
      this.byTotal += pull * mean;
      const factor = (pull * total) / present;
      for (let entry = first, cell = first * rivalCount + rank * (end - first); entry < end; entry++) {
        byMember[members[entry]] += factor * (gaps[cell++] - mean);
      }
    }
  }
}

/** Adam, with a rate that falls to 0 over the steps. Returns the function that takes one step. */
function adam(parameters: Float64Array, steps: number): (gradient: Float64Array) => void {
  const means = new Float64Array(parameters.length);
  const squares = new Float64Array(parameters.length);
  let [step, meanMass, squareMass] = [0, 0, 0];
  return (gradient) => {
    const rate = LEARNING_RATE * (1 - step++ / steps);
    meanMass += (1 - GRADIENT_DECAY) * (1 - meanMass);
    squareMass += (1 - SQUARES_DECAY) * (1 - squareMass);
    for (let at = 0; at < parameters.length; at++) {
      means[at] += (1 - GRADIENT_DECAY) * (gradient[at] - means[at]);
      squares[at] += (1 - SQUARES_DECAY) * (gradient[at] * gradient[at] - squares[at]);
      parameters[at] -= (rate * means[at]) / meanMass / (Math.sqrt(squares[at] / squareMass) + 1e-6);
    }
  };
}

export interface FitSettings {
  /** Adds to the loss of each row the mean price of the members, by their share of the weight. */
  readonly prices?: Float64Array;
  /** Half the steps, for weights that only guide a search. */
  readonly isRough?: boolean;
}

/** `classWeights` gives the weight in the loss of a row of each class. */
export function* fitBlend(
  contests: Contests,
  start: Blend,
  rows: Int32Array,
  classWeights: Float64Array,
  { prices, isRough }: FitSettings = {},
): Steps<Blend> {
  const { scarcities, classCount, labels } = contests;
  const memberCount = scarcities.length;
  const logs = start.weights.map(log);
  const level = sum(logs) / memberCount;
  const parameters = Float64Array.from([...logs.map((value) => value - level), ...start.biases, level]);
  const levelAt = memberCount + classCount;
  const biases = parameters.subarray(memberCount, levelAt);
  const currentWeights = () => logs.map((_, member) => exp(parameters[member] + parameters[levelAt]));
  const batch = Math.min(BATCH_ROWS, rows.length);
  const gradient = new Gradient(contests);
  const slopes = new Float64Array(parameters.length);

  const slopesAt = (step: number) => {
    const weights = currentWeights();
    const total = sum(weights);
    const shares = weights.map((weight, member) => weight * scarcities[member]);
    gradient.clear();
    for (let index = 0; index < batch; index++) {
      const row = rows[(step * batch + index) % rows.length];
      gradient.addRow(row, (classWeights[labels[row]] * rows.length) / batch, shares, total, biases);
    }
    const meanPrice = prices ? sum(weights.map((weight, member) => weight * prices[member])) / total : 0;
    for (let member = 0; member < memberCount; member++) {
      const byLoss = gradient.byMember[member] * shares[member] + gradient.byTotal * weights[member];
      const byPrice = prices ? (rows.length * (prices[member] - meanPrice) * weights[member]) / total : 0;
      slopes[member] = byLoss + byPrice + SPREAD_PENALTY * parameters[member];
    }
    for (let label = 0; label < classCount; label++)
      slopes[memberCount + label] = gradient.byBias[label] + BIAS_PENALTY * biases[label];
    slopes[levelAt] = gradient.byTotal * total + TOTAL_PENALTY * log(total / TYPICAL_TOTAL_WEIGHT);
    return slopes;
  };

  const steps = isRough ? STEPS / 2 : STEPS;
  const descend = adam(parameters, steps);
  for (let step = 0; step < steps; step++) {
    descend(slopesAt(step));
    yield;
  }
  return { weights: currentWeights(), biases: biases.slice() };
}
