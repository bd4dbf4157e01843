// A delimited file as a table: its names, and its data rows checked against them.

import { plural, show } from "../core/errors";
import { lineError, type Origin } from "./errors";
import { chooseDelimiter, type Expectations, findLayout, isBlank, type Layout } from "./layout";
import type { ReadOptions } from "./options";
import { RowSplitter } from "./split-rows";
import type { TextBlock } from "./text";
import { cellAt, Notes, type TextRow, type TextTable } from "./text-table";

/** Spreadsheets write empty columns to the right of a table. */
function widthInUse({ first, hasHeader, sample }: Layout): number {
  let width = first.cells.length;
  if (!hasHeader) return width;
  while ([first, ...sample].every((row) => cellAt(row, width - 1) === "")) width--;
  return width;
}

/** The other width that rows may have, if it only adds empty cells. */
function paddedWidth({ first, sample }: Layout): number {
  const width = sample[0]?.cells.length ?? 0;
  // In only some rows, an extra delimiter may be one that shifts the cells after it.
  const isUniform = sample.every((row) => row.cells.length === width);
  return Math.max(first.cells.length, isUniform ? width : 0);
}

function readNames(origin: Origin, header: TextRow, width: number): string[] {
  const names = header.cells.slice(0, width).map((name, column) => name || `Unnamed: ${column}`);
  const columnOf = new Map<string, number>();
  for (const [column, name] of names.entries()) {
    const earlier = columnOf.get(name);
    if (earlier !== undefined) {
      const problem = `columns ${earlier + 1} and ${column + 1} are both named ${show(name)}; rename one`;
      throw lineError(origin, header.line, problem);
    }
    columnOf.set(name, column);
  }
  return names;
}

function raggedFix(found: number, { width, delimiter, wordOption }: TextTable): string {
  if (found < width) return "Keep the delimiters of empty cells, and remove lines that are not data";
  const fix = `Name every column, and put quotes around a cell that contains ${show(delimiter)}`;
  return width === 1 && delimiter === ","
    ? `${fix}; for decimal commas, give ${wordOption("delimiter", ";")}`
    : fix;
}

/** Returns a test that passes data rows, notes the rows that it skips, and throws on ragged ones. */
function dataRowTest(table: TextTable, layout: Layout, keepsEmptyRows = false): (row: TextRow) => boolean {
  const { first, hasHeader } = layout;
  const { width, notes } = table;
  const padded = paddedWidth(layout);
  const reasonToSkip = (row: TextRow): string | undefined => {
    if (row.line < first.line) return "Skipped the text above the table";
    if (isBlank(row)) return "Skipped rows with only empty cells";
    const repeatsHeader = hasHeader && first.cells.every((name, column) => name === cellAt(row, column));
    return repeatsHeader ? "Skipped repeats of the header" : undefined;
  };
  const isInTable = ({ line, cells }: TextRow) => line > first.line || (!hasHeader && cells.length > 1);
  // An empty line is a missing value only to a table of one column.
  const hasCells = ({ cells }: TextRow) => cells.length > 1 || width === 1;
  const keepsBlank = (row: TextRow): boolean => {
    if (!keepsEmptyRows || !isInTable(row)) return false;
    const subject = hasCells(row) ? "Read rows with only empty cells as all missing" : "Skipped empty lines";
    notes.add(subject, `line ${row.line}`);
    return hasCells(row);
  };
  return (row) => {
    const { line, cells } = row;
    if (hasHeader && line === first.line) return false;
    if (isBlank(row) && (keepsEmptyRows || line < first.line || !hasCells(row))) return keepsBlank(row);
    const reason = reasonToSkip(row);
    if (reason) {
      notes.add(reason, `line ${line}`);
      return false;
    }
    if (cells.length === width) return true;
    if (cells.length === padded && cells.slice(width).every((cell) => cell === "")) return true;
    const found = `found ${plural(cells.length, "cell")}; expected ${width}, as on line ${first.line}`;
    throw lineError(table, line, `${found}. ${raggedFix(cells.length, table)}`);
  };
}

export class DelimitedReader {
  /** Undefined while the file has held nothing but delimiters. */
  table: TextTable | undefined;
  private readonly delimiter: string;
  private readonly splitter: RowSplitter;
  private isData: ((row: TextRow) => boolean) | undefined;
  /** Empty lines wait for a later row, since those that end a file are no rows. */
  private waiting: TextRow[] = [];

  constructor(
    private readonly origin: Origin,
    head: TextBlock,
    private readonly options: ReadOptions,
    private readonly expected: Expectations,
  ) {
    this.delimiter = options.delimiter ?? chooseDelimiter(head, expected);
    this.splitter = new RowSplitter(origin, this.delimiter);
  }

  read(block: TextBlock): TextRow[] {
    const rows = this.splitter.split(block);
    this.isData ??= this.open(rows);
    if (!this.isData) return [];
    const end = 1 + rows.findLastIndex((row) => row.cells.length > 1 || !isBlank(row));
    const ready = end > 0 ? this.waiting.concat(rows.slice(0, end)) : [];
    this.waiting = end > 0 ? rows.slice(end) : this.waiting.concat(rows);
    return ready.filter(this.isData);
  }

  end(): void {
    this.splitter.end();
  }

  private open(head: readonly TextRow[]): ((row: TextRow) => boolean) | undefined {
    const { origin, delimiter, expected } = this;
    const layout = findLayout(origin, head, this.options, expected);
    if (!layout) return undefined;
    const width = widthInUse(layout);
    const names = layout.hasHeader ? readNames(origin, layout.first, width) : null;
    this.table = { ...origin, names, width, delimiter, notes: new Notes() };
    return dataRowTest(this.table, layout, expected.keepsEmptyRows);
  }
}
