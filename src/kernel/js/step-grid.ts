import { emptyStepRows, type StepRows } from "../contract/boosting";
import type { Samples } from "../contract/prediction";
import {
  axisCountOf,
  axisTotalOf,
  type Feature,
  placeOfCategory,
  placeOfPair,
  type StepGrid,
  stepAt,
} from "../contract/step-grid";

/** Writes the feature's axes from `axis` on. */
function writeSteps(
  feature: Feature,
  { rows, lower }: Samples,
  { stride, steps }: StepRows,
  axis: number,
): void {
  const from = feature.column * rows;
  const to = axis * stride;
  if (feature.kind === "number") {
    for (let row = 0; row < rows; row++) {
      const value = lower[from + row];
      steps[to + row] = Number.isNaN(value) ? feature.missingStep : stepAt(feature, value);
    }
    return;
  }
  const { tables } = feature;
  const otherFrom = feature.kind === "pair" ? feature.other * rows : 0;
  for (let row = 0; row < rows; row++) {
    const category = lower[from + row] | 0;
    const place =
      feature.kind === "pair"
        ? placeOfPair(feature, category, lower[otherFrom + row] | 0)
        : placeOfCategory(feature, category);
    for (let table = 0; table < tables.length; table++)
      steps[to + table * stride + row] = tables[table][place];
  }
}

export function toSteps(grid: StepGrid, samples: Samples): StepRows {
  const stepRows = emptyStepRows(samples.rows, axisTotalOf(grid));
  for (let at = 0, axis = 0; at < grid.length; axis += axisCountOf(grid[at++]))
    writeSteps(grid[at], samples, stepRows, axis);
  return stepRows;
}
