import type { Bounds } from "../contract/prediction";

/**
 * max_j γ_j · gap_j for the sample that starts at `ranges[start]`: GFMM membership is 1 − min(1, that). It gives up
 * and returns Infinity as soon as the distance passes `limit`. An unset axis is NaN and fails every test.
 */
export function distanceTo(
  { lower, upper }: Bounds,
  box: number,
  gamma: Float32Array,
  ranges: Float32Array,
  start: number,
  limit: number,
): number {
  const axes = gamma.length;
  let distance = 0;
  for (let axis = 0, cell = box * axes, pair = start; axis < axes; axis++, cell++, pair += 2) {
    const below = Math.fround(gamma[axis] * Math.fround(lower[cell] - ranges[pair]));
    const above = Math.fround(gamma[axis] * Math.fround(ranges[pair + 1] - upper[cell]));
    // One branch for both sides: which side the sample lies on is a coin toss.
    if (+(below > limit) | +(above > limit)) return Infinity;
  }
  for (let axis = 0, cell = box * axes, pair = start; axis < axes; axis++, cell++, pair += 2) {
    const gap = Math.fround(Math.max(lower[cell] - ranges[pair], ranges[pair + 1] - upper[cell]));
    if (gamma[axis] * gap > distance) distance = Math.fround(gamma[axis] * gap);
  }
  return distance;
}

/** Simpson's Σ_j min(1, γ_j · min(1, gap_j)), or some partial sum above `limit`. */
export function summedDistanceTo(
  { lower, upper }: Bounds,
  box: number,
  gamma: Float32Array,
  ranges: Float32Array,
  start: number,
  limit: number,
): number {
  const axes = gamma.length;
  let total = 0;
  for (
    let axis = 0, cell = box * axes, pair = start;
    axis < axes && total <= limit;
    axis++, cell++, pair += 2
  ) {
    const gap = Math.min(1, gapOutside(lower[cell], upper[cell], ranges[pair]));
    total = Math.fround(total + Math.min(1, Math.fround(gamma[axis] * gap)));
  }
  return total;
}

/** At most one side is positive. This takes it without a branch, which would be a coin toss. */
export function gapOutside(lower: number, upper: number, value: number): number {
  const below = lower - value;
  const above = value - upper;
  return Math.fround((below + Math.abs(below) + (above + Math.abs(above))) / 2);
}
