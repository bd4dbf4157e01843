// The learners that use Simpson's membership. They take labelled, complete points.

import type { Boxes } from "../../kernel/contract/prediction";
import { contractor, EFMNN, FMNN, moveBounds } from "./contraction";
import { type BoxList, type LearnerInput, NONE, runRule } from "./learner-input";

/** RFMNN leaves this much on each side of the point at which it splits a box. */
const SPLIT_GAP = 0.001;
/** While the screen does not pay, it is tried on one sample in about this many. */
const SCREEN_PAUSE = 32;

interface Growth {
  /** How many of the class's nearest boxes are tried. */
  readonly k: number;
  /** False only if `accepts` would refuse every box of the class. */
  mayGrow?(sample: number, label: number): boolean;
  accepts(hull: Float32Array, label: number): boolean;
  afterGrowing?(box: number, sample: number): void;
  afterAdding?(sample: number, label: number): void;
}

function learnBy(input: LearnerInput, growthFor: (list: BoxList) => Growth): Boxes {
  return runRule(input, (list) => {
    const { editor } = list;
    const growth = growthFor(list);
    const hull = list.newRange();
    const hullOf = (box: number, point: Float32Array) => {
      editor.read(box, hull);
      for (let pair = 0; pair < hull.length; pair += 2) {
        hull[pair] = Math.min(hull[pair], point[pair]);
        hull[pair + 1] = Math.max(hull[pair + 1], point[pair]);
      }
      return hull;
    };
    list.forEachSample((sample, label, weight) => {
      const container = editor.firstContaining(sample, label);
      if (container !== NONE) return list.credit(container, label, weight);
      const point = list.rangeOf(sample);
      const nearest =
        growth.mayGrow?.(sample, label) === false ? [] : editor.nearestBySum(sample, label, growth.k);
      const box = nearest.find((near) => growth.accepts(hullOf(near, point), label));
      if (box === undefined) {
        list.add(sample, label, weight);
        return growth.afterAdding?.(sample, label);
      }
      editor.grow(box, sample);
      list.credit(box, label, weight);
      growth.afterGrowing?.(box, sample);
    });
  });
}

function fitsOnEveryAxis(hull: Float32Array, theta: number): boolean {
  for (let pair = 0; pair < hull.length; pair += 2)
    if (Math.fround(hull[pair + 1] - hull[pair]) > Math.fround(theta)) return false;
  return true;
}

/**
 * Asks whether any box fits θ on every axis. That is quicker than ranking the boxes, and among many axes the
 * answer is mostly no. It pauses while the answer is mostly yes.
 */
function screenByFit({ editor }: BoxList, theta: number): Growth["mayGrow"] {
  let credit = 0;
  return (sample, label) => {
    if (credit < 0) {
      credit++;
      return true;
    }
    const fits = editor.nearestGrowable(sample, label, theta, false) !== NONE;
    credit = fits ? credit - SCREEN_PAUSE : Math.min(SCREEN_PAUSE ** 2, credit + SCREEN_PAUSE);
    return fits;
  };
}

function fitsOnAverage(hull: Float32Array, theta: number): boolean {
  let total = 0;
  for (let pair = 0; pair < hull.length; pair += 2) total += hull[pair + 1] - hull[pair];
  return total <= (hull.length / 2) * Math.fround(theta);
}

/** FMNN (Simpson, 1992). */
export function learnFmnn(input: LearnerInput, theta: number): Boxes {
  return learnBy(input, (list) => ({
    k: 1,
    accepts: (hull) => fitsOnAverage(hull, theta),
    afterGrowing: contractor(list, FMNN),
  }));
}

/** EFMNN (Mohammed and Lim, 2015) for k = 1, and their KNEFMNN (2017) for more. */
export function learnEfmnn(input: LearnerInput, theta: number, k: number): Boxes {
  return learnBy(input, (list) => ({
    k,
    mayGrow: screenByFit(list, theta),
    accepts: (hull) => fitsOnEveryAxis(hull, theta),
    afterGrowing: contractor(list, EFMNN),
  }));
}

/** Splits a rival around a point inside it, on the axis where the point is nearest to a face. */
function splitAround(list: BoxList, rival: number, point: Float32Array): void {
  const below = list.editor.read(rival, list.newRange());
  let chosen = NONE;
  let leastDepth = Infinity;
  for (let pair = 0; pair < below.length; pair += 2) {
    const depth = Math.min(point[pair] - below[pair], below[pair + 1] - point[pair]);
    if (depth > 0 && depth < leastDepth) [chosen, leastDepth] = [pair, depth];
  }
  if (chosen === NONE) return;
  const above = below.slice();
  moveBounds(below, chosen, below[chosen], point[chosen] - SPLIT_GAP);
  moveBounds(above, chosen, point[chosen] + SPLIT_GAP, above[chosen + 1]);
  list.write(rival, below);
  list.counts[rival] = Math.ceil(list.counts[rival] / 2);
  list.add(list.editor.stage(above), list.labels[rival], list.counts[rival]);
}

/** RFMNN (Al-Sayaydeh and others, 2020). */
export function learnRfmnn(input: LearnerInput, theta: number): Boxes {
  return learnBy(input, (list) => ({
    k: 1,
    mayGrow: screenByFit(list, theta),
    accepts: (hull, label) =>
      fitsOnEveryAxis(hull, theta) && list.editor.rivalsMeeting(list.editor.stage(hull), label).length === 0,
    afterAdding(sample, label) {
      for (const rival of list.editor.rivalsMeeting(sample, label))
        splitAround(list, rival, list.rangeOf(sample));
    },
  }));
}
