import { blurKnots } from "../../data/blur";
import type { StepScale } from "../../kernel/contract/step-grid";
import { GRID } from "./settings";

/** Enough present values to take ranks from, ascending. The golden ratio scatters them, whatever period the rows have. */
export function sortedSampleOf(values: Float32Array): Float32Array {
  const sample = new Float32Array(Math.min(values.length, GRID.sampleRows));
  let count = 0;
  for (let at = 0, share = 0; at < sample.length; at++, share += 0.6180339887498949) {
    const row = sample.length < values.length ? Math.floor((share - Math.floor(share)) * values.length) : at;
    if (!Number.isNaN(values[row])) sample[count++] = values[row];
  }
  return sample.subarray(0, count).sort();
}

/** Each distinct value, and its place from 0 to 1. */
function placesOf(sorted: Float32Array): { values: number[]; places: number[] } {
  const values: number[] = [];
  const ranks: number[] = [];
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (last + 1 < sorted.length && sorted[last + 1] === sorted[first]) last++;
    values.push(sorted[first]);
    ranks.push((first + last) / 2);
  }
  const last = values.length - 1;
  const shareOf = (list: number[], at: number) => (list[at] - list[0]) / (list[last] - list[0]);
  const valueShare = 1 - GRID.rowRankShare - GRID.valueRankShare;
  const placeOf = (_: number, at: number) =>
    valueShare * shareOf(values, at) +
    GRID.rowRankShare * shareOf(ranks, at) +
    (GRID.valueRankShare * at) / last;
  return { values, places: last > 0 ? values.map(placeOf) : [0.5] };
}

/**
 * The rank among rows leaves a gap on each side of a common value. The rank among distinct values keeps the
 * rare values of a mostly-zero column apart. Both ends of a gap are knots.
 */
export function learnStepScale(sorted: Float32Array): StepScale {
  const { values, places } = placesOf(sorted.length > 0 ? sorted : Float32Array.of(0));
  const kept = [0];
  for (let at = 1; at < places.length; at++) {
    const next = at + 1 < places.length ? places[at + 1] : Infinity;
    if (next - places[kept[kept.length - 1]] > 1 / GRID.knots) kept.push(at);
  }
  const blurred = blurKnots(
    kept.map((at) => values[at]),
    sorted,
    Math.fround,
  );
  return {
    knots: Float32Array.from(blurred.knots),
    steps: Uint8Array.from(blurred.places, (at) =>
      Math.round(GRID.firstStep + (GRID.lastStep - GRID.firstStep) * places[kept[at]]),
    ),
  };
}
