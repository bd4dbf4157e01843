// The inputs of the linear term: a slope for each ordered axis, and an indicator for each large category.

import type { Terms } from "../../kernel/contract/boosting";
import { GRID_STEPS } from "../../kernel/contract/prediction";
import { featuresByAxis, MISSING_STEP } from "../../kernel/contract/step-grid";
import type { LearntGrid } from "../boosted/learn-step-grid";
import { LINEAR } from "./settings";

/** The penalty is on the weights of (term − mean) / deviation. */
export interface ScaledTerms extends Terms {
  readonly means: Float64Array;
  readonly deviations: Float64Array;
}

interface Term {
  readonly axis: number;
  readonly form: readonly [level: number, value: number, mask: number];
  readonly mean: number;
  readonly deviation: number;
}

function countSteps(steps: Uint8Array): Int32Array {
  const counts = new Int32Array(GRID_STEPS);
  for (let row = 0; row < steps.length; row++) counts[steps[row]]++;
  return counts;
}

function indicatorOf(axis: number, step: number, share: number): Term {
  return { axis, form: [step, 1, 0], mean: share, deviation: LINEAR.indicatorDeviation };
}

/** A missing cell counts as the mean, and has an indicator of its own. */
function orderedTerms(axis: number, counts: Int32Array, rows: number): Term[] {
  let [total, squares] = [0, 0];
  for (let step = MISSING_STEP + 1; step < GRID_STEPS; step++) {
    total += counts[step] * step;
    squares += counts[step] * step * step;
  }
  const present = rows - counts[MISSING_STEP];
  const mean = total / present;
  const deviation = Math.sqrt(squares / present - mean * mean);
  const slope: Term[] =
    deviation > 0 ? [{ axis, form: [MISSING_STEP, Math.round(mean), 255], mean, deviation }] : [];
  return present < rows ? [...slope, indicatorOf(axis, MISSING_STEP, 1 - present / rows)] : slope;
}

export function termsOf({ grid, rows: { rows, stride, steps }, isPlain }: LearntGrid): ScaledTerms {
  const features = featuresByAxis(grid);
  const terms = features.flatMap((feature, axis) => {
    const counts = countSteps(steps.subarray(axis * stride, axis * stride + rows));
    if (!isPlain[axis]) return orderedTerms(axis, counts, rows);
    if (features[axis - 1] === feature) return [];
    return [...counts].flatMap((count, step) => (count > 0 ? indicatorOf(axis, step, count / rows) : []));
  });
  return {
    axes: Int32Array.from(terms, ({ axis }) => axis),
    forms: Uint8Array.from(terms.flatMap(({ form }) => form)),
    means: Float64Array.from(terms, ({ mean }) => mean),
    deviations: Float64Array.from(terms, ({ deviation }) => deviation),
  };
}
