import { pick } from "../../core/arrays";
import type { Boxes } from "./prediction";

/** The listed boxes, in the order given. */
export function selectBoxes(boxes: Boxes, kept: Int32Array): Boxes {
  const axes = boxes.features.length;
  const pickBounds = (bounds: Float32Array) =>
    new Float32Array(kept.length * axes).map(
      (_, cell) => bounds[kept[Math.floor(cell / axes)] * axes + (cell % axes)],
    );
  return {
    ...boxes,
    lower: pickBounds(boxes.lower),
    upper: pickBounds(boxes.upper),
    labels: pick(boxes.labels, kept),
    counts: pick(boxes.counts, kept),
  };
}
