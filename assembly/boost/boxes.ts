// Sums the values of the boosted boxes that each row lies in. See `BoostedBoxes` in src/kernel/contract/boosting.ts.

import { reserveZeros, wordAddress } from "../core/workspace";
import { Rounds } from "./layout";
import { indexForLanes, MOST_LANE_AXES, sumByLanes } from "./round-lanes";
import { indexForMasks, sumByMasks } from "./row-masks";

/** One pass over the masks costs about as much as this many rows on up to 16 axes, taken one by one. */
const ROWS_WORTH_MASKS = 32;

export function indexRounds(rounds: Rounds): void {
  indexForMasks(rounds);
  if (rounds.axisCount <= MOST_LANE_AXES) indexForLanes(rounds);
}

/** The sums, row by row and output by output. */
export function sumBoxValues(rounds: Rounds, steps: usize, rows: i32, stride: i32): usize {
  const sums = reserveZeros(rows * rounds.outputs + 8);
  if (rounds.axisCount > MOST_LANE_AXES || rows * (1 + (rounds.axisCount >> 5)) >= ROWS_WORTH_MASKS) {
    sumByMasks(rounds, steps, rows, stride, sums);
    return sums;
  }
  for (let row = 0; row < rows; row++)
    sumByLanes(rounds, steps + row, stride, wordAddress(sums, row * rounds.outputs));
  return sums;
}
