// Trains a learner on the points, and asks it about every cell of the plot.

import { RandomHyperboxes } from "hyperboxes";
import { timed } from "../../../bench/support/stopwatch";
import type { Learner } from "./learners";
import type { Point } from "./shapes";

const FINE_SIDE = 420;
const COARSE_SIDE = 160;

export interface Regions {
  readonly side: number;
  /** Row by row from the top. */
  readonly labels: readonly number[];
}

export type Study = Awaited<ReturnType<typeof study>>;

function cellCentres(side: number) {
  const data = new Float32Array(2 * side * side);
  for (let cell = 0; cell < side * side; cell++) {
    data[2 * cell] = ((cell % side) + 0.5) / side;
    data[2 * cell + 1] = 1 - (Math.floor(cell / side) + 0.5) / side;
  }
  return { data, rows: side * side, columns: 2 };
}

export async function study(points: readonly Point[], { Kind }: Learner, theta: number) {
  const X = points.map(({ x, y }) => [x, y]);
  const y = points.map(({ label }) => label);
  // Unscaled, θ is a share of the plot's side wherever the points lie.
  const model = new Kind({ theta, scale: false });
  const isEnsemble = model instanceof RandomHyperboxes;
  await model.fitAsync(X, y, isEnsemble ? {} : { workers: 0 });
  const side = isEnsemble || model.backend === "js" ? COARSE_SIDE : FINE_SIDE;
  const { result, ms } = await timed(() => model.predictAsync(cellCentres(side)));
  return {
    model,
    members: isEnsemble ? model.members.length : 1,
    regions: { side, labels: result as number[] } satisfies Regions,
    accuracy: model.score(X, y),
    predictMs: ms,
  };
}
