// Decides, from the training rows alone and without their labels, what each column is.

import { HyperboxesError, optionError, show, showList } from "../core/errors";
import type { Steps } from "../workers/steps";
import { type Category, type Column, Encoder, EXPECTED_NUMBER } from "./columns";
import { extremesOf, type Scaler, unscaled } from "./scaling";
import { ABSENT, cellError, columnKey, columnLabel, isMissing, type Table } from "./table";

/** With fewer distinct values than this, a column is too small to be called an identifier. */
const LEAST_IDENTIFIERS = 20;
/** Row numbers of a random half of a file still fill about half of their range. */
const ROW_NUMBER_SPARSITY = 2.5;
/** From this many rows on, whole numbers that fill their range count the rows wherever they start. */
const SURELY_COUNTING = 200;
/** Whole numbers from here on may be timestamps. */
const FIRST_TIMESTAMP = 1e9;
const YEARS = [1500, 2200];
/** A few repeats do not make an identifier a feature. */
const NEARLY_ALL = 0.98;
const IDENTIFIER_NAME =
  /(^|[\s_.-])(id|uuid|key)$|^(index|row|unnamed: 0|)$|(account|case|client|customer|invoice|order|passenger|patient|record|row|serial|user)[\s_.-]?(id|no|nr|num|number)$/i;
const CAMEL_CASE_ID = /[a-z]I[dD]$/;
const DECIMAL_TEXT = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

export interface ColumnCells {
  readonly numbers: Float64Array;
  readonly categories: Set<Category>;
  readonly presentCount: number;
  readonly mayBeAbsent: boolean;
}

export function collect(table: Table, column: number, buffer: Float64Array): ColumnCells {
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
      throw cellError(table, row, column, `a ${type}`, firstRow);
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
  const [least, greatest] = extremesOf(values);
  if (greatest - least + 1 < NEARLY_ALL * values.length || !values.every(Number.isInteger)) return false;
  const isNamedSo = name !== undefined && (IDENTIFIER_NAME.test(name) || CAMEL_CASE_ID.test(name));
  const mayBeTime = least >= FIRST_TIMESTAMP || (least >= YEARS[0] && greatest <= YEARS[1]);
  const startsLikeCount = (least >= 0 && least < LEAST_IDENTIFIERS / 2) || values.length >= SURELY_COUNTING;
  const isCount = startsLikeCount && !mayBeTime && greatest - least < ROW_NUMBER_SPARSITY * values.length;
  return (isNamedSo || isCount) && new Set(values).size >= NEARLY_ALL * values.length;
}

/** What is known beside the cells themselves. */
export interface Circumstances {
  /** The column has had missing cells. */
  readonly hadMissing?: boolean;
  /** More rows are coming, so categories that are rare now may yet recur. */
  readonly willContinue?: boolean;
}

function describeText(
  table: Table,
  index: number,
  cells: ColumnCells,
  isKept: boolean,
  willContinue = false,
): Column {
  const categories = [...cells.categories].sort((a, b) => (a < b ? -1 : 1));
  if (isKept || categories.length < LEAST_IDENTIFIERS) {
    return { kind: "category", categories, mayBeAbsent: cells.mayBeAbsent };
  }
  const fraction = categories.find((text) => String(text).includes("."));
  if (fraction !== undefined && categories.every((text) => DECIMAL_TEXT.test(String(text)))) {
    throw new HyperboxesError(
      `X ${columnLabel(table, index)} holds numbers written as text, such as ${show(fraction)}; ` +
        "convert them to numbers, or list the column in keepColumns to use them as categories",
      { column: columnKey(table, index) },
    );
  }
  if (categories.length <= cells.presentCount * (willContinue ? NEARLY_ALL : 0.5))
    return describeText(table, index, cells, true);
  const hasWords = categories.filter((text) => String(text).includes(" ")).length > categories.length / 2;
  return { kind: "ignored", reason: hasWords ? "free text" : "identifier" };
}

export function describeColumn(
  table: Table,
  index: number,
  scaler: Scaler,
  isKept: boolean,
  buffer: Float64Array,
  { hadMissing, willContinue }: Circumstances = {},
): Column {
  const cells = collect(table, index, buffer);
  const { numbers, presentCount, mayBeAbsent } = cells;
  if (presentCount === 0) return { kind: "ignored", reason: "empty" };
  const isComplete = presentCount === table.rows && !hadMissing;
  if (numbers.length === 0) {
    if (isComplete && cells.categories.size === 1)
      return { kind: "ignored", reason: "constant", value: [...cells.categories][0] };
    return describeText(table, index, cells, isKept, willContinue);
  }
  if (scaler !== unscaled) {
    if (isComplete && numbers.every((value) => value === numbers[0]))
      return { kind: "ignored", reason: "constant", value: numbers[0] };
    if (!isKept && isNumericIdentifier(numbers, table.names?.[index]))
      return { kind: "ignored", reason: "identifier" };
  }
  const { knots, levels } = scaler(numbers);
  return { kind: "number", knots, levels, mayBeAbsent };
}

function keptIndices(table: Table, keepColumns: readonly (string | number)[]): number[] {
  return keepColumns.map((column) => {
    const index = typeof column === "number" ? column : (table.names?.indexOf(column) ?? -1);
    if (index >= 0 && index < table.columns) return index;
    const accepted = table.names ? showList(table.names) : `0 to ${table.columns - 1}`;
    throw optionError(`Option keepColumns has ${show(column)}; the columns of X are ${accepted}`);
  });
}

export function* learnColumns(
  table: Table,
  scaler: Scaler,
  keepColumns: readonly (string | number)[],
  willContinue = false,
): Steps<Encoder> {
  const buffer = new Float64Array(table.rows);
  const kept = new Set(keptIndices(table, keepColumns));
  const columns: Column[] = [];
  for (let index = 0; index < table.columns; index++) {
    yield;
    columns.push(describeColumn(table, index, scaler, kept.has(index), buffer, { willContinue }));
  }
  if (columns.some((column) => column.kind !== "ignored")) return new Encoder(columns, table.names);
  // If nothing else is left to learn from, the caller meant these columns as features.
  return new Encoder(
    columns.map((_, index) => describeColumn(table, index, scaler, true, buffer)),
    table.names,
  );
}
