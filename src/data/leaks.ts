// Finds the columns that alone give the label away. Such a column was often filled in after the outcome was known.

import { type Column, FIRST_CATEGORY } from "./columns";
import type { TrainingSet } from "./training-set";

/** With fewer rows outside the largest class, a column may part the classes by chance. */
const LEAST_OTHER_ROWS = 10;
/** Categories with fewer rows than this on average have one class each by chance. */
const LEAST_ROWS_PER_CATEGORY = 5;

function haveOneClassEach(codes: Float32Array, labels: Int32Array, codeCount: number): boolean {
  const classOf = new Int32Array(FIRST_CATEGORY + codeCount).fill(-1);
  for (let row = 0; row < codes.length; row++) {
    if (classOf[codes[row]] < 0) classOf[codes[row]] = labels[row];
    if (classOf[codes[row]] !== labels[row]) return false;
  }
  return codeCount * LEAST_ROWS_PER_CATEGORY <= codes.length;
}

/** Whether no two classes' ranges meet, and all missing cells are of one class. */
function haveRangesApart(values: Float32Array, labels: Int32Array, classCount: number): boolean {
  const ranges = Array.from({ length: classCount }, () => ({ least: Infinity, greatest: -Infinity }));
  let classOfMissing = -1;
  const areApart = () =>
    ranges
      .filter(({ least }) => least < Infinity)
      .sort((a, b) => a.least - b.least)
      .every(({ least }, at, sorted) => at === 0 || least > sorted[at - 1].greatest);
  for (let row = 0, nextCheck = 64; row < values.length; row++) {
    const [value, range] = [values[row], ranges[labels[row]]];
    if (value < range.least) range.least = value;
    if (value > range.greatest) range.greatest = value;
    if (Number.isNaN(value) && classOfMissing < 0) classOfMissing = labels[row];
    if (Number.isNaN(value) && classOfMissing !== labels[row]) return false;
    // Nearly every column fails within its first rows.
    if (row < nextCheck) continue;
    if (!areApart()) return false;
    nextCheck *= 4;
  }
  return areApart();
}

/** The set's columns, with `givesLabel` on each that does. */
export function withLeaksMarked({ columns, samples, labels, classCount }: TrainingSet): readonly Column[] {
  const { rows, lower } = samples;
  const sizes = new Int32Array(classCount);
  for (let row = 0; row < rows; row++) sizes[labels[row]]++;
  if (rows - Math.max(...sizes) < LEAST_OTHER_ROWS || lower !== samples.upper) return columns;
  return columns.map((column, index) => {
    if (column.kind === "ignored") return column;
    const values = lower.subarray(index * rows, (index + 1) * rows);
    const givesLabel =
      column.kind === "number"
        ? haveRangesApart(values, labels, classCount)
        : haveOneClassEach(values, labels, column.categories.length);
    return givesLabel ? { ...column, givesLabel } : column;
  });
}
