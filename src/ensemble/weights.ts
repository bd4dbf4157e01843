// Fits member weights w > 0 and class biases b to out-of-bag scores, by softmax loss.
//
// A row's logits are b_c + T · Σ v_k s_kc / Σ v_k over the members k that did not see it, where T is
// the total weight and v_k is w_k times the member's scarcity. The parameters are u_k, b_c and t, with
// w_k = exp(u_k + t). A penalty on u keeps the weights near equal unless the rows say otherwise.

import { sum } from "../arrays";
import { FULL_SCORE, type LineKernel } from "../kernel/contract";
import { exp, log } from "../math";
import type { Steps } from "../steps";
import type { Contests, Heat } from "./contests";

const TYPICAL_TOTAL_WEIGHT = 8;
const TOTAL_PENALTY = 0.3;
const SPREAD_PENALTY = 4;
const BIAS_PENALTY = 1;
const STEPS = 70;
const HEATS_A_STEP = 2;
const LEARNING_RATE = 0.18;
const LARGEST_LOGIT = 50;
/** Smaller pulls would end as subnormal floats, which are slow to compute with. */
const NEGLIGIBLE_SHARE = 1e-6;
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

/** The gradient of the loss over some heats, with respect to v_k, T and b_c. */
class Gradient {
  readonly byMember: Float64Array;
  readonly byBias: Float64Array;
  byTotal = 0;
  private readonly odds: Float64Array;

  constructor(
    private readonly products: LineKernel,
    private readonly contests: Contests,
  ) {
    this.byMember = new Float64Array(contests.scarcities.length);
    this.byBias = new Float64Array(contests.classCount);
    this.odds = new Float64Array(contests.rivalCount);
  }

  clear(): void {
    this.byMember.fill(0);
    this.byBias.fill(0);
    this.byTotal = 0;
  }

  add(heat: Heat, rowWeights: Float64Array, shares: Float32Array, total: number, biases: Float64Array): void {
    const { labels, rivalCount } = this.contests;
    const sums = this.products.mixLines(heat.lines, shares);
    for (let row = heat.start, cell = 0; row < heat.end; row++, cell += 1 + rivalCount) {
      if (sums[cell] > 0) this.differentiate(row, rowWeights[labels[row]], sums, cell, total, biases);
    }
    const slopes = this.products.dotLines(heat.lines, sums);
    for (let member = 0; member < slopes.length; member++) this.byMember[member] += slopes[member];
  }

  /** Replaces a row's sums, which start at `cell`, by the slopes of its loss with respect to them. */
  private differentiate(
    row: number,
    rowWeight: number,
    sums: Float32Array,
    cell: number,
    total: number,
    biases: Float64Array,
  ): void {
    const { rivals, rivalCount, labels } = this.contests;
    const { byBias, odds } = this;
    const unit = 1 / (FULL_SCORE * sums[cell]);
    let oddsSum = 1;
    for (let rank = 0; rank < rivalCount; rank++) {
      const bias = biases[rivals[row * rivalCount + rank]] - biases[labels[row]];
      odds[rank] = exp(Math.min(LARGEST_LOGIT, total * unit * sums[cell + 1 + rank] + bias));
      oddsSum += odds[rank];
    }
    let byTotal = 0;
    for (let rank = 0; rank < rivalCount; rank++) {
      const pull = odds[rank] < NEGLIGIBLE_SHARE * oddsSum ? 0 : (rowWeight * odds[rank]) / oddsSum;
      byBias[rivals[row * rivalCount + rank]] += pull;
      byBias[labels[row]] -= pull;
      byTotal += pull * unit * sums[cell + 1 + rank];
      sums[cell + 1 + rank] = pull * total * unit;
    }
    this.byTotal += byTotal;
    sums[cell] = (-total * byTotal) / sums[cell];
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
  products: LineKernel,
  contests: Contests,
  start: Blend,
  classWeights: Float64Array,
  { prices, isRough }: FitSettings = {},
): Steps<Blend> {
  const { scarcities, classCount, heats } = contests;
  const memberCount = scarcities.length;
  const logs = start.weights.map(log);
  const level = sum(logs) / memberCount;
  const parameters = Float64Array.from([...logs.map((value) => value - level), ...start.biases, level]);
  const levelAt = memberCount + classCount;
  const biases = parameters.subarray(memberCount, levelAt);
  const currentWeights = () => logs.map((_, member) => exp(parameters[member] + parameters[levelAt]));
  const rowCount = sum(heats.map(({ start, end }) => end - start));
  const taken = Math.min(HEATS_A_STEP, heats.length);
  const rowWeights = classWeights.map((weight) => (weight * heats.length) / taken);
  const gradient = new Gradient(products, contests);
  const slopes = new Float64Array(parameters.length);

  const slopesAt = (step: number) => {
    const weights = currentWeights();
    const total = sum(weights);
    const shares = new Float32Array(weights.map((weight, member) => weight * scarcities[member]));
    gradient.clear();
    for (let heat = step * taken; heat < (step + 1) * taken; heat++)
      gradient.add(heats[heat % heats.length], rowWeights, shares, total, biases);
    const meanPrice = prices ? sum(weights.map((weight, member) => weight * prices[member])) / total : 0;
    for (let member = 0; member < memberCount; member++) {
      const byLoss = gradient.byMember[member] * shares[member] + gradient.byTotal * weights[member];
      const byPrice = prices ? (rowCount * (prices[member] - meanPrice) * weights[member]) / total : 0;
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
