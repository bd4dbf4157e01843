// A list of boxes as the file holds it. Most boxes are points, so W is stored only for the others.

import * as v from "valibot";
import { sum } from "../arrays";
import { type Column, FIRST_CATEGORY } from "../data/columns";
import type { Boxes } from "../kernel/contract";
import { MAX_COORDINATE, MAX_GAMMA, MIN_GAMMA } from "../limits";
import { corrupt } from "./container";

const integers = v.union([v.instance(Uint8Array), v.instance(Uint16Array), v.instance(Int32Array)]);
const floats = v.instance(Float32Array);

export const storedBoxes = v.object({
  features: integers,
  gamma: floats,
  codes: floats,
  labels: integers,
  counts: integers,
  /** One bit for each box, set if it is wider than a point. */
  isWide: v.instance(Uint8Array),
  lower: floats,
  upper: floats,
});

type StoredBoxes = v.InferOutput<typeof storedBoxes>;

function narrowed(values: Int32Array): Uint8Array | Uint16Array | Int32Array {
  const largest = values.reduce((a, b) => Math.max(a, b), 0);
  if (largest < 2 ** 8) return new Uint8Array(values);
  return largest < 2 ** 16 ? new Uint16Array(values) : values;
}

export function storeBoxes({ features, gamma, codes, labels, counts, lower, upper }: Boxes): object {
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
    codes,
    labels: narrowed(labels),
    counts: narrowed(counts),
    isWide,
    lower,
    upper: wideUpper.subarray(0, filled),
  };
}

function allWithin(values: ArrayLike<number>, least: number, most: number): boolean {
  for (let index = 0; index < values.length; index++)
    if (!(values[index] >= least && values[index] <= most)) return false;
  return true;
}

function areRanges(lower: Float32Array, upper: Float32Array): boolean {
  const limit = Math.fround(MAX_COORDINATE);
  for (let cell = 0; cell < lower.length; cell++) {
    const isRange = -limit <= lower[cell] && lower[cell] <= upper[cell] && upper[cell] <= limit;
    if (!isRange && !(Number.isNaN(lower[cell]) && Number.isNaN(upper[cell]))) return false;
  }
  return true;
}

/** The kernels trust their input, so everything that they index by is checked here. */
export function restoreBoxes(stored: StoredBoxes, columns: readonly Column[], classCount: number): Boxes {
  const { features, gamma, codes, labels, counts, isWide, lower } = stored;
  const axes = features.length;
  const require = (holds: boolean, what: string) => {
    if (!holds) throw corrupt(`a list of boxes has invalid ${what}`);
  };
  require(axes > 0 && allWithin(features, 0, columns.length - 1), "features");
  require(gamma.length === axes && allWithin(gamma, Math.fround(MIN_GAMMA), MAX_GAMMA), "sensitivities");
  require(allWithin(labels, 0, classCount - 1), "classes");
  require(counts.length === labels.length &&
    allWithin(counts, 1, Infinity) &&
    sum(counts) < 2 ** 31, "counts");
  require(lower.length === labels.length * axes && isWide.length === Math.ceil(labels.length / 8), "sizes");
  const codeCounts = Int32Array.from(features, (feature) => {
    const column = columns[feature];
    return column.kind === "category" ? FIRST_CATEGORY + column.categories.length : 0;
  });
  require(codes.length === sum(codeCounts) && areRanges(codes, codes), "category codes");

  const upper = lower.slice();
  let taken = 0;
  for (let box = 0; box < labels.length; box++) {
    if (((isWide[box >> 3] >> (box & 7)) & 1) === 0) continue;
    for (let axis = 0; axis < axes; axis++) upper[box * axes + axis] = stored.upper[taken++];
  }
  require(taken === stored.upper.length && areRanges(lower, upper), "bounds");
  return {
    features: new Int32Array(features),
    gamma,
    codeCounts,
    codes,
    labels: new Int32Array(labels),
    counts: new Int32Array(counts),
    lower,
    upper,
  };
}
