import { UNSEEN_CATEGORY } from "../../../data/columns";
import { withFills } from "../../../data/fills";
import { codeTablesOf } from "../../../kernel/contract/codes";
import type { Axes, Samples } from "../../../kernel/contract/prediction";
import { pointsOf } from "../../../kernel/contract/samples";

/** Squared distances between points this far out still fit a float32. */
const FARTHEST = 1e15;

/** Where selection measures distances: every row is a point, with medians for its missing cells. */
export interface Space extends Omit<Axes, "gamma"> {
  readonly fills: Float32Array;
}

export function pointsIn(space: Space, samples: Samples): Samples {
  const { rows, lower } = withFills(samples, space.fills);
  const values = new Float32Array(rows * space.features.length);
  const tables = codeTablesOf(space);
  for (let axis = 0, cell = 0; axis < tables.length; axis++) {
    const codes = tables[axis];
    for (let from = space.features[axis] * rows, end = from + rows; from < end; from++) {
      const value = lower[from];
      // A category that came after the space was fixed has no code of its own.
      if (codes.length > 0) values[cell++] = codes[value < codes.length ? value : UNSEEN_CATEGORY];
      else values[cell++] = Math.max(-FARTHEST, Math.min(FARTHEST, value));
    }
  }
  return pointsOf(values, rows);
}
