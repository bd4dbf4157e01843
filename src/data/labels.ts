import { HyperboxesError, plural, RowError, show } from "../core/errors";
import { MAX_CLASSES } from "../core/limits";
import { isList } from "../core/options";

/** The name of a class. All the labels of one model have the same type. */
export type Label = string | number | bigint | boolean;

export function isLabel(value: unknown): value is Label {
  return (
    typeof value === "string" ||
    typeof value === "boolean" ||
    typeof value === "bigint" ||
    Number.isFinite(value)
  );
}

function labelError(name: string, row: number, label: unknown, expected: string): RowError {
  return new RowError(row, (number) => `${name} row ${number(row)} is ${show(label)}; expected ${expected}`);
}

/**
 * Checks that `y` has one label for each row, all of the type of `example` (by default, its first).
 * With `allowsNull`, a row may have no label. `null` then passes as one more class, the lowest.
 */
export function readLabels(
  y: unknown,
  rows: number,
  example?: Label,
  allowsNull = false,
  name = "y",
): ArrayLike<Label> {
  if (!isList(y))
    throw new HyperboxesError(`${name} is ${show(y)}; expected an array with one label for each row of X`);
  if (y.length !== rows) {
    throw new HyperboxesError(
      `X has ${plural(rows, "row")} but ${name} has ${plural(y.length, "label")}; expected one each`,
    );
  }
  const firstRow = Array.prototype.findIndex.call(y, (label) => label !== null);
  const type = typeof (example ?? y[firstRow]);
  const source = example === undefined || example === null ? `row ${firstRow}` : "the model's classes";
  for (let row = 0; row < rows; row++) {
    const label = y[row];
    if (label === null && allowsNull) continue;
    if (!isLabel(label)) throw labelError(name, row, label, "a string, a finite number or a boolean");
    if (typeof label !== type) throw labelError(name, row, label, `a ${type}, like ${source}`);
  }
  return y as ArrayLike<Label>;
}

/** The distinct labels, ascending. Strings are ordered by code unit, so the locale plays no part. */
export function classesOf(y: ArrayLike<Label>): Label[] {
  const distinct = new Set<Label>();
  for (let row = 0; row < y.length; row++) {
    if (distinct.add(y[row]).size > MAX_CLASSES) {
      throw new HyperboxesError(
        `y has over ${MAX_CLASSES} distinct labels by row ${row}; expected classes, not measurements or identifiers`,
        { row },
      );
    }
  }
  return [...distinct].sort((a, b) => (a === null || (b !== null && a < b) ? -1 : 1));
}

/** Each label's place in `classes`, or −1. */
export function classNumbers(y: ArrayLike<Label>, classes: readonly Label[]): Int32Array {
  const numberOf = new Map(classes.map((label, number) => [label, number]));
  const numbers = new Int32Array(y.length);
  for (let row = 0; row < y.length; row++) numbers[row] = numberOf.get(y[row]) ?? -1;
  return numbers;
}

/** The rows of each class, ascending. */
export function rowsByClass(labels: Int32Array, classCount: number): Int32Array[] {
  const sizes = new Int32Array(classCount);
  for (const label of labels) sizes[label]++;
  const groups = Array.from(sizes, (size) => new Int32Array(size));
  for (let row = labels.length - 1; row >= 0; row--) groups[labels[row]][--sizes[labels[row]]] = row;
  return groups;
}
