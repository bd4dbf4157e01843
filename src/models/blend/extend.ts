// Making room in a blend for the classes and categories of a later batch.

import { sum } from "../../core/arrays";
import { withNewClassesAndCategories } from "../../estimator/extend-boxes";
import { changedRecord, type Renumbering } from "../../fitted/fit-record";
import type { Fitted } from "../../fitted/scorer";
import type { LinearModel } from "../../kernel/contract/boosting";
import { renumberBoxes } from "../boosted/fitted/boxes";
import { outputCountOf, renumberOutputs, toClassLogits } from "../boosted/fitted/outputs";
import { withNewColumns } from "../weighted/rescale";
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
  const { numbers, classCount } = renumbering;
  const width = parts.sketch.length / numbers.length;
  const sketch = new Float32Array(classCount * width);
  for (const [label, number] of numbers.entries())
    sketch.set(parts.sketch.subarray(label * width, (label + 1) * width), number * width);
  return {
    ...parts,
    layers: parts.layers.map(({ grid, boosted, linear }) => ({
      grid,
      boosted: boosted && renumberBoxes(boosted, renumbering),
      linear: linear && renumberLinear(linear, renumbering),
    })),
    biases: renumberOutputs(
      parts.biases,
      renumbering,
      sum(toClassLogits(parts.biases, numbers.length)) / numbers.length,
    ),
    shifts: renumberOutputs(parts.shifts, renumbering),
    sketch,
    kept: parts.kept && { ...parts.kept, labels: parts.kept.labels.map((label) => numbers[label]) },
    record: changedRecord(parts.record, renumbering),
  };
}

/** No column gets a new scale, since the grids of the layers depend on the present ones. */
export function extendBlend(fitted: Fitted<Blend>, renumbering: Renumbering): Fitted<Blend> {
  const { parts, classCount } = fitted.scorer;
  const nearest =
    parts.nearest &&
    withNewColumns(withNewClassesAndCategories({ ...fitted, scorer: parts.nearest }, renumbering)).scorer;
  const widened = renumbering.classCount > classCount ? withNewClasses(parts, renumbering) : parts;
  return { ...fitted, scorer: blendOf({ ...widened, nearest }, fitted.encoder.columns.length) };
}
