import type { Renumbering } from "../../../fitted/fit-record";
import type { BoostedBoxes } from "../../../kernel/contract/boosting";
import { featuresByAxis, type StepGrid } from "../../../kernel/contract/step-grid";
import { outputCountOf, renumberOutputs } from "./outputs";

/** A box's share of the training rows is 2 ** (−cover / COVER_STEPS). */
export const COVER_STEPS = 16;
/** So that the values of a row's boxes add up within 32 bits. */
export const MOST_ROUNDS = 2 ** 16;

export interface BoostedPart extends BoostedBoxes {
  readonly covers: Uint8Array;
}

/** A new class has the value 0 in every box. */
export function renumberBoxes(part: BoostedPart, renumbering: Renumbering): BoostedPart {
  const outputs = outputCountOf(renumbering.classCount);
  const values = new Int8Array(part.axes.length * outputs);
  for (let box = 0; box < part.axes.length; box++) {
    const own = part.values.subarray(box * part.outputs, (box + 1) * part.outputs);
    values.set(renumberOutputs(own, renumbering), box * outputs);
  }
  return { ...part, outputs, values };
}

export function withoutUncutFeatures(
  grid: StepGrid,
  part: BoostedPart,
): { grid: StepGrid; boosted: BoostedPart } {
  const features = featuresByAxis(grid);
  const cut = new Set(Array.from(part.axes, (axis) => features[axis]));
  let kept = 0;
  const newAxes = features.map((feature) => (cut.has(feature) ? kept++ : -1));
  return {
    grid: grid.filter((feature) => cut.has(feature)),
    boosted: { ...part, axes: part.axes.map((axis) => newAxes[axis]) },
  };
}
