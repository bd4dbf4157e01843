// Decides, from the training rows alone and without their labels, what each column is.

import { HyperboxesError, show, showList } from "../errors";
import type { Steps } from "../steps";
import { type Category, type Column, Encoder, EXPECTED_NUMBER } from "./columns";
import { type Scaler, unscaled } from "./scaling";
import { ABSENT, cellError, columnLabel, isMissing, type Table } from "./table";

/** With fewer distinct values than this, a column is too small to be called an identifier. */
const LEAST_IDENTIFIERS = 20;
/** Row numbers of a random half of a file still fill about half of their range. */
const ROW_NUMBER_SPARSITY = 2.5;
/** Whole numbers from here on may be timestamps, and from 1000 to 3000 years. */
const FIRST_TIMESTAMP = 1e9;
const IDENTIFIER_NAME = /(^|[\s_.-])(id|ID|Id|uuid|key)$|[a-z](Id|ID)$|^(index|row|unnamed: 0|)$/;
const DECIMAL_TEXT = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

export interface Cells {
  readonly numbers: Float64Array;
  readonly categories: Set<Category>;
  readonly presentCount: number;
  readonly mayBeAbsent: boolean;
}

export function collect(table: Table, column: number, buffer: Float64Array): Cells {
  const categories = new Set<Category>();
  let firstRow = -1;
  let type = "";
  let presentCount = 0;
  let mayBeAbsent = false;
  for (let row = 0; row < table.rows; row++) {
    const cell = table.cell(row, column);
    if (type === "number" && typeof cell === "number" && Number.isFinite(cell)) {
      buffer[presentCount++] = cell;
      continue;
    }
    mayBeAbsent ||= cell === ABSENT;
    if (cell === ABSENT || isMissing(cell)) continue;
    if (typeof cell === "string" || typeof cell === "boolean") categories.add(cell);
    else if (typeof cell !== "number")
      throw cellError(table, row, column, "a number, a string, a boolean or null");
    else if (Number.isFinite(cell)) buffer[presentCount] = cell;
    else throw cellError(table, row, column, EXPECTED_NUMBER);
    if (presentCount++ === 0) [firstRow, type] = [row, typeof cell];
    if (typeof cell !== type) {
      throw cellError(table, row, column, `a ${type}, like row ${firstRow}, or null for a missing value`);
    }
  }
  return {
    numbers: buffer.subarray(0, type === "number" ? presentCount : 0),
    categories,
    presentCount,
    mayBeAbsent,
  };
}

/** Distinct whole numbers that are named as an identifier, or that count the rows. */
function isNumericIdentifier(values: Float64Array, name: string | undefined): boolean {
  if (values.length < LEAST_IDENTIFIERS) return false;
  let [least, greatest] = [values[0], values[0]];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!Number.isInteger(value)) return false;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  if (greatest - least + 1 < values.length) return false;
  const isNamedSo =
    name !== undefined && (IDENTIFIER_NAME.test(name) || IDENTIFIER_NAME.test(name.toLowerCase()));
  const mayBeTime = least >= FIRST_TIMESTAMP || (least >= 1000 && greatest <= 3000);
  const isDense = greatest - least < ROW_NUMBER_SPARSITY * values.length;
  if (!isNamedSo && (mayBeTime || !isDense)) return false;
  return new Set(values).size === values.length;
}

function describeText(table: Table, index: number, cells: Cells, isKept: boolean): Column {
  const categories = [...cells.categories].sort((a, b) => (a < b ? -1 : 1));
  if (isKept || categories.length < LEAST_IDENTIFIERS) {
    return { kind: "category", categories, mayBeAbsent: cells.mayBeAbsent };
  }
  const fraction = categories.find((text) => String(text).includes("."));
  if (fraction !== undefined && categories.every((text) => DECIMAL_TEXT.test(String(text)))) {
    throw new HyperboxesError(
      `X ${columnLabel(table, index)} holds numbers written as text, such as ${show(fraction)}; ` +
        "convert them to numbers, or list the column in keepColumns to use them as categories",
    );
  }
  if (categories.length <= cells.presentCount / 2) return describeText(table, index, cells, true);
  const hasWords = categories.filter((text) => String(text).includes(" ")).length > categories.length / 2;
  return { kind: "ignored", reason: hasWords ? "free text" : "identifier" };
}

/** With `hadMissing`, the column is known to have missing cells beside these. */
export function describeColumn(
  table: Table,
  index: number,
  scaler: Scaler,
  isKept: boolean,
  buffer: Float64Array,
  hadMissing = false,
): Column {
  const cells = collect(table, index, buffer);
  const { numbers, presentCount, mayBeAbsent } = cells;
  if (presentCount === 0) return { kind: "ignored", reason: "empty" };
  const isComplete = presentCount === table.rows && !hadMissing;
  if (numbers.length === 0) {
    if (isComplete && cells.categories.size === 1)
      return { kind: "ignored", reason: "constant", value: [...cells.categories][0] };
    return describeText(table, index, cells, isKept);
  }
  if (scaler !== unscaled) {
    if (isComplete && numbers.every((value) => value === numbers[0]))
      return { kind: "ignored", reason: "constant", value: numbers[0] };
    if (!isKept && isNumericIdentifier(numbers, table.names?.[index]))
      return { kind: "ignored", reason: "identifier" };
  }
  return { kind: "number", ...scaler(numbers), mayBeAbsent };
}

function keptIndices(table: Table, keepColumns: readonly (string | number)[]): number[] {
  return keepColumns.map((column) => {
    const index = typeof column === "number" ? column : (table.names?.indexOf(column) ?? -1);
    if (index >= 0 && index < table.columns) return index;
    const accepted = table.names ? showList(table.names) : `0 to ${table.columns - 1}`;
    throw new HyperboxesError(`Option keepColumns has ${show(column)}; the columns of X are ${accepted}`);
  });
}

export function* learnColumns(
  table: Table,
  scaler: Scaler,
  keepColumns: readonly (string | number)[],
): Steps<Encoder> {
  const buffer = new Float64Array(table.rows);
  const kept = new Set(keptIndices(table, keepColumns));
  const columns: Column[] = [];
  for (let index = 0; index < table.columns; index++) {
    yield;
    columns.push(describeColumn(table, index, scaler, kept.has(index), buffer));
  }
  if (columns.some((column) => column.kind !== "ignored")) return new Encoder(columns, table.names);
  // If nothing else is left to learn from, the caller meant these columns as features.
  return new Encoder(
    columns.map((_, index) => describeColumn(table, index, scaler, true, buffer)),
    table.names,
  );
}
