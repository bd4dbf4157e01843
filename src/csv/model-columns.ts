// Finds a trained model's columns in a file, and reads their categories as the model spells them.

import { HyperboxesError, plural, show, showList } from "../core/errors";
import type { Category } from "../data/columns";
import { looseName, spellingFinder } from "../data/spellings";
import type { Classifier } from "../fitted/classifier";
import type { ColumnSummary } from "../fitted/column-summary";
import type { MissingValues } from "./missing";
import { columnTitle, listColumns, nameFinder, type TextTable } from "./text-table";

/** Any trained model, from `hyperboxes` or from `hyperboxes/predict`. */
export type TrainedModel = Pick<Classifier, "columns" | "classes" | "targetName" | "notation" | "constantOf">;

/** Empty if the columns have no names, or only those that a file without a header gives them. */
export function namesOf({ columns, targetName }: TrainedModel): string[] {
  const names = columns.flatMap(({ name }) => name ?? []);
  return names.concat(targetName ?? []).every((name) => /^column \d+$/.test(name)) ? [] : names;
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
  columns: readonly ColumnSummary[],
  ignored: readonly number[],
): number[] {
  const find = nameFinder(table);
  const taken = new Set(ignored);
  const absent: string[] = [];
  const places = columns.map(({ name, kind }) => {
    if (name === null) return -1;
    if (kind === "ignored") return findUnused(table, name, ignored);
    const place = find(name);
    if (ignored.includes(place))
      throw new HyperboxesError(`${table.wordOption("ignore")}: the model needs column ${show(name)}`);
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
  count: number,
  names: readonly string[],
  ignored: readonly number[],
): number[] {
  const reason = table.names ? "the model has no column names" : `${table.source} has no header`;
  const places = Array.from({ length: table.width }, (_, place) => place).filter(
    (at) => !ignored.includes(at),
  );
  if (places.length !== count) {
    throw new HyperboxesError(
      `Columns go by position, since ${reason}: found ${places.length}; expected ${count}` +
        (names.length > 0 ? ` (${showList(names)})` : "") +
        (places.length > count
          ? `. Leave out the others by number, as in ${table.wordOption("ignore", ["1,5"])}`
          : ""),
    );
  }
  if (table.names || names.length > 0) table.notes.add(`Matched the columns by position, since ${reason}`);
  return places;
}

/** For each of the model's columns, its place in the file. Below 0 for one that is unused and absent. */
export function findModelColumns(
  table: TextTable,
  model: TrainedModel,
  ignored: readonly number[],
  /** The target, and the columns that are set aside. */
  others: readonly number[],
): number[] {
  const names = namesOf(model);
  const header = new Set<string | null>(table.names);
  const isNamed = names.length > 0 || model.columns.every(({ name }) => header.has(name));
  return table.names && isNamed
    ? matchByName(table, model.columns, ignored)
    : matchByPosition(table, model.columns.length, names, [...ignored, ...others]);
}

/** `count` is the number of cells that hold this text, of which the first is on `line`. */
export type CategoryReader = (text: string, line: number, count?: number) => Category | null;

export function categoryReader(
  table: TextTable,
  { place, categories = [], pooled }: Pick<ColumnSummary, "categories" | "pooled"> & { place: number },
  missing: MissingValues,
): CategoryReader {
  const exact = new Map(categories.map((category) => [String(category), category]));
  const spelt = spellingFinder(categories);
  const subject = `Training never saw some values of ${columnTitle(table, place)}`;
  for (const text of missing.given) exact.delete(text);
  return (text, line, count) => {
    const category = exact.get(text);
    if (category !== undefined) return category;
    if (missing.amongText(text)) return null;
    const fitting = spelt(text);
    if (fitting.length === 1) return fitting[0];
    // A model that pooled its rare values cannot tell which of them it saw.
    if (!pooled) table.notes.add(subject, `${show(text)} on line ${line}`, count);
    return typeof categories[0] === "string" ? text.normalize("NFC") : null;
  };
}
