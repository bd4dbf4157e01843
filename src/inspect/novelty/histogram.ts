// The distances of unseen rows, counted in bins that widen with the distance. Saved files depend on the bins.

import { sum } from "../../core/arrays";
import { exp, log } from "../../core/math";

const BINS_AN_E_FOLD = 64;
const FIRST_FOLD = 0.05;
const MOST_BINS = 512;
/** Beyond the farthest row that was counted, the share of rows that lie farther still falls by this power of the distance. */
const TAIL_POWER = 4;

function placeOf(distance: number): number {
  return BINS_AN_E_FOLD * log(1 + distance / FIRST_FOLD);
}

/** It ends with its last bin that has a row. */
export function withDistances(histogram: Uint16Array, distances: ArrayLike<number>): Uint16Array {
  const counts = new Uint16Array(MOST_BINS);
  counts.set(histogram.subarray(0, MOST_BINS));
  for (let row = 0; row < distances.length; row++)
    counts[Math.min(MOST_BINS - 1, Math.floor(placeOf(distances[row])))]++;
  let end = MOST_BINS;
  while (end > 0 && counts[end - 1] === 0) end--;
  return counts.slice(0, end);
}

/** With at most this total. Each bin's remainder is carried on, so that a thin tail keeps its share. */
export function thinned(histogram: Uint16Array, total: number): Uint16Array {
  const factor = Math.min(1, total / sum(histogram));
  let carried = 0.5;
  return histogram.map((count) => {
    const kept = Math.floor(carried + factor * count);
    carried += factor * count - kept;
    return kept;
  });
}

/** Gives the share of unseen rows that lie nearer than a distance. */
export function shareNearerIn(histogram: Uint16Array): (distance: number) => number {
  const below = new Float64Array(histogram.length + 1);
  for (let bin = 0; bin < histogram.length; bin++) below[bin + 1] = below[bin] + histogram[bin];
  const total = below[histogram.length] + 1;
  return (distance) => {
    // It lags by a bin, so that rows at the very same distance never count as nearer.
    const place = Math.max(0, placeOf(distance) - 1);
    const bin = Math.floor(place);
    if (bin < histogram.length) return (below[bin] + (place - bin) * histogram[bin]) / total;
    return 1 - exp((TAIL_POWER * (histogram.length - place)) / BINS_AN_E_FOLD) / total;
  };
}
