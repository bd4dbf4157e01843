// What every file format is read into, and how commands find their columns in it.

import { plural, show, showList } from "../../core/errors";
import { HyperboxesError } from "../../index";
import { inputError } from "../errors";

/** How to read a file. What is left out is worked out from the file. */
export interface ReadOptions {
  readonly encoding: string;
  readonly delimiter?: string;
  readonly header?: boolean;
  readonly decimal?: "point" | "comma";
  readonly missing?: readonly string[];
  /** Whether a row with only empty cells is data. */
  readonly keepsEmptyRows?: boolean;
}

export interface TextRow {
  readonly line: number;
  /** Trimmed. A JSON Lines row ends before the keys that only later rows have; read it with `cellAt`. */
  readonly cells: string[];
}

export interface TextTable {
  /** The file, as messages name it. */
  readonly source: string;
  /** Null without a header. With JSON Lines, it grows as new keys appear. */
  readonly names: readonly string[] | null;
  readonly width: number;
  /** Null for JSON Lines. */
  readonly delimiter: string | null;
  /** The data rows. They can be read once. */
  readonly batches: AsyncIterable<TextRow[]>;
  readonly notes: Notes;
}

/** What the user should know about how a file was read. Repeats are counted, so that memory stays bounded. */
export class Notes {
  private readonly entries = new Map<string, { count: number; firstPlace?: string }>();

  add(subject: string, place?: string): void {
    const entry = this.entries.get(subject);
    if (entry) entry.count++;
    else this.entries.set(subject, { count: 1, firstPlace: place });
  }

  list(): string[] {
    return Array.from(this.entries, ([subject, { count, firstPlace }]) => {
      if (firstPlace === undefined) return subject;
      return `${subject}: ${firstPlace}${count > 1 ? ` and ${count - 1} more` : ""}`;
    });
  }
}

export function cellAt(row: TextRow, column: number): string {
  return row.cells[column] ?? "";
}

/** What is left of a name without its letter case, and with spaces and underscores made alike. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .trim();
}

/** The column's name, or its number from 1 where there is no header. */
export function columnKey(table: TextTable, column: number): string | number {
  return table.names?.[column] ?? column + 1;
}

export function columnTitle(table: TextTable, column: number): string {
  return `column ${show(columnKey(table, column))}`;
}

export function cellInputError(
  table: TextTable,
  row: TextRow,
  column: number,
  problem: string,
): HyperboxesError {
  const place = `line ${row.line}, ${columnTitle(table, column)}`;
  return inputError(table.source, place, `${show(cellAt(row, column))} ${problem}`);
}

export function listColumns({ names, width }: TextTable): string {
  if (names) return `Its columns are ${showList(names)}`;
  return (
    `It seems to have no header, so its ${plural(width, "column")} go by number, from 1 ` +
    "(if the first row is a header, give --header)"
  );
}

/** Returns a search for a column by name, which gives −1 if there is none. The exact spelling comes first. */
export function nameFinder(table: TextTable): (name: string) => number {
  const names = table.names ?? [];
  const exact = new Map(names.map((name, column) => [name, column]));
  const loose = new Map<string, string[]>();
  for (const name of names) loose.set(looseName(name), [...(loose.get(looseName(name)) ?? []), name]);
  return (name) => {
    const matches = exact.has(name) ? [name] : (loose.get(looseName(name)) ?? []);
    if (matches.length <= 1) return exact.get(matches[0]) ?? -1;
    throw new HyperboxesError(
      `${table.source}: ${show(name)} could be any of the columns ${showList(matches)}; use the exact spelling`,
    );
  };
}

/** The column that an option gives by name, or by number from 1. */
export function requireColumn(table: TextTable, option: string, given: string): number {
  const named = nameFinder(table)(given);
  if (named >= 0) return named;
  const number = /^\s*\d+\s*$/.test(given) ? Number(given) : 0;
  if (number >= 1 && number <= table.width) return number - 1;
  throw new HyperboxesError(`${option}: ${table.source} has no column ${show(given)}. ${listColumns(table)}`);
}

/** Each item is one column, or several with commas between them. */
export function requireColumns(table: TextTable, option: string, given: readonly string[] = []): number[] {
  const items = given.flatMap((item) => (nameFinder(table)(item) >= 0 ? item : item.split(",")));
  return [...new Set(items.map((item) => requireColumn(table, option, item)))];
}
