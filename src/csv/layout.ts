// Works out the delimiter, the title and the header from the first rows of a file.

import { showList } from "../core/errors";
import type { DecimalMark } from "../data/notation";
import { looseName } from "../data/spellings";
import { looksLikeDate } from "./dates";
import { lineError, type Origin } from "./errors";
import { MissingValues } from "./missing";
import { looksNumeric } from "./numbers";
import type { ReadOptions } from "./options";
import { splitBlock } from "./split-rows";
import type { TextBlock } from "./text";
import { cellAt, type TextRow } from "./text-table";

/** A tie goes to the earlier one: commas also occur inside numbers and text. */
const DELIMITERS = ["\t", ";", "|", ","];
/** Excel's way to state the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;
const SAMPLE_ROWS = 200;
const MOST_TITLE_ROWS = 50;

/** What the caller knows of the table beforehand. */
export interface Expectations {
  /** The columns that it will ask for, which help to tell the header from a title. */
  readonly names: readonly string[];
  /** Whether a first row that could be either names or data holds names. */
  readonly assumesHeader?: boolean;
  /** That of the model's training file. */
  readonly decimal?: DecimalMark;
  /** Whether a row with only empty cells is data. */
  readonly keepsEmptyRows?: boolean;
}

export interface Layout {
  /** The header, or else the first row of data. */
  readonly first: TextRow;
  readonly hasHeader: boolean;
  /** Some of the rows after it. */
  readonly sample: readonly TextRow[];
}

export function isBlank({ cells }: TextRow): boolean {
  return cells.every((cell) => cell === "");
}

function sampleOf(rows: readonly TextRow[]): TextRow[] {
  return rows.filter((row) => !isBlank(row)).slice(0, SAMPLE_ROWS);
}

function filledCount({ cells }: TextRow): number {
  return cells.filter((cell) => cell !== "").length;
}

/** The commonest width above 1, and the number of rows that have it. */
function usualWidth(rows: readonly TextRow[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  let usual = { width: 1, count: 0 };
  for (const width of rows.map((row) => row.cells.length).filter((length) => length > 1)) {
    const count = (counts.get(width) ?? 0) + 1;
    counts.set(width, count);
    if (count >= usual.count) usual = { width, count };
  }
  return usual;
}

/** The place of the row with the most expected names, or −1. Numbers are no evidence: data has them too. */
function findNames(rows: readonly TextRow[], expectedNames: readonly string[]): number {
  const expected = new Set(expectedNames.filter((name) => name !== "" && !looksNumeric(name)).map(looseName));
  const top = rows.slice(0, MOST_TITLE_ROWS);
  const counts: number[] = [];
  for (const row of expected.size > 0 ? top : []) {
    const { size } = new Set(row.cells.map(looseName).filter((name) => expected.has(name)));
    // No later row can be better, and those of a wide table take long to search.
    if (size === expected.size && filledCount(row) > 1) return counts.length;
    counts.push(size);
  }
  const most = Math.max(1, ...counts);
  // A title may be just the name of a column, so a row that says more comes first.
  const full = top.findIndex((row, at) => counts[at] === most && filledCount(row) > 1);
  return full >= 0 ? full : counts.indexOf(most);
}

/** Whether the header is the one expected name, alone on its line. */
function hasOneColumn(head: TextBlock, expectedNames: readonly string[]): boolean {
  const rows = sampleOf(splitBlock(head, ",").rows);
  return expectedNames.length === 1 && rows[findNames(rows, expectedNames)]?.cells.length === 1;
}

export function chooseDelimiter(head: TextBlock, { names: expectedNames, decimal }: Expectations): string {
  const stated = DELIMITER_LINE.exec(head.text)?.[1];
  if (stated) return stated;
  let best = { delimiter: ",", score: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => head.text.includes(candidate))) {
    const rows = sampleOf(splitBlock(head, delimiter).rows);
    const splitsNames = (rows[findNames(rows, expectedNames)]?.cells.length ?? 0) > 1;
    const { count } = usualWidth(rows);
    const score = splitsNames ? SAMPLE_ROWS + count : count;
    if (score > best.score && (splitsNames || count * 2 >= rows.length)) best = { delimiter, score };
  }
  const areCommasDecimal = best.delimiter === "," && decimal === "comma" && hasOneColumn(head, expectedNames);
  return areCommasDecimal ? ";" : best.delimiter;
}

/** A comment, or one piece of text alone in a wider table. */
function isPlainTitle(row: TextRow, width: number): boolean {
  const [text] = row.cells;
  if (width === 1 || text === "" || looksNumeric(text)) return false;
  return filledCount(row) === 1 || (text.startsWith("#") && row.cells.length !== width);
}

function resemblesData(row: TextRow, width: number): boolean {
  return width > 2 && row.cells.length === width && filledCount(row) > 2 && row.cells.some(looksNumeric);
}

function isValue(text: string): boolean {
  return looksNumeric(text) || looksLikeDate(text);
}

/** Undefined where the rows do not tell. */
function looksLikeHeader(
  first: TextRow,
  sample: readonly TextRow[],
  missing: MissingValues,
): boolean | undefined {
  const { cells } = first;
  // pandas numbers unnamed columns like this.
  if (cells.length > 2 && cells.every((cell, column) => cell === String(column))) return undefined;
  const present = (text: string) => !missing.amongNumbers(text);
  const aboveValues = cells.filter((cell, column) => {
    const below = sample.map((row) => cellAt(row, column)).filter(present);
    return present(cell) && (isValue(cell) || below.filter(isValue).length * 2 > below.length);
  });
  if (aboveValues.length === 0) {
    // The header of each of several joined files recurs too, but only as a whole.
    const others = sample.filter((row) => row.cells.some((cell, column) => cell !== cells[column]));
    const recurs = (cell: string, column: number) =>
      cell !== "" && others.some((row) => row.cells[column] === cell);
    return cells.some(recurs) || !cells.some(present) ? false : undefined;
  }
  if (aboveValues.every(isValue)) return false;
  return aboveValues.some(isValue) ? undefined : true;
}

/** The place of the table's first row. Titles that fill several cells count only above a plain header that fills more. */
function findStart(rows: readonly TextRow[], width: number, missing: MissingValues): number {
  const start = Math.max(
    0,
    rows.findIndex((row) => !isPlainTitle(row, width)),
  );
  let mostFilled = filledCount(rows[start]);
  for (let at = start + 1; at < Math.min(rows.length, MOST_TITLE_ROWS); at++) {
    if (resemblesData(rows[at - 1], width)) break;
    const filled = filledCount(rows[at]);
    if (
      filled > mostFilled &&
      !rows[at].cells.some(isValue) &&
      looksLikeHeader(rows[at], rows.slice(at + 1), missing)
    )
      return at;
    mostFilled = Math.max(mostFilled, filled);
  }
  return start;
}

/** Undefined if all rows are blank. */
export function findLayout(
  origin: Origin,
  head: readonly TextRow[],
  options: ReadOptions,
  { names: expectedNames, assumesHeader }: Expectations,
): Layout | undefined {
  const rows = sampleOf(head);
  if (rows.length === 0) return undefined;
  const { width } = usualWidth(rows);
  const named = options.header === false ? -1 : findNames(rows, expectedNames);
  if (named >= 0 && !rows.slice(0, named).some((row) => resemblesData(row, width))) {
    return { first: rows[named], hasHeader: true, sample: rows.slice(named + 1) };
  }
  const missing = new MissingValues(options);
  const [first, ...sample] = rows.slice(findStart(rows, width, missing));
  const hasHeader = options.header ?? looksLikeHeader(first, sample, missing);
  if (hasHeader !== undefined) return { first, hasHeader, sample };
  // The caller's report of the names that it cannot find will say more than a question about the header.
  if (assumesHeader || expectedNames.some((name) => !looksNumeric(name)))
    return { first, hasHeader: true, sample };
  const fixes = [true, false].map((value) => origin.wordOption("header", value)).join(" or ");
  throw lineError(origin, first.line, `${showList(first.cells)} could be names or data; give ${fixes}`);
}
