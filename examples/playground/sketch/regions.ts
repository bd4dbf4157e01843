// Asks a model about every cell of the plot.

import { timed } from "../../../bench/support/stopwatch";
import type { DrawnModel } from "./layers";

const TIE = -1;
/** Probabilities as close as this differ only by rounding, which would pick a winner at random from cell to cell. */
const ROUNDING = 1e-6;

export interface Regions {
  readonly side: number;
  /** Row by row from the top, and below 0 where the leading classes tie. */
  readonly labels: Int8Array;
  /** The time of one cell's prediction. */
  readonly cellMs: number;
}

function cellCentres(side: number) {
  const data = new Float32Array(2 * side * side);
  for (let cell = 0; cell < side * side; cell++) {
    data[2 * cell] = ((cell % side) + 0.5) / side;
    data[2 * cell + 1] = 1 - (Math.floor(cell / side) + 0.5) / side;
  }
  return { data, rows: side * side, columns: 2 };
}

export async function regionsOf(model: DrawnModel, side: number): Promise<Regions> {
  const [cells, classes] = [cellCentres(side), model.classes.map(Number)];
  const shares = new Float64Array(cells.rows * classes.length);
  const { ms } = await timed(() => model.predictProbaInto(cells, shares));
  const labels = new Int8Array(cells.rows).map((_, cell) => {
    let [leader, best, second] = [TIE, -1, -1];
    for (let place = 0; place < classes.length; place++) {
      const share = shares[cell * classes.length + place];
      second = Math.max(second, Math.min(best, share));
      if (share > best) leader = classes[place];
      best = Math.max(best, share);
    }
    return best - second < ROUNDING ? TIE : leader;
  });
  return { side, labels, cellMs: ms / cells.rows };
}
