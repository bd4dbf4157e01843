// Fits member weights and class biases to out-of-bag scores, by softmax loss.

import { sum } from "../../core/arrays";
import { log } from "../../core/math";
import type { MatvecKernel } from "../../kernel/contract/training";
import type { Steps } from "../../workers/steps";
import { currentWeights, gradientAt, lossOf } from "./loss";
import type { MarginMatrix } from "./margin-matrix";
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

/** The running means of the gradient and of its squares, and how much of each mean is real. */
interface Moments {
  readonly means: Float64Array;
  readonly squares: Float64Array;
  readonly masses: Float64Array;
}

/** One step of Adam. */
function adamStep(
  parameters: Float64Array,
  gradient: Float64Array,
  { means, squares, masses }: Moments,
  rate: number,
): void {
  masses[0] += (1 - GRADIENT_DECAY) * (1 - masses[0]);
  masses[1] += (1 - SQUARES_DECAY) * (1 - masses[1]);
  for (let at = 0; at < parameters.length; at++) {
    means[at] += (1 - GRADIENT_DECAY) * (gradient[at] - means[at]);
    squares[at] += (1 - SQUARES_DECAY) * (gradient[at] * gradient[at] - squares[at]);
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
export function* fitCoefficients(
  products: MatvecKernel,
  matrix: MarginMatrix,
  start: Coefficients,
  classWeights: Float64Array,
  { prices, isRough }: FitSettings = {},
): Steps<Coefficients> {
  const logs = start.weights.map(log);
  const level = sum(logs) / logs.length;
  const parameters = Float64Array.from([...logs.map((value) => value - level), ...start.biases, level]);
  const loss = lossOf(products, matrix, parameters, classWeights, prices);
  const [means, squares, masses] = [parameters.length, parameters.length, 2].map(
    (length) => new Float64Array(length),
  );
  const steps = isRough ? ADAM_STEPS / 2 : ADAM_STEPS;
  for (let step = 0; step < steps; step++) {
    adamStep(
      parameters,
      gradientAt(loss, step),
      { means, squares, masses },
      LEARNING_RATE * (1 - step / steps),
    );
    yield;
  }
  return { weights: currentWeights(loss), biases: parameters.slice(logs.length, -1) };
}
