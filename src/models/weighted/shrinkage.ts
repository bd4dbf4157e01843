import { largestInRows, sum } from "../../core/arrays";
import { exp } from "../../core/math";
import type { Forecasts } from "../../core/probability-scores";
import { LEAST_SHRINKAGE, SPARE_CONFIDENCE } from "./settings";

const BISECTIONS = 10;

/** The weighted mean of the rows' highest probabilities, with the logits times `factor`. */
function confidenceOf(logits: Float64Array, factor: number, { classCount, weights }: Forecasts): number {
  const best = largestInRows(logits, classCount);
  let total = 0;
  for (let row = 0, start = 0; row < best.length; row++, start += classCount) {
    let odds = 0;
    for (let cell = start; cell < start + classCount; cell++)
      odds += exp(factor * (logits[cell] - logits[start + best[row]]));
    total += weights[row] / odds;
  }
  return total / sum(weights);
}

/** The largest factor on `logits`, up to 1, at which they are hardly more confident than `forecasts` are accurate. */
export function shrinkageOf(logits: Float64Array, forecasts: Forecasts): number {
  const { probabilities, classCount, labels, weights } = forecasts;
  const predicted = largestInRows(probabilities, classCount);
  const hits = sum(
    Float64Array.from(weights, (weight, row) => weight * Number(predicted[row] === labels[row])),
  );
  const limit = hits / sum(weights) + SPARE_CONFIDENCE;
  if (!(confidenceOf(logits, 1, forecasts) > limit)) return 1;
  let [low, high] = [LEAST_SHRINKAGE, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (confidenceOf(logits, middle, forecasts) > limit) high = middle;
    else low = middle;
  }
  return low;
}
