// Fits member weights and class biases to out-of-bag scores, by softmax loss.

import { sum } from "../../core/arrays";
import { log } from "../../core/math";
import type { MemberScores, ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { currentWeights, gradientAt, type LossTerms, lossOf } from "./loss";
import { ADAM_STEPS, GRADIENT_DECAY, LEARNING_RATE, SQUARES_DECAY, TYPICAL_TOTAL_WEIGHT } from "./settings";

export interface Coefficients {
  readonly weights: Float64Array;
  readonly biases: Float64Array;
}

export function evenCoefficients(memberCount: number, classCount: number): Coefficients {
  return {
    weights: new Float64Array(memberCount).fill(TYPICAL_TOTAL_WEIGHT / memberCount),
    biases: new Float64Array(classCount),
  };
}

/** Returns a function that takes one step of Adam. */
function adam(parameters: Float64Array): (gradient: Float64Array, rate: number) => void {
  // The running means of the gradient and of its squares, and how much of each mean is real.
  const [means, squares] = [0, 1].map(() => new Float64Array(parameters.length));
  let [meanMass, squareMass] = [0, 0];
  return (gradient, rate) => {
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
  /** Half the steps, for weights that only guide a search or an estimate. */
  readonly isRough?: boolean;
}

/** Some members' out-of-bag scores, made ready for fitting. */
export interface Stacking extends LossTerms {
  readonly memberScores: readonly MemberScores[];
  readonly validation: ValidationRows;
  readonly start: Coefficients;
}

export function* fitCoefficients(
  stacking: Stacking,
  { prices, isRough }: FitSettings = {},
): Steps<Coefficients> {
  const { start } = stacking;
  const logs = start.weights.map(log);
  const level = sum(logs) / logs.length;
  const parameters = Float64Array.from([...logs.map((value) => value - level), ...start.biases, level]);
  const loss = lossOf(stacking, parameters, prices);
  const descend = adam(parameters);
  const steps = isRough ? ADAM_STEPS / 2 : ADAM_STEPS;
  for (let step = 0; step < steps; step++) {
    descend(gradientAt(loss, step), LEARNING_RATE * (1 - step / steps));
    yield;
  }
  return { weights: currentWeights(loss), biases: parameters.slice(logs.length, -1) };
}
