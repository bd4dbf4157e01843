// A file's rows, batch by batch, in the form that a trained model takes.

import { plural, show, showList } from "../../core/errors";
import { type Cell, HyperboxesError } from "../../index";
import type { ModelColumn } from "./model-file";
import { MissingValues, NumberReader } from "./numbers";
import { openTable } from "./open";
import { spellingFinder } from "./spellings";
import {
  cellAt,
  columnTitle,
  listColumns,
  looseName,
  nameFinder,
  type ReadOptions,
  requireColumns,
  type TextRow,
  type TextTable,
} from "./table";

export interface ModelInputOptions extends ReadOptions {
  readonly ignore?: readonly string[];
}

export interface ModelInput {
  readonly table: TextTable;
  /** For each of the model's columns, its place in the file. Below 0 for one that is unused and absent. */
  readonly places: readonly number[];
  /** Turns a batch of the table into X. */
  convert(rows: readonly TextRow[]): Cell[][];
}

type CellReader = (row: TextRow) => Cell;

export function namesOf(columns: readonly ModelColumn[]): string[] {
  return columns.flatMap(({ name }) => name ?? []);
}

/** A column that the model leaves out may be absent or ambiguous. */
function findUnused({ names }: TextTable, name: string, ignored: readonly number[]): number {
  const isMatch = (own: string, place: number) =>
    looseName(own) === looseName(name) && !ignored.includes(place);
  const place = names?.findIndex(isMatch) ?? -1;
  return place === names?.findLastIndex(isMatch) ? place : (names?.indexOf(name) ?? -1);
}

function matchByName(
  table: TextTable,
  columns: readonly ModelColumn[],
  ignored: readonly number[],
): number[] {
  const find = nameFinder(table);
  const taken = new Set(ignored);
  const absent: string[] = [];
  const places = columns.map(({ name, kind }) => {
    if (name === null) return -1;
    if (kind === "ignored") return findUnused(table, name, ignored);
    const place = find(name);
    if (ignored.includes(place)) throw new HyperboxesError(`--ignore: the model needs column ${show(name)}`);
    if (place < 0 || taken.has(place)) absent.push(name);
    taken.add(place);
    return place;
  });
  if (absent.length === 0) return places;
  throw new HyperboxesError(
    `${table.source} lacks ${plural(absent.length, "column")} that the model needs: ${showList(absent)}. ` +
      listColumns(table),
  );
}

function matchByPosition(
  table: TextTable,
  columns: readonly ModelColumn[],
  ignored: readonly number[],
): number[] {
  const reason = table.names ? "the model has no column names" : `${table.source} has no header`;
  const places = Array.from({ length: table.width }, (_, place) => place).filter(
    (at) => !ignored.includes(at),
  );
  const names = namesOf(columns);
  if (places.length !== columns.length) {
    throw new HyperboxesError(
      `Columns go by position, since ${reason}: found ${places.length}; expected ${columns.length}` +
        (names.length > 0 ? ` (${showList(names)})` : "") +
        (places.length > columns.length ? ". Leave out the others by number, as in --ignore 1,5" : ""),
    );
  }
  if (table.names || names.length > 0) table.notes.add(`Matched the columns by position, since ${reason}`);
  return places;
}

function categoryReader(
  table: TextTable,
  place: number,
  { categories }: ModelColumn,
  missing: MissingValues,
): CellReader {
  const exact = new Map(categories.map((category) => [String(category), category]));
  const spelt = spellingFinder(categories);
  const subject = `Training never saw some values of ${columnTitle(table, place)}`;
  return (row) => {
    const text = cellAt(row, place);
    const category = exact.get(text);
    if (category !== undefined) return category;
    if (missing.amongText(text)) return null;
    const fitting = spelt(text);
    if (fitting.length === 1) return fitting[0];
    table.notes.add(subject, `${show(text)} on line ${row.line}`);
    return typeof categories[0] === "string" ? text.normalize("NFC") : null;
  };
}

/** `target` is the file's column of labels, if it is to be read. */
export function fitToModel(
  table: TextTable,
  columns: readonly ModelColumn[],
  options: ModelInputOptions,
  target?: number,
): ModelInput {
  const ignored = requireColumns(table, "--ignore", options.ignore);
  const isNamed = table.names && namesOf(columns).length > 0;
  const places = isNamed
    ? matchByName(table, columns, ignored)
    : matchByPosition(table, columns, ignored.concat(target ?? []));
  if (target !== undefined && places.includes(target))
    throw new HyperboxesError(`--target: ${columnTitle(table, target)} is one of the model's inputs`);
  const numberPlaces = places.filter((_, at) => columns[at].kind === "number");
  const numbers = new NumberReader(table, numberPlaces, options);
  const missing = new MissingValues(options);
  const readers = places.map((place, at): CellReader => {
    if (columns[at].kind === "ignored") return () => null;
    if (columns[at].kind === "number") return (row) => numbers.read(row, place);
    return categoryReader(table, place, columns[at], missing);
  });
  return {
    table,
    places,
    convert(rows) {
      numbers.learnMark(rows);
      return rows.map((row) => readers.map((read) => read(row)));
    },
  };
}

/** Rows with only empty cells are kept, so that answers line up with the rows of a spreadsheet. */
export async function openModelInput(
  path: string,
  columns: readonly ModelColumn[],
  options: ModelInputOptions,
): Promise<ModelInput> {
  const table = await openTable(path, { ...options, keepsEmptyRows: true }, namesOf(columns));
  return fitToModel(table, columns, options);
}
