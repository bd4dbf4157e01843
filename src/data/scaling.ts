import { blurKnots } from "./blur";
import { coordinateOf, type Scale } from "./scale";

/** Learns a scale from the values that a column has. */
export type Scaler = (values: Float64Array) => Scale;

/** A range is searched for outliers only if it reaches this many standard deviations from the mean. */
const SUSPECT_DEVIATIONS = 4;
/** An outlier lies this many times the width of the central 90 % beyond it. */
const OUTLIER_WIDTHS = 10;

const QUANTILE_SAMPLE = 2048;

/** A copy of enough values to take quantiles from. The golden ratio scatters them, whatever period the rows may have. */
function sampleOf(values: Float64Array): Float64Array {
  if (values.length <= QUANTILE_SAMPLE) return values.slice();
  const sample = new Float64Array(QUANTILE_SAMPLE);
  for (let at = 0, share = 0; at < sample.length; at++, share += 0.6180339887498949) {
    sample[at] = values[Math.floor((share - Math.floor(share)) * values.length)];
  }
  return sample;
}

export function extremesOf(values: Float64Array): [number, number] {
  let [least, greatest] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    if (values[index] < least) least = values[index];
    if (values[index] > greatest) greatest = values[index];
  }
  return [least, greatest];
}

/** The least and the greatest value that is not a far outlier, which would squeeze the rest together. */
function rangeOf(values: Float64Array): [number, number] {
  const [least, greatest] = extremesOf(values);
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    sum += value - values[0];
    squares += (value - values[0]) * (value - values[0]);
  }
  const mean = values[0] + sum / values.length;
  const deviation = Math.sqrt((squares - (sum * sum) / values.length) / values.length);
  if (Math.max(greatest - mean, mean - least) / deviation <= SUSPECT_DEVIATIONS && deviation < Infinity) {
    return [least, greatest];
  }
  const sorted = sampleOf(values).sort();
  const tail = Math.floor(sorted.length / 20);
  const [low, high] = [sorted[tail], sorted[sorted.length - 1 - tail]];
  const reach = high > low ? OUTLIER_WIDTHS * (high - low) : Infinity;
  if (least >= low - reach && greatest <= high + reach) return [least, greatest];
  return extremesOf(values.filter((value) => value >= low - reach && value <= high + reach));
}

/** Shared, since a table may have a million columns. */
const UNIT = [0, 1];

export const unscaled: Scaler = () => ({ knots: UNIT, levels: UNIT });

export const minMax: Scaler = (values) => {
  const [least, greatest] = rangeOf(values);
  // With one value there is no unit to measure in, so every value maps to 0.
  if (greatest / 2 - least / 2 === 0) return { knots: [least], levels: [0] };
  return { knots: [least, greatest], levels: UNIT };
};

/** Plain min-max scaling, as in the papers: unlike `minMax`, it lets outliers set the range. */
export const fullRange: Scaler = (values) => minMax(Float64Array.from(extremesOf(values)));

/** For a column that had only `value` until now: a scale that takes in `values`, on which it stays at 0. */
export function spreadAround(value: number, values: Float64Array): Scale {
  const scale = minMax(Float64Array.of(value, ...(values.length > 0 ? minMax(values).knots : [])));
  const shift = coordinateOf(scale, value);
  return { knots: scale.knots, levels: scale.levels.map((level) => level - shift) };
}

const RANK_SHARE = 0.35;
const QUANTILES = 32;
/** A value that this share of the rows have is kept apart from its neighbours, however near they are. */
const COMMON_SHARE = 1 / 8;

/** The value that occurs most in a sorted list, and its share of it. */
function modeOf(sorted: Float64Array): [value: number, share: number] {
  let [mode, most] = [sorted[0], 0];
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (sorted[end] === sorted[first]) end++;
    if (end - first > most) [mode, most] = [sorted[first], end - first];
  }
  return [mode, most / sorted.length];
}

/**
 * A sorted sample to take ranks from, and the nearest values on each side of a common one. A value that most rows have,
 * such as 0, counts as half of them, or the ranks would leave no room for the rest.
 */
function rankSampleOf(values: Float64Array): { sorted: Float64Array; neighbours: number[] } {
  const sorted = sampleOf(values).sort();
  const [mode, share] = modeOf(sorted);
  if (share < COMMON_SHARE) return { sorted, neighbours: [] };
  let [below, above] = [-Infinity, Infinity];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (value < mode && value > below) below = value;
    if (value > mode && value < above) above = value;
  }
  const neighbours = [below, above].filter(Number.isFinite);
  const others = share > 0.5 ? sampleOf(values.filter((value) => value !== mode)) : null;
  const kept = others ? [...others, ...new Array<number>(others.length).fill(mode)] : sorted;
  const missed = neighbours.filter((value) => !kept.includes(value));
  return { sorted: Float64Array.from([...kept, ...missed]).sort(), neighbours: [mode, ...neighbours] };
}

/**
 * A blend of min-max scaling and rank. Rank spreads out the crowded part of a skewed column;
 * min-max keeps real gaps open. No knot is a value that only a few rows have.
 */
function blendOfBody(values: Float64Array): Scale {
  const plain = minMax(values);
  if (plain.knots.length === 1) return { ...plain, knots: blurKnots(plain.knots, values).knots };
  const [least, greatest] = plain.knots;
  const { sorted, neighbours } = rankSampleOf(values);
  for (let at = 0; at < sorted.length; at++) sorted[at] = Math.max(least, Math.min(greatest, sorted[at]));
  [sorted[0], sorted[sorted.length - 1]] = [least, greatest];
  const knots: number[] = [];
  const ranks: number[] = [];
  for (let first = 0, last = 0, quantile = 0; first < sorted.length; first = ++last) {
    while (sorted[last + 1] / 2 === sorted[first] / 2) last++;
    if (last * QUANTILES < quantile * (sorted.length - 1) && !neighbours.includes(sorted[first])) continue;
    quantile = Math.floor((last * QUANTILES) / (sorted.length - 1)) + 1;
    knots.push(sorted[first]);
    ranks.push((first + last) / 2);
  }
  const rankRange = ranks[ranks.length - 1] - ranks[0];
  const levels = knots.map((knot, at) => {
    const linear = (knot / 2 - least / 2) / (greatest / 2 - least / 2);
    return (1 - RANK_SHARE) * linear + (RANK_SHARE * (ranks[at] - ranks[0])) / rankRange;
  });
  const blurred = blurKnots(knots, sorted);
  return { knots: blurred.knots, levels: blurred.places.map((at) => levels[at]) };
}

/** Each step of a tail lies this many times as far out as the last, and takes this share of the axis. */
const TAIL_FACTOR = 4;
const TAIL_STEP = 0.03;
const MOST_TAIL_STEPS = 8;

/** Knots from `edge` outwards, to the first that passes `extreme`. `width` has the sign of that direction. */
function tailKnots(edge: number, width: number, extreme: number): number[] {
  const knots: number[] = [];
  for (
    let last = edge, reach = width;
    (extreme - last) * Math.sign(width) > 0 && knots.length < MOST_TAIL_STEPS;
    reach *= TAIL_FACTOR
  ) {
    if (!Number.isFinite(edge + reach) || (edge + reach) / 2 === last / 2) break;
    last = edge + reach;
    knots.push(last);
  }
  return knots;
}

/** The blend, with logarithmic room at the ends for far outliers, which may be classes of their own. */
export const rankBlend: Scaler = (values) => {
  const body = blendOfBody(values);
  if (body.knots.length === 1) return body;
  const [least, greatest] = [body.knots[0], body.knots[body.knots.length - 1]];
  const [lowest, highest] = extremesOf(values);
  const below = tailKnots(least, least - greatest, lowest).reverse();
  const above = tailKnots(greatest, greatest - least, highest);
  const span = 1 + TAIL_STEP * (below.length + above.length);
  const levels = [
    ...below.map((_, at) => TAIL_STEP * (at - below.length)),
    ...body.levels,
    ...above.map((_, at) => 1 + TAIL_STEP * (at + 1)),
  ];
  // Four decimals are finer than the grid, and keep the model file short.
  const rounded = (level: number) => Math.round((1e4 * (level + TAIL_STEP * below.length)) / span) / 1e4;
  return { knots: [...below, ...body.knots, ...above], levels: levels.map(rounded) };
};
