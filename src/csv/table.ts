// A whole file, in the form that `fit` and `predict` take.

import { HyperboxesError } from "../core/errors";
import type { Label } from "../data/labels";
import type { Notation } from "../data/notation";
import type { Cell, Rows } from "../data/table";
import type { Collector } from "./collector";
import type { ColumnKind } from "./column-kind";
import { asInput, cellOf, type ReadColumn, readColumns } from "./columns";
import { labelsAsWritten, labelsOfModel, requireClasses } from "./labels";
import type { Plan } from "./plan";
import { valueReaders } from "./readers";
import { columnName, type TextTable, targetError } from "./text-table";

/** How one column of the file was read. */
export interface CsvColumn {
  /** `"Unnamed: 0"` and so on where the header has no name, and `"column 1"` and so on where there is no header. */
  readonly name: string;
  /** An `"identifier"` was left out of `X` to save memory. The model may leave out more, as `model.columns` says. */
  readonly role: "feature" | "target" | "set aside" | "ignored" | "identifier";
  /** Undefined if the column was not read. */
  readonly kind?: ColumnKind;
}

/** What `readCsv` and `parseCsv` return. Train with `model.fit(table.X, table.y, table.fitOptions)`. */
export interface CsvTable {
  /** The features, as an object of columns, for `fit`, `predict` and the functions that evaluate. */
  readonly X: Rows;
  /** The labels, or none if no target was named. They are text, unless a given model has other classes. */
  readonly y: Label[];
  /** The names of the columns, and how the file writes numbers and dates, for the model to remember. */
  readonly fitOptions: { featureNames?: string[]; targetName?: string; notation?: Notation };
  /** For the model's option of this name: the columns of `X` that `categorical` and `use` name. */
  readonly keepColumns: string[];
  /** For the model's option of this name: the columns that `categorical` names, if any. */
  readonly categorical: string[] | undefined;
  /** How many rows `X` has. */
  readonly rowCount: number;
  /** How many more rows were left out for having no label. */
  readonly unlabelledRows: number;
  /** Every column of the file, in its order. */
  readonly columns: readonly CsvColumn[];
  /** The cells of each column that the option `setAside` names, under its key. */
  readonly setAside: Readonly<Partial<Record<string, Cell[]>>>;
  /** Sentences for the user, on rows that were skipped and on cells that could have been read another way. */
  readonly notes: readonly string[];
  /** The cells of one row of `X`, as `predictOne` and `explain` take them. */
  row(row: number): Cell[];
  /** The line of the file, from 1, on which this row starts. */
  lineOf(row: number): number;
}

/** With what the command line needs besides. */
export interface WholeTable extends CsvTable {
  readonly table: TextTable;
}

function readLabels(file: Collector, { target: place, kept }: Plan): Label[] {
  if (place === undefined) return [];
  if (file.rows === 0) throw targetError(file.table, place, "every cell is empty; expected class labels");
  const target = file.targetAt(place);
  const { model } = file.options;
  if (!model && !kept.includes(place)) requireClasses(target);
  const labels = model ? labelsOfModel(target, model) : labelsAsWritten(target);
  const codes = target.store.toCodes();
  const y = new Array<Label>(codes.length);
  for (let row = 0; row < codes.length; row++) y[row] = labels[codes[row]];
  return y;
}

function describeColumns(
  file: Collector,
  plan: Plan,
  places: readonly number[],
  read: readonly ReadColumn[],
) {
  const { table, identifiers } = file;
  const columns = Array.from({ length: table.width }, (_, place): CsvColumn => {
    const name = columnName(table, place);
    if (place === plan.target) return { name, role: "target", kind: "category" };
    return { name, role: identifiers.has(place) ? "identifier" : "ignored" };
  });
  // Backwards, so that a model's feature that is also set aside counts as a feature.
  for (const [at, place] of [...places.entries()].reverse()) {
    const role = at < places.length - plan.aside.length ? "feature" : "set aside";
    if (place >= 0) columns[place] = { ...columns[place], role, kind: read[at].kind };
  }
  return columns;
}

function rowReader(columns: readonly ReadColumn[]): (row: number) => Cell[] {
  return (row) => columns.map((column) => cellOf(column, row));
}

function trainingOptionsOf(
  { table, options }: Collector,
  plan: Plan,
  features: Plan["features"],
  notation: Notation,
) {
  if (options.model) return { fitOptions: {}, keepColumns: [], categorical: undefined };
  const { target, kept } = plan;
  const namesOf = (columns: Plan["features"]) => columns.map(({ name }) => name);
  const categorical = namesOf(features.filter(({ kind }) => kind === "category"));
  // Without a header the target gets a name only where the model must be told that its values are classes.
  const isTargetKept = target !== undefined && kept.includes(target);
  const targetName =
    target !== undefined && (table.names || isTargetKept) ? columnName(table, target) : undefined;
  if (isTargetKept && targetName) categorical.push(targetName);
  return {
    fitOptions: { featureNames: namesOf(features), targetName, notation },
    keepColumns: namesOf(features.filter(({ place }) => kept.includes(place))),
    categorical: categorical.length > 0 ? categorical : undefined,
  };
}

export function finishTable(file: Collector): WholeTable {
  const plan = file.end();
  const { table, options, rows: rowCount, unlabelledRows } = file;
  if (rowCount + unlabelledRows === 0 && (plan.target !== undefined || !options.model))
    throw new HyperboxesError(`${table.source} has a header but no rows of data`);
  const y = readLabels(file, plan);
  const planned = plan.features.filter(({ place }) => !file.identifiers.has(place));
  if (planned.length === 0) throw new HyperboxesError(`${table.source} has only identifiers to learn from`);
  const readers = valueReaders(table, file.missing, options, options.model?.notation);
  const read = readColumns(file, readers, [...planned, ...plan.aside]);
  const features = read.slice(0, planned.length);
  const places = [...planned, ...plan.aside].map(({ place }) => place);
  const row = rowReader(features);
  const cellsOf = (column: ReadColumn) => Array.from({ length: rowCount }, (_, at) => cellOf(column, at));
  const notation = { decimal: readers.number.style, dateOrder: readers.date.style };
  const takesOnlyLists = options.model?.columns[0].name === null;
  file.stores.clear();
  return {
    table,
    X: takesOnlyLists
      ? Array.from({ length: rowCount }, (_, at) => row(at))
      : Object.fromEntries(features.map((column) => [column.name, asInput(column)])),
    y,
    ...trainingOptionsOf(file, plan, planned, notation),
    rowCount,
    unlabelledRows,
    columns: describeColumns(file, plan, places, read),
    setAside: Object.fromEntries(read.slice(planned.length).map((column) => [column.name, cellsOf(column)])),
    notes: table.notes.list(),
    row,
    lineOf: file.lineFinder(),
  };
}
