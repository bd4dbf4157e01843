import { firstAbove } from "../core/arrays";
import { optionError, plural, RowError, show } from "../core/errors";
import { checkOptions, integerIn, type Validators } from "../core/options";
import { numberOf, plainCell, timeOf } from "../data/cells";
import type { ColumnValues } from "../data/inputs";
import { cellsOfColumn } from "../data/views";
import { type Fold, MAX_FOLDS, USUAL_FOLDS } from "./folds";
import { columnValidator } from "./row-facts";

/** The options of `timeFolds`. */
export interface TimeFoldOptions {
  /** The number of folds. Default 5. */
  readonly folds?: number;
  /** How many rows just before each test period are not trained on, as when labels arrive late. Default 0. */
  readonly gap?: number;
  /** Each row's time, as a number, a date or ISO text, if the rows are not in order or several share a time. Rows of one time are never parted. */
  readonly times?: ColumnValues;
}

const wholeNumber = integerIn(0, 2 ** 31 - 1);

const timeValidators: Validators<TimeFoldOptions> = {
  folds: integerIn(1, MAX_FOLDS),
  gap: wholeNumber,
  times: columnValidator,
};

function readTimes(given: ColumnValues, rowCount: number): Float64Array {
  const times = cellsOfColumn(given, "times") ?? [];
  if (times.length !== rowCount)
    throw optionError(
      `timeFolds: option times has ${times.length} items; expected ${rowCount}, one for each row`,
    );
  return Float64Array.from(times, (time, row) => {
    // The dates of a library, such as Luxon's, give their milliseconds.
    const cell = plainCell(time?.valueOf());
    const value = [numberOf(cell), timeOf(cell)].find(Number.isFinite);
    if (value !== undefined) return value;
    throw new RowError(
      row,
      (number) => `times row ${number(row)} is ${show(time)}; expected a number or a date`,
    );
  });
}

/**
 * Folds that never train on the future. The rows, oldest first, are cut into `folds` + 1 periods.
 * Each fold tests on one period and trains on all before it, so the first period is never tested.
 */
export function timeFolds(rowCount: number, options: TimeFoldOptions = {}): Fold[] {
  if (!wholeNumber.test(rowCount))
    throw optionError(`timeFolds: rowCount is ${show(rowCount)}; expected the number of rows`);
  const { folds = USUAL_FOLDS, gap = 0, times } = checkOptions("timeFolds", options, timeValidators);
  const order = Array.from({ length: rowCount }, (_, row) => row);
  const timeAt = readTimes(times ?? order, rowCount);
  order.sort((a, b) => timeAt[a] - timeAt[b]);
  const sorted = timeAt.slice().sort();
  // The places in `order` at which a new time begins, and its end.
  const edges = Float64Array.from([...order.keys(), rowCount]).filter((at) => sorted[at] !== sorted[at - 1]);
  const edgeUpTo = (place: number) => firstAbove(edges, place) - 1;
  if (edges.length < folds + 2) {
    const found = plural(Math.max(0, edges.length - 1), times ? "distinct time" : "row");
    throw optionError(`Option folds is ${folds}, with ${found}; expected one more than there are folds`);
  }
  const periodRows = Math.floor(rowCount / (folds + 1));
  const cuts = [edges.length - 1];
  for (let later = 1; later <= folds; later++) {
    const wanted = Math.min(cuts[0] - 1, edgeUpTo(rowCount - later * periodRows));
    cuts.unshift(Math.max(folds + 1 - later, wanted));
  }
  return cuts.slice(0, -1).map((cut, fold) => {
    const train = order.slice(0, edges[Math.max(0, edgeUpTo(edges[cut] - gap))]);
    if (train.length === 0)
      throw optionError(
        `Option gap is ${gap}, which leaves the first fold no row to train on; expected less`,
      );
    return { train, test: order.slice(edges[cut], edges[cuts[fold + 1]]) };
  });
}
