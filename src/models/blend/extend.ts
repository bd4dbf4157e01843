// Making room in a blend for the classes and categories of a later batch.

import { sum } from "../../core/arrays";
import type { Column } from "../../data/columns";
import { withNewClassesAndCategories } from "../../estimator/extend-boxes";
import { changedRecord, type Renumbering } from "../../fitted/fit-record";
import type { LinearModel } from "../../kernel/contract/boosting";
import { renumberBoxes } from "../boosted/fitted/boxes";
import { outputCountOf, renumberOutputs, toClassLogits } from "../boosted/fitted/outputs";
import { type Blend, type BlendParts, blendOf } from "./fitted/blend";

function renumberLinear(linear: LinearModel, renumbering: Renumbering): LinearModel {
  const width = linear.axes.length + 1;
  const outputs = outputCountOf(renumbering.classCount);
  const weights = new Float32Array(outputs * width);
  for (let term = 0; term < width; term++) {
    const own = Array.from({ length: linear.outputs }, (_, output) => linear.weights[output * width + term]);
    for (const [output, weight] of renumberOutputs(own, renumbering).entries())
      weights[output * width + term] = weight;
  }
  return { ...linear, outputs, weights };
}

/** A new class starts with the mean bias, and no part says anything of it. */
function withNewClasses(parts: BlendParts, renumbering: Renumbering): BlendParts {
  const { numbers } = renumbering;
  return {
    ...parts,
    layers: parts.layers.map(({ boosted, linear, ...rest }) => ({
      ...rest,
      boosted: boosted && renumberBoxes(boosted, renumbering),
      linear: linear && renumberLinear(linear, renumbering),
    })),
    biases: renumberOutputs(
      parts.biases,
      renumbering,
      sum(toClassLogits(parts.biases, numbers.length)) / numbers.length,
    ),
    shifts: renumberOutputs(parts.shifts, renumbering),
    record: changedRecord(parts.record, renumbering),
  };
}

/** It is to be mixed with a newer blend, whose sketch will be kept, so its own is left unset. */
export function extendBlend(
  { parts, classCount }: Blend,
  renumbering: Renumbering,
  columns: readonly Column[],
): Blend {
  const nearest = parts.nearest && withNewClassesAndCategories(parts.nearest, renumbering, columns);
  const widened = renumbering.classCount > classCount ? withNewClasses(parts, renumbering) : parts;
  const sketch = new Float32Array(renumbering.classCount * columns.length).fill(Number.NaN);
  return blendOf({ ...widened, nearest, sketch }, columns.length);
}
