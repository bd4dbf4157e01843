import * as v from "valibot";
import { GRID_STEPS } from "../kernel/contract/prediction";
import { corrupt } from "./container";

export function arrayOf<Item extends v.GenericSchema>(item: Item, least: number, most = Infinity) {
  return v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
}

export function between(least: number, most: number) {
  return v.pipe(v.number(), v.minValue(least), v.maxValue(most));
}

export function demand(holds: boolean, part: string): asserts holds {
  if (!holds) throw corrupt(`invalid ${part}`);
}

export function allWithin(values: ArrayLike<number>, least: number, most: number): boolean {
  for (let index = 0; index < values.length; index++)
    if (!(values[index] >= least && values[index] <= most)) return false;
  return true;
}

export function isOnGrid(coordinates: Float32Array): boolean {
  for (let index = 0; index < coordinates.length; index++) {
    const step = coordinates[index] * GRID_STEPS;
    if ((step & (GRID_STEPS - 1)) !== step) return false;
  }
  return true;
}

export function wholeIn(least: number, most: number) {
  return v.pipe(between(least, most), v.integer());
}

export function allFinite(values: ArrayLike<number>): boolean {
  return allWithin(values, -Number.MAX_VALUE, Number.MAX_VALUE);
}

export const finite = v.pipe(v.number(), v.finite());
export const label = v.union([v.string(), finite, v.boolean()]);
