import * as v from "valibot";
import { GRID_STEPS } from "../kernel/contract/prediction";
import { corrupt } from "./container";

export function arrayOf<Item extends v.GenericSchema>(item: Item, least: number, most = Infinity) {
  return v.pipe(v.array(item), v.minLength(least), v.maxLength(most));
}

export function between(least: number, most: number) {
  return v.pipe(v.number(), v.minValue(least), v.maxValue(most));
}

/** `path` is where the value lies in the document. */
export function parse<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  path: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  throw corrupt(
    `${[path, v.getDotPath(issues[0])].filter(Boolean).join(".") || "its document"}: ${issues[0].message}`,
  );
}

/** Copies these fields, in this order. A file's names are fixed, so renaming one in the code must not compile. */
export function fields<Source, Name extends keyof Source>(
  source: Source,
  ...names: Name[]
): Pick<Source, Name> {
  return Object.fromEntries(names.map((name) => [name, source[name]])) as Pick<Source, Name>;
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
export const label = v.union([v.string(), finite, v.boolean(), v.bigint()]);
export const cell = v.nullable(v.union([label, v.array(v.nullable(label))]));
export const share = between(0, 1);
export const whole = v.pipe(v.number(), v.safeInteger());
export const floats = v.instance(Float32Array);
export const ints = v.instance(Int32Array);
export const bytes = v.instance(Uint8Array);

/** Whole numbers from 0 up, which are stored in the narrowest type that holds them. */
export const indices = v.pipe(
  v.union([bytes, v.instance(Uint16Array), ints]),
  v.transform((list): Int32Array => new Int32Array(list)),
);

export function narrowed(list: Int32Array): Uint8Array | Uint16Array | Int32Array {
  if (allWithin(list, 0, 0xff)) return new Uint8Array(list);
  return allWithin(list, 0, 0xffff) ? new Uint16Array(list) : list;
}
