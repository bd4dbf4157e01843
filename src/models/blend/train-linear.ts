// Logistic regression on the grid. The folds lower the penalty together, while their held-out rows gain by it.

import { sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import type { LinearModel } from "../../kernel/contract/boosting";
import type { Kernel } from "../../kernel/contract/prediction";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { EACH_FOLD, type FoldedRows, objectiveOf, outOfFold, pickFolded } from "../boosted/examples";
import { FOLDS } from "../boosted/settings";
import { minimise } from "./minimise";
import { LINEAR } from "./settings";
import type { ScaledTerms } from "./terms";

const NO_FOLD = -1;
/** Keeps the bias of a class without rows finite. */
const BIAS_PENALTY = 0.5;

interface Regression extends FoldedRows {
  readonly terms: ScaledTerms;
  readonly prior: Float64Array;
}

/** `point` has the layout of a model's weights. It is for scaled terms, and its biases are added to the prior. */
interface Fit {
  readonly point: Float64Array;
  readonly heldLoss: number;
}

interface FitJob {
  readonly fold: number;
  readonly penalty: number;
  readonly start: Float64Array;
  readonly iterations: number;
}

function weightsAt(point: Float64Array, { terms: { means, deviations }, prior }: Regression): Float32Array {
  const weights = new Float32Array(point.length);
  for (let output = 0, at = 0; at < point.length; output++, at++) {
    let bias = prior[output];
    for (let term = 0; term < means.length; term++, at++) {
      weights[at] = point[at] / deviations[term];
      bias -= weights[at] * means[term];
    }
    weights[at] = bias + point[at];
  }
  return weights;
}

/** Fills `gradient` from that of the loss by the model's weights, and returns the penalty's value. */
function penalise(
  point: Float64Array,
  raw: Float32Array,
  terms: ScaledTerms,
  penalty: number,
  gradient: Float64Array,
): number {
  const { means, deviations } = terms;
  let total = 0;
  for (let at = 0; at < point.length; at++) {
    const byBias = raw[at + means.length];
    for (let term = 0; term < means.length; term++, at++) {
      gradient[at] = (raw[at] - means[term] * byBias) / deviations[term] + penalty * point[at];
      total += penalty * point[at] * point[at];
    }
    gradient[at] = byBias + BIAS_PENALTY * point[at];
    total += BIAS_PENALTY * point[at] * point[at];
  }
  return total / 2;
}

export const linearTask: Task<Regression, FitJob, Fit> = {
  name: "linear",
  run: (kernel, regression, { fold, penalty, start, iterations }) =>
    kernel.boostingTrainer.fitTerms(objectiveOf(regression, fold), regression.terms, (lossAt) => {
      const raw = new Float32Array(start.length);
      const point = minimise(
        (at, gradient) =>
          lossAt(weightsAt(at, regression), raw).loss +
          penalise(at, raw, regression.terms, penalty, gradient),
        start,
        1 / (penalty + regression.rows.rows / 2),
        iterations,
      );
      return { point, heldLoss: lossAt(weightsAt(point, regression), raw).heldLoss };
    }),
};

export interface TriedLinear {
  /** Row by row and output by output. */
  readonly outOfBag: Float32Array;
  /** Fits the model to all rows. */
  finish(): Steps<LinearModel>;
}

function modelAt(point: Float64Array, regression: Regression): LinearModel {
  const { terms, outputs } = regression;
  return { axes: terms.axes, forms: terms.forms, outputs, weights: weightsAt(point, regression) };
}

function* seekPenalty(trial: Regression): Steps<{ penalty: number; points: Float64Array[] }> {
  const termCount = trial.terms.axes.length;
  let penalty = LINEAR.firstPenaltyShare * (trial.rows.rows + termCount);
  const zeros: Float64Array = new Float64Array((termCount + 1) * trial.outputs);
  let best = { penalty, loss: Infinity, points: EACH_FOLD.map(() => zeros) };
  for (; ; penalty /= LINEAR.penaltyFactor) {
    const jobs = best.points.map((start, fold) => ({ fold, penalty, start, iterations: LINEAR.iterations }));
    const fits = yield* inParallel(linearTask, trial, jobs, 0);
    const loss = sum(fits.map(({ heldLoss }) => heldLoss));
    const goesOn = loss < (1 - LINEAR.leastProgress) * best.loss && penalty > LINEAR.leastPenalty;
    if (loss < best.loss) best = { penalty, loss, points: fits.map(({ point }) => point) };
    if (!goesOn) return best;
  }
}

export function* tryLinear(
  kernel: Kernel,
  folded: FoldedRows,
  terms: ScaledTerms,
  prior: Float64Array,
  random: Random,
): Steps<TriedLinear> {
  const { rows, outputs } = folded;
  const affordable = Math.floor(LINEAR.trialProducts / ((terms.axes.length + 1) * outputs));
  const count = Math.min(rows.rows, LINEAR.mostTrialRows, Math.max(LINEAR.leastTrialRows, affordable));
  const whole = { ...folded, terms, prior };
  const sample = random.shuffle(sequence(rows.rows), count).slice(0, count).sort();
  const { penalty, points } = yield* seekPenalty({ ...whole, ...pickFolded(folded, sample) });
  const byFold: Float32Array[] = [];
  for (const point of points) {
    byFold.push(kernel.boosting.sumTerms(modelAt(point, whole), rows));
    yield;
  }
  return {
    outOfBag: outOfFold(folded, byFold),
    *finish() {
      const start = points[0].map((_, at) => sum(points.map((point) => point[at])) / FOLDS);
      const job = { fold: NO_FOLD, penalty, start, iterations: LINEAR.finalIterations };
      const [{ point }] = yield* inParallel(linearTask, whole, [job], 0);
      return modelAt(point, whole);
    },
  };
}
