// Decides, from the training rows alone and without their labels, what each column is.

import { HyperboxesError, optionError, plural, show, showList } from "../core/errors";
import { MAX_COLUMNS, MAX_TRAINING_CELLS } from "../core/limits";
import type { Steps } from "../workers/steps";
import { type Category, POOLED_CATEGORY } from "./categories";
import { type ColumnCells, collect } from "./collect";
import { type Column, Encoder } from "./columns";
import {
  commonValues,
  isMostlyDistinct,
  isNumericIdentifier,
  LEAST_IDENTIFIERS,
  NEARLY_ALL,
} from "./identifiers";
import { isMask } from "./masks";
import { calendarFeatures, itemFeatures } from "./parts";
import { minMax, type Scaler, unscaled } from "./scaling";
import type { Table } from "./table";

/** What is known of a column beside its cells. */
export interface Circumstances {
  /** The caller wants it used as it is, even if it looks like an identifier. */
  readonly isKept?: boolean;
  readonly isCategorical?: boolean;
  /** No other column is of any use. */
  readonly isLastResort?: boolean;
  /** It has had missing cells. */
  readonly hadMissing?: boolean;
  /** More rows are coming, so categories that are rare now may yet recur. */
  readonly willContinue?: boolean;
}

function ascending(categories: Iterable<Category>): Category[] {
  return [...categories].filter((name) => !isMask(name)).sort((a, b) => (a < b ? -1 : 1));
}

function describeText(cells: ColumnCells, isComplete: boolean, known: Circumstances): Column {
  const { counts, presentCount, mayBeAbsent } = cells;
  // A few values that are all there is to learn from are meant as categories.
  const leastValues = known.isLastResort ? LEAST_IDENTIFIERS : undefined;
  const isDistinct = !known.isKept && !known.isCategorical && isMostlyDistinct(cells, leastValues);
  if (isComplete && counts.size === 1 && !isDistinct)
    return { kind: "ignored", reason: "constant", value: [...counts.keys()][0] };
  const named = isDistinct ? [] : ascending(counts.keys());
  if (named.length > 0) return { kind: "category", categories: named, mayBeAbsent };
  const common = ascending(commonValues(counts));
  const mayRecur =
    known.willContinue && (counts.size < LEAST_IDENTIFIERS || counts.size <= NEARLY_ALL * presentCount);
  if (common.length > 0 || mayRecur || known.isLastResort)
    return { kind: "category", categories: [...common, POOLED_CATEGORY], pooled: true, mayBeAbsent };
  let withSpaces = 0;
  for (const text of counts.keys()) withSpaces += Number(String(text).includes(" "));
  return { kind: "ignored", reason: withSpaces > counts.size / 2 ? "free text" : "identifier" };
}

function describeNumbers(
  numbers: Float64Array,
  scaler: Scaler,
  isComplete: boolean,
  mayBeAbsent: boolean,
): Column {
  if (numbers.length === 0) return { kind: "ignored", reason: "empty" };
  if (scaler !== unscaled && isComplete && numbers.every((value) => value === numbers[0]))
    return { kind: "ignored", reason: "constant", value: numbers[0] };
  const { knots, levels } = scaler(numbers);
  return { kind: "number", knots, levels, mayBeAbsent };
}

/** The features of a column. `buffer` has room for a number from each row. */
export function describeColumn(
  table: Table,
  index: number,
  scaler: Scaler,
  buffer: Float64Array,
  known: Circumstances,
): Column[] {
  const cells = collect(table, index, buffer, known.isCategorical);
  const { type, numbers, mayBeAbsent } = cells;
  const isComplete = (count: number) => count === table.rows && !known.hadMissing;
  if (type === "string" || type === "boolean")
    return [describeText(cells, isComplete(cells.presentCount), known)];
  if (type === "array") {
    return itemFeatures(table, index, cells.firstRow, (items, wasAbsent) =>
      describeNumbers(items, scaler, isComplete(items.length), wasAbsent),
    );
  }
  if (type === "date") {
    // Milliseconds are no unit that a caller could have meant to keep.
    const order = describeNumbers(
      numbers,
      scaler === unscaled ? minMax : scaler,
      isComplete(numbers.length),
      mayBeAbsent,
    );
    // The two bounds of an interval have no one weekday.
    return [
      { ...order, part: "date" },
      ...(table.upper ? [] : calendarFeatures(cells, index, known.willContinue)),
    ];
  }
  const mayBeDropped = scaler !== unscaled && !known.isKept && !known.isLastResort;
  if (mayBeDropped && isNumericIdentifier(numbers, table.names?.[index]))
    return [{ kind: "ignored", reason: "identifier" }];
  return [describeNumbers(numbers, scaler, isComplete(numbers.length), mayBeAbsent)];
}

/** Columns by name or number. */
type Listed = readonly (string | number)[];

function indicesOf(table: Table, option: string, listed: Listed): Set<number> {
  const indices = listed.map((column) => {
    const index = typeof column === "number" ? column : (table.names?.indexOf(column) ?? -1);
    if (index >= 0 && index < table.columns) return index;
    const accepted = table.names ? showList(table.names) : `0 to ${table.columns - 1}`;
    throw optionError(`Option ${option} has ${show(column)}; the columns of X are ${accepted}`);
  });
  return new Set(indices);
}

/** What the options say of each column. */
export function circumstancesOf(
  table: Table,
  keepColumns: Listed,
  { categorical = [], targetName }: ColumnRoles,
): (column: number) => Circumstances {
  const [kept, declared] = [
    indicesOf(table, "keepColumns", keepColumns),
    indicesOf(
      table,
      "categorical",
      categorical.filter((name) => name !== targetName),
    ),
  ];
  return (column) => ({ isKept: kept.has(column), isCategorical: declared.has(column) });
}

export interface ColumnRoles {
  readonly categorical?: Listed;
  readonly targetName?: string;
}

function encoderOf(table: Table, byColumn: readonly Column[][]): Encoder {
  const features = [...byColumn.map(([first]) => first), ...byColumn.flatMap((own) => own.slice(1))];
  const rows = table.upper?.rows ?? table.rows;
  if (features.length <= MAX_COLUMNS && rows * features.length <= MAX_TRAINING_CELLS)
    return new Encoder(features, table.names);
  throw new HyperboxesError(
    `X has ${plural(rows, "row")}, and ${features.length} columns with the parts of its dates and arrays; ` +
      `the limits are ${MAX_COLUMNS} columns and ${MAX_TRAINING_CELLS} cells`,
  );
}

export function* learnColumns(
  table: Table,
  scaler: Scaler,
  keepColumns: Listed,
  willContinue = false,
  roles: ColumnRoles = {},
): Steps<Encoder> {
  const buffer = new Float64Array(table.rows);
  const knownOf = circumstancesOf(table, keepColumns, roles);
  const describe = (index: number, isLastResort: boolean): Column[] => {
    if (table.names && table.names[index] === roles.targetName)
      return [{ kind: "ignored", reason: "target" }];
    const known = { ...knownOf(index), isLastResort, willContinue };
    return describeColumn(table, index, scaler, buffer, known);
  };
  const byColumn: Column[][] = [];
  for (let index = 0; index < table.columns; index++) {
    yield;
    byColumn.push(describe(index, false));
  }
  const isOfUse = byColumn.some((features) => features.some(({ kind }) => kind !== "ignored"));
  // If nothing else is left to learn from, the caller meant these columns as features.
  return encoderOf(table, isOfUse ? byColumn : byColumn.map((_, index) => describe(index, true)));
}
