// A list of boxes as the file holds it. Most boxes are points, so W is stored only for the others.

import * as v from "valibot";
import { sum } from "../core/arrays";
import { MAX_COORDINATE, MAX_ESTIMATORS, MAX_GAMMA, MIN_GAMMA } from "../core/limits";
import { type Column, FIRST_CATEGORY } from "../data/columns";
import { type Boxes, GRID_STEPS, TIE_RULES } from "../kernel/contract/prediction";
import type { Steps } from "../workers/steps";
import { allFinite, allWithin, arrayOf, bytes, demand, floats, indices, isOnGrid, narrowed } from "./checks";

/** Bytes are steps of the grid. */
const coordinates = v.union([floats, v.pipe(bytes, v.transform(fromSteps))]);

const storedBoxes = v.object({
  features: indices,
  gamma: floats,
  isSummed: v.boolean(),
  tieRule: v.picklist(TIE_RULES),
  codes: coordinates,
  labels: indices,
  counts: indices,
  /** One bit for each box, set if it is wider than a point. */
  isWide: bytes,
  lower: coordinates,
  upper: coordinates,
});

export const storedMembers = arrayOf(storedBoxes, 1, MAX_ESTIMATORS);

type StoredBoxes = v.InferOutput<typeof storedBoxes>;

function fromSteps(steps: Uint8Array<ArrayBuffer>): Float32Array {
  const values = new Float32Array(steps.length);
  for (let index = 0; index < steps.length; index++) values[index] = steps[index] / GRID_STEPS;
  return values;
}

function asStepsIfExact(values: Float32Array): Float32Array | Uint8Array {
  if (!isOnGrid(values)) return values;
  const steps = new Uint8Array(values.length);
  for (let index = 0; index < steps.length; index++) steps[index] = values[index] * GRID_STEPS;
  return steps;
}

function writeBoxes(boxes: Boxes): object {
  const { features, gamma, isSimpson, tieRule, codes, labels, counts, lower, upper } = boxes;
  const axes = features.length;
  const isWide = new Uint8Array(Math.ceil(labels.length / 8));
  const wideUpper = new Float32Array(upper.length);
  let filled = 0;
  for (let box = 0; box < labels.length; box++) {
    let cell = box * axes;
    while (cell < (box + 1) * axes && !(upper[cell] > lower[cell])) cell++;
    if (cell === (box + 1) * axes) continue;
    isWide[box >> 3] |= 1 << (box & 7);
    for (cell = box * axes; cell < (box + 1) * axes; cell++) wideUpper[filled++] = upper[cell];
  }
  return {
    features: narrowed(features),
    gamma,
    isSummed: isSimpson,
    tieRule,
    codes: asStepsIfExact(codes),
    labels: narrowed(labels),
    counts: narrowed(counts),
    isWide,
    lower: asStepsIfExact(lower),
    upper: asStepsIfExact(wideUpper.subarray(0, filled)),
  };
}

export function* writeMembers(members: readonly Boxes[]): Steps<object[]> {
  const stored: object[] = [];
  for (const boxes of members) {
    stored.push(writeBoxes(boxes));
    yield;
  }
  return stored;
}

function areRanges(lower: Float32Array, upper: Float32Array): boolean {
  const limit = Math.fround(MAX_COORDINATE);
  for (let cell = 0; cell < lower.length; cell++) {
    const isRange = -limit <= lower[cell] && lower[cell] <= upper[cell] && upper[cell] <= limit;
    if (!isRange && !(Number.isNaN(lower[cell]) && Number.isNaN(upper[cell]))) return false;
  }
  return true;
}

export function codeCountsOf(features: ArrayLike<number>, columns: readonly Column[]): Int32Array {
  demand(features.length > 0 && allWithin(features, 0, columns.length - 1), "features");
  return Int32Array.from(features, (feature) => {
    const column = columns[feature];
    demand(column.kind !== "number" || column.knots.length > 0, "scales");
    return column.kind === "category" ? FIRST_CATEGORY + column.categories.length : 0;
  });
}

/** The kernels trust their input, so everything that they index by is checked here. */
export function readBoxes(stored: StoredBoxes, columns: readonly Column[], classCount: number): Boxes {
  const { features, gamma, isSummed: isSimpson, tieRule, codes, labels, counts, isWide, lower } = stored;
  const axes = features.length;
  const codeCounts = codeCountsOf(features, columns);
  demand(gamma.length === axes && allWithin(gamma, Math.fround(MIN_GAMMA), MAX_GAMMA), "sensitivities");
  demand(allWithin(labels, 0, classCount - 1), "classes");
  demand(
    counts.length === labels.length && allWithin(counts, 1, Infinity) && sum(counts) < 2 ** 31,
    "counts",
  );
  demand(lower.length === labels.length * axes && isWide.length === Math.ceil(labels.length / 8), "sizes");
  demand(codes.length === sum(codeCounts) && areRanges(codes, codes), "category codes");

  const upper = lower.slice();
  let taken = 0;
  for (let box = 0; box < labels.length; box++) {
    if (((isWide[box >> 3] >> (box & 7)) & 1) === 0) continue;
    for (let axis = 0; axis < axes; axis++) upper[box * axes + axis] = stored.upper[taken++];
  }
  demand(taken === stored.upper.length && areRanges(lower, upper), "bounds");
  demand(!isSimpson || (allFinite(lower) && allFinite(codes)), "bounds");
  return {
    features: new Int32Array(features),
    gamma,
    isSimpson,
    tieRule,
    codeCounts,
    codes,
    labels: new Int32Array(labels),
    counts: new Int32Array(counts),
    lower,
    upper,
  };
}

/** Simpson's membership needs complete rows, so members that use it must come with medians. */
export function checkFills(fills: Float32Array | null, members: readonly Boxes[], columnCount: number): void {
  demand(
    fills ? fills.length === columnCount && allFinite(fills) : members.every(({ isSimpson }) => !isSimpson),
    "medians",
  );
}
