// The knots of a scale are quantiles, and so values of single rows. A saved scale must not give those away.

import { log } from "../core/math";

/** A value that this many rows share tells nothing of any one. */
const COMMON_ROWS = 5;
/** A knot is rounded to a power of ten that is at most this share of the mean gap to its `NEIGHBOURS` on each side. */
const GAP_SHARE = 1 / 8;
const NEIGHBOURS = 2;
const LARGEST_EXPONENT = 300;
const TOLERANCE = 1e-9;

const powersOfTen: number[] = [];

function powerOfTen(exponent: number): number {
  powersOfTen[exponent] ??= Number(`1e${exponent}`);
  return powersOfTen[exponent];
}

/** Dividing by a whole power gives the float that the short decimal stands for. */
function timesPowerOfTen(value: number, exponent: number): number {
  return exponent < 0 ? value / powerOfTen(-exponent) : value * powerOfTen(exponent);
}

function exponentOf(size: number): number {
  return Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, Math.floor(log(size) / Math.LN10)));
}

function firstFrom(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A round number near the knot that is no row's value. The ends move outwards. */
function blurredKnot(knots: ArrayLike<number>, at: number, sorted: ArrayLike<number>): number {
  const last = knots.length - 1;
  const [from, to] = [Math.max(0, at - NEIGHBOURS), Math.min(last, at + NEIGHBOURS)];
  const size = last > 0 ? (knots[to] / 2 - knots[from] / 2) / ((to - from) / 2) : Math.abs(knots[0]);
  if (!(size > 0 && size < Infinity)) return knots[at];
  const exponent = exponentOf(GAP_SHARE * size);
  let isFiner = false;
  for (let near = from; near <= to && !isFiner; near++) {
    const units = timesPowerOfTen(knots[near], -exponent);
    isFiner = Math.abs(units - Math.round(units)) > TOLERANCE;
  }
  // Such values, like ages, are as coarse already.
  if (!isFiner) return knots[at];
  const exact = timesPowerOfTen(knots[at], -exponent);
  const units = at === 0 ? Math.floor(exact) : at === last ? Math.ceil(exact) : Math.round(exact);
  const round = timesPowerOfTen(units, exponent);
  const isTaken = sorted[firstFrom(sorted, round)] === round;
  const free = isTaken ? timesPowerOfTen(units + (at === 0 ? -1 : 1), exponent) : round;
  // Whole knots are taken to mean a column of whole numbers.
  const isMisleading = at > 0 && at < last && exponent >= 0 && !Number.isInteger(knots[at]);
  return Number.isFinite(free) ? free + (isMisleading ? 0.5 : 0) : knots[at];
}

/** A round number between a common value and its neighbour, so that the two stay apart. */
function beside(common: number, knot: number): number {
  const step = timesPowerOfTen(Math.sign(knot - common), exponentOf(Math.abs(knot - common)));
  return common + step;
}

/**
 * Rounds the ascending `knots`, except those that are common among the `sorted` values. `places` are those of the knots
 * that are left, since two may round to one. `narrow` gives the precision at which they must ascend.
 */
export function blurKnots(
  knots: ArrayLike<number>,
  sorted: ArrayLike<number>,
  narrow = (value: number) => value,
): { knots: number[]; places: number[] } {
  const last = knots.length - 1;
  const isCommon = (at: number) =>
    at >= 0 && at <= last && sorted[firstFrom(sorted, knots[at]) + COMMON_ROWS - 1] === knots[at];
  const result = { knots: [] as number[], places: [] as number[] };
  for (let at = 0, [afterCommon, isFixed] = [false, isCommon(0)]; at <= last; at++) {
    const beforeCommon = isCommon(at + 1);
    let knot = isFixed ? knots[at] : blurredKnot(knots, at, sorted);
    if (afterCommon && knot <= knots[at - 1]) knot = beside(knots[at - 1], knots[at]);
    if (beforeCommon && knot >= knots[at + 1]) knot = beside(knots[at + 1], knots[at]);
    knot = narrow(knot) + 0;
    const isPassed = () => knot / 2 <= result.knots[result.knots.length - 1] / 2;
    while ((isFixed || at === last) && isPassed())
      for (const list of [result.knots, result.places]) list.pop();
    if (!isPassed()) {
      result.knots.push(knot);
      result.places.push(at);
    }
    [afterCommon, isFixed] = [isFixed, beforeCommon];
  }
  return result.knots.length > 1 || last === 0
    ? result
    : { knots: Array.from(knots), places: Array.from(knots, (_, at) => at) };
}
