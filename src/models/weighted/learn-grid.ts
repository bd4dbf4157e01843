import { blurKnots } from "../../data/blur";
import type { TrainingSet } from "../../data/training-set";
import { GRID_STEPS } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import { checkGamma, type Gamma } from "../../learning/axes";
import type { ValidationRows } from "../../learning/out-of-bag";
import { type ByteGrid, DISCRETE_STRETCH, stepOf } from "./fitted/grid";
import { residualsOf, testBins } from "./relevance";
import { INFORMATIVE_Z } from "./settings";

/** The step of a missing cell that says something of the class: apart from all the values. */
const OWN_STEP = 0;
const NARROWEST_RANGE = 1e-30;

/** The least and greatest number in the table, rounded outwards. */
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
  const ends = [least, greatest - least > NARROWEST_RANGE ? greatest : least + Math.max(1, Math.abs(least))];
  const [from, to] = blurKnots(ends, []).knots;
  return [from, to];
}

function medianStep(values: Float32Array, stretch: number, offset: number): number {
  const sizes = new Int32Array(GRID_STEPS);
  for (let at = 0; at < values.length; at++) sizes[stepOf(stretch * (values[at] - offset))]++;
  let step = 0;
  for (let below = sizes[0]; below <= values.length >> 1; below += sizes[step]) step++;
  return step;
}

/**
 * Unscaled numbers all go through one linear map, which keeps their relative units. `gamma` stretches
 * the columns against each other. A missing cell takes the median, unless being missing is informative.
 */
export function learnGrid(
  set: TrainingSet,
  validation: ValidationRows,
  gamma: Gamma,
  isScaled: boolean,
): ByteGrid {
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
  let residuals: Float64Array | undefined;
  const fills = Uint8Array.from(stretches, (stretch, index) => {
    if (stretch === 0) return 0;
    const values = pickSamples(samples, validation.rows, Int32Array.of(index)).lower;
    const present = values.includes(Number.NaN) ? values.filter((value) => !Number.isNaN(value)) : values;
    if (present.length < values.length) {
      const isMissing = Int32Array.from(values, (value) => Number(Number.isNaN(value)));
      const isFlag = present.every((value) => value === present[0]);
      residuals ??= residualsOf(validation, null);
      if (isFlag || testBins(isMissing, 2, residuals).z > INFORMATIVE_Z) return OWN_STEP;
    }
    return medianStep(present, stretch, offsets[index]);
  });
  return { offsets, stretches, fills };
}
