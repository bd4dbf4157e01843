// Bounds as a model file holds them. Most boxes are points, so W is there only for the others.

import { type Boxes, GRID_STEPS } from "./prediction";

export interface PackedBounds<Values = Uint8Array> {
  readonly lower: Values;
  /** One bit for each box, set if it is wider than a point. */
  readonly isWide: Uint8Array;
  readonly upper: Values;
}

/** By identity, so that a copy with other bounds has none. */
const packedSteps = /* @__PURE__ */ new WeakMap<Boxes, PackedBounds>();

/** Bytes are steps of the grid. */
export function asFloats(values: Float32Array | Uint8Array): Float32Array {
  if (values.BYTES_PER_ELEMENT > 1) return values as Float32Array;
  const floats = new Float32Array(values.length);
  for (let index = 0; index < floats.length; index++) floats[index] = values[index] / GRID_STEPS;
  return floats;
}

/** The W of every box. */
export function unpackUpper(
  { lower, isWide, upper }: PackedBounds<Float32Array>,
  axes: number,
): Float32Array {
  const all = lower.slice();
  for (let box = 0, taken = 0; taken < upper.length; box++) {
    if (((isWide[box >> 3] >> (box & 7)) & 1) === 0) continue;
    for (let axis = 0; axis < axes; axis++) all[box * axes + axis] = upper[taken++];
  }
  return all;
}

/** Prediction in WebAssembly reads the bytes, so the floats are made only once something else asks for them. */
export function withPackedSteps(rest: Omit<Boxes, "lower" | "upper">, steps: PackedBounds): Boxes {
  let lower: Float32Array | undefined;
  let upper: Float32Array | undefined;
  const boxes: Boxes = {
    ...rest,
    get lower() {
      lower ??= asFloats(steps.lower);
      return lower;
    },
    get upper() {
      upper ??= unpackUpper(
        { ...steps, lower: boxes.lower, upper: asFloats(steps.upper) },
        rest.features.length,
      );
      return upper;
    },
  };
  packedSteps.set(boxes, steps);
  return boxes;
}

export function packedStepsOf(boxes: Boxes): PackedBounds | undefined {
  return packedSteps.get(boxes);
}

/** The length of V, or of W. */
export function cellCountOf({ labels, features }: Boxes): number {
  return labels.length * features.length;
}
