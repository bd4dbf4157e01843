import { FIRST_CATEGORY, UNSEEN_CATEGORY } from "../../../data/columns";
import { withFills } from "../../../data/fills";
import type { Axes, Samples } from "../../../kernel/contract/prediction";
import { pointsOf } from "../../../kernel/contract/samples";

/** Squared distances between points this far out still fit a float32. */
const FARTHEST = 1e15;

/** Where selection measures distances: every row is a point, with medians for its missing cells. */
export interface Space extends Omit<Axes, "gamma"> {
  readonly fills: Float32Array;
}

export function pointsIn({ features, codeCounts, codes, fills }: Space, samples: Samples): Samples {
  const { rows, lower } = withFills(samples, fills);
  const values = new Float32Array(rows * features.length);
  for (let axis = 0, cell = 0, firstCode = 0; axis < features.length; firstCode += codeCounts[axis++]) {
    const codeCount = codeCounts[axis];
    for (let from = features[axis] * rows, end = from + rows; from < end; from++) {
      const value = lower[from];
      // A category that came after the space was fixed has no code of its own.
      if (codeCount >= FIRST_CATEGORY)
        values[cell++] = codes[firstCode + (value < codeCount ? value : UNSEEN_CATEGORY)];
      else values[cell++] = Math.max(-FARTHEST, Math.min(FARTHEST, value));
    }
  }
  return pointsOf(values, rows);
}
