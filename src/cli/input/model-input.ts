// A file's rows, batch by batch, in the form that a trained model takes.

import { plural, show, showList } from "../../errors";
import { type Cell, HyperboxesError } from "../../index";
import type { ModelColumn } from "../model-file";
import { MissingValues, NumberReader } from "./numbers";
import { openTable } from "./open";
import {
  cellAt,
  describeColumn,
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
  /** Turns a batch of the table into X. */
  convert(rows: readonly TextRow[]): Cell[][];
}

type CellReader = (row: TextRow) => Cell;

/** The place in the file of a column that the model does not look at. */
const UNUSED = -1;

function matchByName(
  table: TextTable,
  columns: readonly ModelColumn[],
  ignored: readonly number[],
): number[] {
  const find = nameFinder(table);
  const taken = new Set(ignored);
  const absent: string[] = [];
  const places = columns.map(({ name, kind }) => {
    if (kind === "ignored" || name === null) return UNUSED;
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
  const names = columns.flatMap(({ name }) => name ?? []);
  if (places.length !== columns.length) {
    throw new HyperboxesError(
      `Columns go by position, since ${reason}: found ${places.length}; expected ${columns.length}` +
        (names.length > 0 ? ` (${showList(names)})` : "") +
        (places.length > columns.length ? ". Leave out the others by number, as in --ignore 1,5" : ""),
    );
  }
  if (table.names || names.length > 0) table.notes.add(`Matched the columns by position, since ${reason}`);
  return places.map((place, at) => (columns[at].kind === "ignored" ? UNUSED : place));
}

/** Spreadsheets change letter case, as from true to TRUE, so a category may be spelt as loosely as a name. */
function categoryReader(
  table: TextTable,
  place: number,
  { categories }: ModelColumn,
  missing: MissingValues,
): CellReader {
  const exact = new Map(categories.map((category) => [String(category), category]));
  const loose = new Map<string, Cell>();
  for (const [text, category] of exact)
    loose.set(looseName(text), loose.has(looseName(text)) ? undefined : category);
  const subject = `Training never saw some values of ${describeColumn(table, place)}`;
  return (row) => {
    const text = cellAt(row, place);
    const category = exact.get(text) ?? (missing.amongText(text) ? null : loose.get(looseName(text)));
    if (category !== undefined) return category;
    table.notes.add(subject, `${show(text)} on line ${row.line}`);
    return typeof categories[0] === "string" ? text : null;
  };
}

export async function openModelInput(
  path: string,
  columns: readonly ModelColumn[],
  options: ModelInputOptions,
): Promise<ModelInput> {
  const names = columns.flatMap(({ name }) => name ?? []);
  const table = await openTable(path, options, names);
  const match = table.names && names.length > 0 ? matchByName : matchByPosition;
  const places = match(table, columns, requireColumns(table, "--ignore", options.ignore));
  const numberPlaces = places.filter((_, at) => columns[at].kind === "number");
  const numbers = new NumberReader(table, numberPlaces, options);
  const missing = new MissingValues(options);
  const readers = places.map((place, at): CellReader => {
    if (place === UNUSED) return () => null;
    if (columns[at].kind === "number") return (row) => numbers.read(row, place);
    return categoryReader(table, place, columns[at], missing);
  });
  return {
    table,
    convert(rows) {
      numbers.learnMark(rows);
      return rows.map((row) => readers.map((read) => read(row)));
    },
  };
}
