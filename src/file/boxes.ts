// A list of boxes as the file holds it.

import * as v from "valibot";
import { sum } from "../core/arrays";
import { MAX_COORDINATE, MAX_ESTIMATORS, MAX_GAMMA, MIN_GAMMA } from "../core/limits";
import { type Column, FIRST_CATEGORY } from "../data/columns";
import {
  asFloats,
  type PackedBounds,
  packedStepsOf,
  unpackUpper,
  withPackedSteps,
} from "../kernel/contract/packed-bounds";
import { type Boxes, GRID_STEPS, TIE_RULES } from "../kernel/contract/prediction";
import type { Steps } from "../workers/steps";
import { allFinite, allWithin, arrayOf, bytes, demand, floats, indices, isOnGrid, narrowed } from "./checks";

/** Bytes are steps of the grid. */
const coordinates = v.union([bytes, floats]);

const storedBoxes = v.object({
  features: indices,
  gamma: floats,
  isSummed: v.boolean(),
  tieRule: v.picklist(TIE_RULES),
  codes: coordinates,
  labels: indices,
  counts: indices,
  isWide: bytes,
  lower: coordinates,
  upper: coordinates,
});

export const storedMembers = arrayOf(storedBoxes, 1, MAX_ESTIMATORS);

type StoredBoxes = v.InferOutput<typeof storedBoxes>;

function asStepsIfExact(values: Float32Array): Float32Array | Uint8Array {
  if (!isOnGrid(values)) return values;
  const steps = new Uint8Array(values.length);
  for (let index = 0; index < steps.length; index++) steps[index] = values[index] * GRID_STEPS;
  return steps;
}

function packBounds({ features, labels, lower, upper }: Boxes): PackedBounds<Float32Array | Uint8Array> {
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
  return { isWide, lower: asStepsIfExact(lower), upper: asStepsIfExact(wideUpper.subarray(0, filled)) };
}

function writeBoxes(boxes: Boxes): object {
  const { features, gamma, isSimpson, tieRule, codes, labels, counts } = boxes;
  const { isWide, lower, upper } = packedStepsOf(boxes) ?? packBounds(boxes);
  return {
    features: narrowed(features),
    gamma,
    isSummed: isSimpson,
    tieRule,
    codes: asStepsIfExact(codes),
    labels: narrowed(labels),
    counts: narrowed(counts),
    isWide,
    lower,
    upper,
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

/** Whether there is a W for just the wide boxes. With `areSteps`, also whether none is below its V. */
function areWideRanges({ lower, isWide, upper }: StoredBoxes, axes: number, areSteps: boolean): boolean {
  let taken = 0;
  for (let byte = 0; byte < isWide.length; byte++) {
    for (let bits = isWide[byte]; bits !== 0; bits &= bits - 1) {
      const start = (8 * byte + 31 - Math.clz32(bits & -bits)) * axes;
      if (start >= lower.length) return false;
      for (let axis = 0; areSteps && axis < axes; axis++)
        if (upper[taken + axis] < lower[start + axis]) return false;
      taken += axes;
    }
  }
  return taken === upper.length;
}

function checkLabelsAndCounts(labels: Int32Array, counts: Int32Array, classCount: number): void {
  let total = 0;
  demand(counts.length === labels.length, "counts");
  for (let box = 0; box < labels.length; box++) {
    demand(labels[box] >= 0 && labels[box] < classCount, "classes");
    demand(counts[box] > 0, "counts");
    total += counts[box];
  }
  demand(total < 2 ** 31, "counts");
}

/** The kernels trust their input, so everything that they index by is checked here. */
export function readBoxes(stored: StoredBoxes, columns: readonly Column[], classCount: number): Boxes {
  const { features, gamma, isSummed: isSimpson, tieRule, labels, counts, isWide } = stored;
  const axes = features.length;
  const codes = asFloats(stored.codes);
  const codeCounts = codeCountsOf(features, columns);
  demand(gamma.length === axes && allWithin(gamma, Math.fround(MIN_GAMMA), MAX_GAMMA), "sensitivities");
  checkLabelsAndCounts(labels, counts, classCount);
  demand(
    stored.lower.length === labels.length * axes && isWide.length === Math.ceil(labels.length / 8),
    "sizes",
  );
  demand(codes.length === sum(codeCounts) && areRanges(codes, codes), "category codes");
  demand(!isSimpson || allFinite(codes), "category codes");

  const rest = { features, gamma, isSimpson, tieRule, codeCounts, codes, labels, counts };
  const steps = v.is(bytes, stored.lower) &&
    v.is(bytes, stored.upper) && { isWide, lower: stored.lower, upper: stored.upper };
  demand(areWideRanges(stored, axes, Boolean(steps)), "bounds");
  if (steps) return withPackedSteps(rest, steps);
  const lower = asFloats(stored.lower);
  const upper = unpackUpper({ lower, isWide, upper: asFloats(stored.upper) }, axes);
  demand(areRanges(lower, upper) && (!isSimpson || allFinite(lower)), "bounds");
  return { ...rest, lower, upper };
}

/** Simpson's membership needs complete rows, so members that use it must come with medians. */
export function checkFills(fills: Float32Array | null, members: readonly Boxes[], columnCount: number): void {
  demand(
    fills ? fills.length === columnCount && allFinite(fills) : members.every(({ isSimpson }) => !isSimpson),
    "medians",
  );
}
