import { expect, test } from "vitest";
import { sequence, sum } from "../../../src/core/arrays";
import { Random } from "../../../src/core/random";
import { selectKernel } from "../../../src/kernel/training";
import { gradientAt, lossOf } from "../../../src/models/weighted/loss";
import { marginMatrixOf } from "../../../src/models/weighted/margin-matrix";
import * as settings from "../../../src/models/weighted/settings";
import { finish } from "../../../src/workers/steps";
import { BACKENDS } from "../../support/backends";

const [ROWS, MEMBERS, CLASSES] = [60, 5, 3];
const random = new Random(1);
const labels = sequence(ROWS).map(() => random.below(CLASSES));
const validation = { rows: sequence(ROWS), labels, classFactors: new Float64Array(CLASSES).fill(1) };
const lossWeights = Float64Array.from(labels, () => 2 * random.next());
const prices = Float64Array.from({ length: MEMBERS }, () => 0.05 * random.next());
const members = Array.from({ length: MEMBERS }, (_, member) => {
  const places = sequence(ROWS).filter(() => random.next() < 0.4 + 0.1 * member);
  return { places, scores: new Uint8ClampedArray(places.length * CLASSES).map(() => random.below(256)) };
});

/** The loss as loss.ts states it, written out plainly. */
function lossAt(parameters) {
  const [spreads, biases] = [parameters.slice(0, MEMBERS), parameters.slice(MEMBERS, -1)];
  const weights = spreads.map((spread) => Math.exp(spread + parameters.at(-1)));
  const total = sum(weights);
  let loss = (ROWS * sum(weights.map((weight, member) => weight * prices[member]))) / total;
  for (const [row, label] of labels.entries()) {
    const shares = members.map(({ places }, at) => (places.includes(row) ? weights[at] / places.length : 0));
    if (sum(shares) === 0) continue;
    const logits = biases.map((bias, own) => {
      const scores = members.map(({ places, scores }) => scores[places.indexOf(row) * CLASSES + own] ?? 0);
      return bias + (total * sum(shares.map((share, at) => share * scores[at]))) / 256 / sum(shares);
    });
    loss += lossWeights[row] * (Math.log(sum(logits.map(Math.exp))) - logits[label]);
  }
  const squares = (values) => sum(values.map((value) => value * value)) / 2;
  return (
    loss +
    settings.SPREAD_PENALTY * squares(spreads) +
    settings.BIAS_PENALTY * squares(biases) +
    settings.TOTAL_PENALTY * squares([Math.log(total / settings.TYPICAL_TOTAL_WEIGHT)])
  );
}

test.each(BACKENDS)("the gradient on %s agrees with finite differences", (backend) => {
  const parameters = Float64Array.from({ length: MEMBERS + CLASSES + 1 }, () => random.next() - 0.7);
  // A small total weight keeps the logits where the gradient's quick exponential is exact enough.
  parameters[MEMBERS + CLASSES] = -1.2;
  const matrix = finish(marginMatrixOf(members, new Float64Array(MEMBERS).fill(1), validation, false));
  const gradient = gradientAt(
    lossOf({ kernel: selectKernel(backend), matrix, lossWeights }, parameters, prices),
    0,
  );
  for (const [at, value] of parameters.entries()) {
    const lossWith = (moved) => lossAt(parameters.with(at, moved));
    const difference = lossWith(value + 1e-5) - lossWith(value - 1e-5);
    expect(gradient[at]).toBeCloseTo(difference / 2e-5, 2);
  }
});
