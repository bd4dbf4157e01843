import type { TrainingSet } from "../data/training-set";
import { pickSamples } from "../kernel/samples";
import { checkGamma, type Gamma } from "../learners/axes";
import { DISCRETE_STRETCH, type Grid, stepOf } from "../model/grid";
import type { Jury } from "./jury";
import { residualsOf, testBins } from "./relevance";

/** The step of a missing cell that says something of the class: apart from all the values. */
const OWN_STEP = 0;
const NARROWEST_RANGE = 1e-30;
const INFORMATIVE_Z = 2.5;

/** The least and greatest number in the table. */
function commonRange({ columns, samples }: TrainingSet): [number, number] {
  let [least, greatest] = [Infinity, -Infinity];
  for (const [index, column] of columns.entries()) {
    if (column.kind !== "number") continue;
    for (const value of samples.lower.subarray(index * samples.rows, (index + 1) * samples.rows)) {
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
  }
  if (least > greatest) return [0, 1];
  return [least, greatest - least > NARROWEST_RANGE ? greatest : least + Math.max(1, Math.abs(least))];
}

/**
 * Unscaled numbers all go through one linear map, which keeps their relative units. `gamma` stretches
 * the columns against each other. A missing cell takes the median, unless being missing is informative.
 */
export function learnGrid(set: TrainingSet, jury: Jury, gamma: Gamma, isScaled: boolean): Grid {
  const { columns, samples } = set;
  checkGamma(gamma, columns.length);
  const [least, greatest] = isScaled ? [0, 1] : commonRange(set);
  const largestGamma = typeof gamma === "number" ? gamma : gamma.reduce((a, b) => Math.max(a, b));
  const offsets = new Float32Array(columns.length).fill(least);
  const stretches = Float32Array.from(columns, (column, index) => {
    const share = typeof gamma === "number" ? 1 : Math.max(1e-6, gamma[index] / largestGamma);
    return column.kind === "number"
      ? (share * (column.knots.length <= 2 && isScaled ? DISCRETE_STRETCH : 1)) / (greatest - least)
      : 0;
  });
  const residuals = residualsOf(jury, null);
  const fills = Uint8Array.from(stretches, (stretch, index) => {
    if (stretch === 0) return 0;
    const values = pickSamples(samples, jury.rows, Int32Array.of(index)).lower;
    // NaN sorts last.
    const sorted = values.slice().sort();
    const present = sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1);
    if (present.length < values.length) {
      const isMissing = Int32Array.from(values, (value) => Number(Number.isNaN(value)));
      if (present[0] === present.at(-1) || testBins(isMissing, 2, residuals).z > INFORMATIVE_Z)
        return OWN_STEP;
    }
    return stepOf(stretch * (present[present.length >> 1] - offsets[index]));
  });
  return { offsets, stretches, fills };
}
