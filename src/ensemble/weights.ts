// Fits member weights and class biases to out-of-bag scores, by softmax loss.

import { sum } from "../arrays";
import type { LineKernel } from "../kernel/contract";
import { log } from "../math";
import type { Steps } from "../steps";
import { currentWeights, lossOf, slopesAt, TYPICAL_TOTAL_WEIGHT } from "./blend-loss";
import type { Contests } from "./contests";

const STEPS = 70;
const LEARNING_RATE = 0.18;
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

/** The running means of the slopes and of their squares, and how much of each mean is real. */
interface Moments {
  readonly means: Float64Array;
  readonly squares: Float64Array;
  readonly masses: Float64Array;
}

/** One step of Adam. */
function descend(
  parameters: Float64Array,
  slopes: Float64Array,
  { means, squares, masses }: Moments,
  rate: number,
): void {
  masses[0] += (1 - GRADIENT_DECAY) * (1 - masses[0]);
  masses[1] += (1 - SQUARES_DECAY) * (1 - masses[1]);
  for (let at = 0; at < parameters.length; at++) {
    means[at] += (1 - GRADIENT_DECAY) * (slopes[at] - means[at]);
    squares[at] += (1 - SQUARES_DECAY) * (slopes[at] * slopes[at] - squares[at]);
    parameters[at] -= (rate * means[at]) / masses[0] / (Math.sqrt(squares[at] / masses[1]) + 1e-6);
  }
}

export interface FitSettings {
  /** Adds to the loss of each row the mean price of the members, by their share of the weight. */
  readonly prices?: Float64Array;
  /** Half the steps, for weights that only guide a search or an estimate. */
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
  const logs = start.weights.map(log);
  const level = sum(logs) / logs.length;
  const parameters = Float64Array.from([...logs.map((value) => value - level), ...start.biases, level]);
  const loss = lossOf(products, contests, parameters, classWeights, prices);
  const [means, squares, masses] = [parameters.length, parameters.length, 2].map(
    (length) => new Float64Array(length),
  );
  const steps = isRough ? STEPS / 2 : STEPS;
  for (let step = 0; step < steps; step++) {
    descend(parameters, slopesAt(loss, step), { means, squares, masses }, LEARNING_RATE * (1 - step / steps));
    yield;
  }
  return { weights: currentWeights(loss), biases: parameters.slice(logs.length, -1) };
}
