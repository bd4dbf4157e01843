// Works out the delimiter, the title and the header from the first rows of a file.

import { showList } from "../../core/errors";
import { lineError } from "../errors";
import { splitBlock } from "./csv-rows";
import { looksNumeric, MissingValues } from "./numbers";
import { cellAt, looseName, type ReadOptions, type TextRow } from "./table";
import type { TextBlock } from "./text";

/** A tie goes to the earlier one: commas also occur inside numbers and text. */
const DELIMITERS = ["\t", ";", "|", ","];
/** Excel's way to state the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;
const SAMPLE_ROWS = 200;
const MOST_TITLE_ROWS = 50;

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
  const counts = top.map(
    ({ cells }) => new Set(cells.map(looseName).filter((name) => expected.has(name))).size,
  );
  const most = Math.max(1, ...counts);
  // A title may be just the name of a column, so a row that says more comes first.
  const full = top.findIndex((row, at) => counts[at] === most && filledCount(row) > 1);
  return full >= 0 ? full : counts.indexOf(most);
}

export function chooseDelimiter(head: TextBlock, expectedNames: readonly string[]): string {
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
  return best.delimiter;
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
  const aboveNumbers = cells.filter((cell, column) => {
    const below = sample.map((row) => cellAt(row, column)).filter(present);
    return present(cell) && (looksNumeric(cell) || below.filter(looksNumeric).length * 2 > below.length);
  });
  if (aboveNumbers.length === 0) {
    const recurs = (cell: string, column: number) =>
      cell !== "" && sample.some((row) => row.cells[column] === cell);
    return cells.some(recurs) || !cells.some(present) ? false : undefined;
  }
  if (aboveNumbers.every(looksNumeric)) return false;
  return aboveNumbers.some(looksNumeric) ? undefined : true;
}

/** Undefined if all rows are blank. `expectedNames` are the columns that the caller will ask for. */
export function findLayout(
  source: string,
  head: readonly TextRow[],
  options: ReadOptions,
  expectedNames: readonly string[],
): Layout | undefined {
  const rows = sampleOf(head);
  if (rows.length === 0) return undefined;
  const { width } = usualWidth(rows);
  const named = options.header === false ? -1 : findNames(rows, expectedNames);
  if (named >= 0 && !rows.slice(0, named).some((row) => resemblesData(row, width))) {
    return { first: rows[named], hasHeader: true, sample: rows.slice(named + 1) };
  }
  const start = Math.max(
    0,
    rows.findIndex((row) => !isPlainTitle(row, width)),
  );
  const [first, ...sample] = rows.slice(start);
  const hasHeader = options.header ?? looksLikeHeader(first, sample, new MissingValues(options));
  if (hasHeader !== undefined) return { first, hasHeader, sample };
  // The caller's report of the names that it cannot find will say more than a question about the header.
  if (expectedNames.some((name) => !looksNumeric(name))) return { first, hasHeader: true, sample };
  throw lineError(
    source,
    first.line,
    `${showList(first.cells)} could be names or data; give --header or --no-header`,
  );
}
