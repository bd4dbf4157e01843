// The features of a column of dates or of arrays.

import { MAX_COLUMNS, MAX_TRAINING_CELLS } from "../core/limits";
import { calendarValue } from "./calendar";
import { plainCell } from "./cells";
import type { ColumnCells } from "./collect";
import type { Column } from "./columns";
import { MS_PER_DAY } from "./iso-date";
import { readItems } from "./read-cells";
import { extremesOf } from "./scaling";
import { ABSENT, cellError, type Table } from "./table";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];

/** Until a cycle has come round, a place in it says no more than the order of the dates does. */
const CYCLE_DAYS = { weekday: 7, hour: 1, month: 365 };

/** The items of an array are read this many at a time, so that no full copy of the column is made. */
const STAGED_ITEMS = 2 ** 22;

/** The calendar's features that can matter for these dates. With `willContinue`, days and weeks will yet come round. */
export function calendarFeatures(
  { numbers, mayBeAbsent }: ColumnCells,
  source: number,
  willContinue = false,
): Column[] {
  const [earliest, latest] = extremesOf(numbers);
  const parts = (["weekday", "hour", "month"] as const).filter((part) => {
    if (willContinue && part === "weekday") return true;
    const first = calendarValue(part, earliest);
    const hasComeRound =
      latest - earliest >= CYCLE_DAYS[part] * MS_PER_DAY || (willContinue && part === "hour");
    return hasComeRound && numbers.some((time) => calendarValue(part, time) !== first);
  });
  return parts.map((part) =>
    part === "hour"
      ? { kind: "number", knots: [0, 24], levels: [0, 1], mayBeAbsent, part, source }
      : { kind: "category", categories: part === "weekday" ? WEEKDAYS : MONTHS, mayBeAbsent, part, source },
  );
}

/** One feature for each item of the column's arrays, as `describe` makes it from the item's values. */
export function itemFeatures(
  table: Table,
  column: number,
  firstRow: number,
  describe: (numbers: Float64Array, mayBeAbsent: boolean) => Column,
): Column[] {
  const { rows } = table;
  const { length } = plainCell(table.cell(firstRow, column)) as ArrayLike<unknown>;
  const most = Math.min(MAX_COLUMNS, Math.floor(MAX_TRAINING_CELLS / rows));
  if (length === 0 || length > most)
    throw cellError(table, firstRow, column, `an array of 1 to ${most} numbers`);
  const atOnce = Math.min(length, Math.max(length >> 3, Math.ceil(STAGED_ITEMS / rows)));
  const [items, staged] = [new Float64Array(length), new Float64Array(atOnce * rows)];
  const features: Column[] = [];
  let mayBeAbsent = false;
  for (let first = 0; first < length; first += atOnce) {
    const counts = new Int32Array(Math.min(atOnce, length - first));
    for (let row = 0; row < rows; row++) {
      mayBeAbsent ||= table.cell(row, column) === ABSENT;
      readItems({ column, mayBeAbsent: true }, table, row, items);
      for (let at = 0; at < counts.length; at++)
        if (!Number.isNaN(items[first + at])) staged[at * rows + counts[at]++] = items[first + at];
    }
    for (const [at, count] of counts.entries()) {
      const part = first + at;
      const feature = describe(staged.subarray(at * rows, at * rows + count), mayBeAbsent);
      features.push(part === 0 ? { ...feature, part } : { ...feature, part, source: column });
    }
  }
  return features;
}
