// What every file format is split into, and how columns are found in it.

import { HyperboxesError, plural, show, showList } from "../core/errors";
import { looseName } from "../data/spellings";
import { CsvError, type Origin } from "./errors";

export interface TextRow {
  readonly line: number;
  /** Trimmed. A JSON Lines row ends before the keys that only later rows have; read it with `cellAt`. */
  readonly cells: string[];
}

export interface TextTable extends Origin {
  /** Null without a header. With JSON Lines, it grows as new keys appear. */
  readonly names: readonly string[] | null;
  readonly width: number;
  /** Null for JSON Lines. */
  readonly delimiter: string | null;
  readonly notes: Notes;
}

/** What the user should know about how a file was read. Repeats are counted, so that memory stays bounded. */
export class Notes {
  private readonly entries = new Map<string, { count: number; firstPlace?: string }>();

  add(subject: string, place?: string, count = 1): void {
    const entry = this.entries.get(subject);
    if (entry) entry.count += count;
    else this.entries.set(subject, { count, firstPlace: place });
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

/** The column's name, or its number from 1 where there is no header. */
export function columnKey(table: TextTable, column: number): string | number {
  return table.names?.[column] ?? column + 1;
}

export function columnTitle(table: TextTable, column: number): string {
  return `column ${show(columnKey(table, column))}`;
}

/** The column's key in X. */
export function columnName(table: Pick<TextTable, "names">, column: number): string {
  return table.names?.[column] ?? `column ${column + 1}`;
}

/** An option as it would be given to name this column. */
export function optionFor(table: TextTable, option: string, column: number): string {
  return table.wordOption(option, [String(columnKey(table, column))]);
}

export function textError(table: TextTable, column: number, text: string, line: number, problem: string) {
  const message = `${table.source}, line ${line}, ${columnTitle(table, column)}: ${show(text)} ${problem}`;
  return new CsvError(message, line, columnName(table, column));
}

export function targetError(table: TextTable, target: number, problem: string): HyperboxesError {
  return new HyperboxesError(`${table.source}, target ${columnTitle(table, target)}: ${problem}`, {
    column: columnName(table, target),
  });
}

export function listColumns({ names, width, wordOption }: TextTable): string {
  if (names) return `Its columns are ${showList(names)}`;
  return (
    `It seems to have no header, so its ${plural(width, "column")} go by number, from 1 ` +
    `(if the first row is a header, give ${wordOption("header", true)})`
  );
}

/** Returns a search for a column by name, which gives −1 if there is none. The exact spelling comes first. */
export function nameFinder(table: TextTable): (name: string) => number {
  const names = table.names ?? [];
  const exact = new Map(names.map((name, column) => [name, column]));
  // Loosening all the names of a wide table is slow, and seldom needed.
  let loose: Map<string, string[]> | undefined;
  const alike = (name: string) => {
    if (!loose) {
      loose = new Map();
      for (const own of names) loose.set(looseName(own), [...(loose.get(looseName(own)) ?? []), own]);
    }
    return loose.get(looseName(name)) ?? [];
  };
  return (name) => {
    const matches = exact.has(name) ? [name] : alike(name);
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
  const problem = `${table.source} has no column ${show(given)}. ${listColumns(table)}`;
  throw new HyperboxesError(`${table.wordOption(option)}: ${problem}`);
}

/** Each item is one column, or several with commas between them. */
export function requireColumns(table: TextTable, option: string, given: readonly string[] = []): number[] {
  const items = given.flatMap((item) => (nameFinder(table)(item) >= 0 ? item : item.split(",")));
  return [...new Set(items.map((item) => requireColumn(table, option, item)))];
}
