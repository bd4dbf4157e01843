// Parting two boxes that overlap, on the one axis where that takes the least.
// On an axis, the box that has just grown is [a, b] and its rival is [c, d].

import type { BoxList } from "./learner-input";

/** Left between contracted boxes. */
const GAP = 1e-5;

type Sides = readonly [a: number, b: number, c: number, d: number];
/** The new sides, or null if the pair matches no case. `x` is the sample that was just learnt. */
type Cases = (a: number, b: number, c: number, d: number, x: number) => Sides | null;

export interface Contraction {
  readonly cases: Cases;
  /** If set, the pair overlaps only if every axis matches a case. Otherwise it overlaps if it meets. */
  readonly needsEveryAxis: boolean;
}

const meetHalfway = (a: number, b: number, c: number, d: number): Sides => [
  a,
  (b + c) / 2,
  (b + c) / 2 + GAP,
  d,
];
const meetHalfwayBelow = (a: number, b: number, c: number, d: number): Sides => [
  (a + d) / 2,
  b,
  c,
  (a + d) / 2 - GAP,
];
const cutOwn = (a: number, b: number, c: number, d: number, fromBelow: boolean): Sides =>
  fromBelow ? [d + GAP, b, c, d] : [a, c - GAP, c, d];
const cutRival = (a: number, b: number, c: number, d: number, fromAbove: boolean): Sides =>
  fromAbove ? [a, b, c, a - GAP] : [a, b, b + GAP, d];

/** Gabrys and Bargiela (2000), with two more cases for boxes that only touch. */
export const GFMM: Contraction = {
  needsEveryAxis: false,
  cases(a, b, c, d) {
    if (a <= c && c < b && b <= d) return meetHalfway(a, b, c, d);
    if (c <= a && a < d && d <= b) return [(a + d) / 2 + GAP, b, c, (a + d) / 2];
    if (a < c && d < b) return cutOwn(a, b, c, d, d - a <= b - c);
    if (c < a && b < d) return cutRival(a, b, c, d, d - a <= b - c);
    if (b === c) return c < d ? [a, b, c + GAP, d] : [a, b - GAP, c, d];
    if (d === a) return a < b ? [a + GAP, b, c, d] : [a, b, c, d - GAP];
    return null;
  },
};

/** Simpson (1992). */
export const FMNN: Contraction = {
  needsEveryAxis: true,
  cases(a, b, c, d) {
    if (a <= c && c < b && b <= d) return meetHalfway(a, b, c, d);
    if (c < a && a < d && d < b) return meetHalfwayBelow(a, b, c, d);
    if (a <= c && d < b) return cutOwn(a, b, c, d, d - a < b - c);
    if (c < a && b <= d) return cutRival(a, b, c, d, d - a < b - c);
    return null;
  },
};

/** The nine cases of Mohammed and Lim (2015). */
export const EFMNN: Contraction = {
  needsEveryAxis: true,
  cases(a, b, c, d, x) {
    if (a < c && c < b && b < d) return meetHalfway(a, b, c, d);
    if (c < a && a < d && d < b) return meetHalfwayBelow(a, b, c, d);
    if (a === c && c < b && b < d) return cutRival(a, b, c, d, false);
    if (a < c && c < b && b === d) return cutOwn(a, b, c, d, false);
    if (a === c && c < d && d < b) return cutOwn(a, b, c, d, true);
    if (c < a && a < d && d === b) return cutRival(a, b, c, d, true);
    if ((a < c || (a === c && c === d)) && d < b) return cutOwn(a, b, c, d, d - a < b - c);
    if (c < a && (b < d || (a === b && b === d))) return cutRival(a, b, c, d, d - a < b - c);
    if (a === c && c < b && b === d) return (x === b ? meetHalfway : meetHalfwayBelow)(a, b, c, d);
    return null;
  },
};

/** Changes the two ranges in place, and returns whether it did. */
export function contract(
  { cases, needsEveryAxis }: Contraction,
  own: Float32Array,
  rival: Float32Array,
  sample: Float32Array,
): boolean {
  const sidesAt = (pair: number) =>
    cases(own[pair], own[pair + 1], rival[pair], rival[pair + 1], sample[pair]);
  let chosen = -1;
  let leastDepth = Infinity;
  for (let pair = 0; pair < own.length; pair += 2) {
    // NaN on an unset axis, which is then passed over.
    const depth = Math.min(rival[pair + 1] - own[pair], own[pair + 1] - rival[pair]);
    if (depth < 0 || (needsEveryAxis && !sidesAt(pair))) return false;
    const isOnePoint = own[pair] === rival[pair + 1] && own[pair + 1] === rival[pair];
    if (depth < leastDepth && !isOnePoint) [chosen, leastDepth] = [pair, depth];
  }
  const sides = chosen < 0 ? null : sidesAt(chosen);
  if (!sides) return false;
  moveBounds(own, chosen, sides[0], sides[1]);
  moveBounds(rival, chosen, sides[2], sides[3]);
  return true;
}

/** A bound that moves never passes the opposite one. */
export function moveBounds(range: Float32Array, pair: number, lower: number, upper: number): void {
  range[pair] = Math.min(lower, range[pair + 1]);
  range[pair + 1] = Math.max(upper, range[pair]);
}

/** Returns the function that parts a box, just grown by a sample, from each of its rivals in turn. */
export function contractor(list: BoxList, contraction: Contraction): (box: number, sample: number) => void {
  const { editor } = list;
  const [own, other] = [list.newRange(), list.newRange()];
  return (box, sample) => {
    // Boxes only shrink from here on, so no rival can join the list.
    for (const rival of editor.rivalsMeeting(editor.stage(editor.read(box, own)), list.labels[box])) {
      if (rival === box || !contract(contraction, own, editor.read(rival, other), list.rangeOf(sample)))
        continue;
      list.write(box, own);
      list.write(rival, other);
    }
  };
}
