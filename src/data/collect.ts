// Reads a whole column of training rows, and finds what type its cells are of.

import { HyperboxesError, show } from "../core/errors";
import { isList } from "../core/options";
import type { Category } from "./categories";
import { isDate, isPlaceholder, numberOf, plainCell, timeOf } from "./cells";
import { EXPECTED_NUMBER } from "./read-cells";
import { ABSENT, cellError, columnKey, columnLabel, type Table } from "./table";
import { areCodes, mayBeCode, spoiltType, typeOfText } from "./written-values";

export type CellType = "number" | "date" | "array" | "string" | "boolean";

export interface ColumnCells {
  /** Undefined if all cells are missing. */
  readonly type: CellType | undefined;
  /** The numbers, or the milliseconds of the dates, in their order. They lie in the caller's buffer. */
  readonly numbers: Float64Array;
  /** How often each category occurs. Text is in Unicode's composed form. */
  readonly counts: ReadonlyMap<Category, number>;
  readonly presentCount: number;
  readonly mayBeAbsent: boolean;
  /** The row whose cell shows the type. */
  readonly firstRow: number;
}

/** The type that a plain cell has by itself. */
function typeOf(cell: unknown): CellType | undefined {
  if (typeof cell === "number" || typeof cell === "bigint") return "number";
  if (typeof cell === "string") return "string";
  if (typeof cell === "boolean") return "boolean";
  return isDate(cell) ? "date" : isList(cell) ? "array" : undefined;
}

function firstPresent(
  table: Table,
  column: number,
  isWanted: (cell: unknown) => boolean = () => true,
): number {
  for (let row = 0; row < table.rows; row++) {
    const cell = plainCell(table.cell(row, column));
    if (cell !== null && isWanted(cell)) return row;
  }
  return -1;
}

/** Gives the first row that does not hold this type, if there is one. */
function collectNumbers(table: Table, column: number, type: "number" | "date", buffer: Float64Array) {
  const stored = table.numbersOf?.(column);
  let [presentCount, mayBeAbsent, mayHoldCodes] = [0, false, false];
  for (let row = 0; row < table.rows; row++) {
    const given = stored ? Number(stored.data[stored.first + row * stored.step]) : table.cell(row, column);
    if (typeof given === "number" && Number.isFinite(given) && (stored || type === "number")) {
      buffer[presentCount++] = given;
      continue;
    }
    mayBeAbsent ||= given === ABSENT;
    const cell = plainCell(given);
    const value = type === "date" ? timeOf(cell) : numberOf(cell);
    if (Number.isFinite(value)) buffer[presentCount++] = value;
    else if (isPlaceholder(cell)) continue;
    else return row;
    mayHoldCodes ||= type === "number" && typeof cell === "string" && mayBeCode(cell);
  }
  return { numbers: buffer.subarray(0, presentCount), presentCount, mayBeAbsent, mayHoldCodes };
}

/** `takesNumbers` makes text of numbers. `firstRow` is that of the first cell, whose type all must have. */
function countCategories(table: Table, column: number, firstRow: number, takesNumbers: boolean) {
  const tallies = new Map<unknown, { count: number }>();
  const counts = new Map<Category, number>();
  const type = typeOf(plainCell(table.cell(firstRow, column))) === "boolean" ? "boolean" : "string";
  let [presentCount, mayBeAbsent] = [0, false];
  for (let row = 0; row < table.rows; row++) {
    const given = table.cell(row, column);
    mayBeAbsent ||= given === ABSENT;
    const cell = plainCell(given);
    if (cell === null) continue;
    presentCount++;
    const tally = tallies.get(cell);
    const isCode = takesNumbers && type === "string" && (typeof cell === "bigint" || Number.isFinite(cell));
    if (tally) tally.count++;
    else if (typeof cell === type || isCode) tallies.set(cell, { count: 1 });
    else throw cellError(table, row, column, `a ${type}`, row === firstRow ? undefined : firstRow);
  }
  for (const [cell, { count }] of tallies) {
    const category = typeof cell === "boolean" ? cell : String(cell).normalize();
    counts.set(category, (counts.get(category) ?? 0) + count);
  }
  return { type, counts, presentCount, mayBeAbsent } as const;
}

function refuseStrayWords(table: Table, column: number, counts: ColumnCells["counts"]): void {
  const type = spoiltType(counts);
  if (!type) return;
  const row = firstPresent(
    table,
    column,
    (cell) => !isPlaceholder(cell) && typeOfText(String(cell)) !== type,
  );
  const example = type === "number" ? "1234.5" : "2024-03-09";
  const remedy = `a ${type} such as "${example}", or null for a missing value; or list the column in the option categorical`;
  throw cellError(table, row, column, remedy);
}

/** With `isCategorical`, numbers are categories, and so is text that looks like numbers or dates. */
export function collect(
  table: Table,
  column: number,
  buffer: Float64Array,
  isCategorical = false,
): ColumnCells {
  const firstCell = firstPresent(table, column);
  // A placeholder says nothing of the type, unless the column has nothing else.
  const firstRow =
    firstCell < 0
      ? -1
      : Math.max(
          firstCell,
          firstPresent(table, column, (cell) => !isPlaceholder(cell)),
        );
  const none = {
    numbers: buffer.subarray(0, 0),
    counts: new Map(),
    presentCount: 0,
    mayBeAbsent: false,
    firstRow,
  };
  if (firstRow < 0) return { ...none, type: undefined };
  const first = plainCell(table.cell(firstRow, column));
  const own = typeOf(first);
  if (!own)
    throw cellError(
      table,
      firstRow,
      column,
      "a number, a string, a boolean, a date, an array of numbers or null",
    );
  const isText = own === "string";
  if (isCategorical && (own === "date" || own === "array")) {
    throw new HyperboxesError(
      `X ${columnLabel(table, column)} holds ${own}s, such as ${show(first)}; expected categories: text, numbers or booleans`,
      { row: firstRow, column: columnKey(table, column) },
    );
  }
  const isDeclared = isCategorical || (isText && table.isDictionary?.(column));
  const type = isDeclared ? "string" : isText ? typeOfText(first as string) : own;
  if (type === "array") return { ...none, type };
  if (type === "number" || type === "date") {
    const found = collectNumbers(table, column, type, buffer);
    if (typeof found !== "number") {
      const codes = found.mayHoldCodes && countCategories(table, column, firstRow, true);
      return codes && areCodes(codes.counts) ? { ...none, ...codes } : { ...none, ...found, type };
    }
    const cell = table.cell(found, column);
    if (cell === Infinity || cell === -Infinity) throw cellError(table, found, column, EXPECTED_NUMBER);
    if (!isText) throw cellError(table, found, column, `a ${type}`, firstRow);
  }
  const cells = { ...none, ...countCategories(table, column, firstRow, isCategorical) };
  if (isText && !isDeclared) refuseStrayWords(table, column, cells.counts);
  return cells;
}
