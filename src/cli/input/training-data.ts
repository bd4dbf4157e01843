// A whole labelled file, in the form that `fit` takes.

import { show, showList } from "../../core/errors";
import { type Cell, type FitOptions, HyperboxesError } from "../../index";
import { inputError } from "../errors";
import { columnKinds, reasonAgainstTarget } from "./column-kind";
import { MissingValues, NumberReader } from "./numbers";
import { openTable } from "./open";
import { spellingKey } from "./spellings";
import {
  cellAt,
  columnKey,
  columnTitle,
  type ReadOptions,
  requireColumn,
  requireColumns,
  type TextRow,
  type TextTable,
} from "./table";

export interface ColumnOptions {
  readonly target: string;
  readonly ignore?: readonly string[];
  readonly categorical?: readonly string[];
  readonly use?: readonly string[];
}

export interface TrainingData {
  readonly table: TextTable;
  readonly X: Cell[][];
  readonly y: string[];
  readonly fitOptions: FitOptions;
  /** Places in X of the columns to use even if they look like identifiers. */
  readonly keepColumns: number[];
  readonly roles: Roles;
  readonly unlabelledRows: number;
}

/** Columns of the file, from 0. */
interface Roles {
  readonly target: number;
  /** In the order of X. */
  readonly features: readonly number[];
  readonly ignored: readonly number[];
  readonly categorical: readonly number[];
  readonly used: readonly number[];
}

function assignRoles(table: TextTable, options: ColumnOptions): Roles {
  const target = requireColumn(table, "--target", options.target);
  const ignored = requireColumns(table, "--ignore", options.ignore);
  const categorical = requireColumns(table, "--categorical", options.categorical);
  const used = requireColumns(table, "--use", options.use);
  const wanted = ignored.find((column) => column === target || used.includes(column));
  if (wanted !== undefined) {
    const option = wanted === target ? "--target" : "--use";
    throw new HyperboxesError(`--ignore and ${option} both name ${columnTitle(table, wanted)}; drop one`);
  }
  const all = Array.from({ length: table.width }, (_, column) => column);
  const features = all.filter((column) => column !== target && !ignored.includes(column));
  if (features.length === 0) {
    throw new HyperboxesError(`${table.source} has no column to learn from besides the target`);
  }
  return { target, features, ignored, categorical, used };
}

/** An accented letter has two encodings that look the same, and macOS writes the rarer one. */
export function textAt(row: TextRow, column: number): string {
  return cellAt(row, column).normalize("NFC");
}

/** "Yes" and "yes." may be one value, but "a" and "A" may be two, so the user decides. */
export function noteAlikeSpellings(table: TextTable, column: number, texts: readonly string[]): void {
  const subject = `Kept values of ${columnTitle(table, column)} apart that are spelt alike`;
  const spellings = new Map<string | number, string>();
  for (const text of new Set(texts)) {
    const key = spellingKey(text);
    const alike = spellings.get(key);
    if (alike === undefined) spellings.set(key, text);
    else table.notes.add(subject, showList([alike, text]));
  }
}

function checkLabels(table: TextTable, y: readonly string[], roles: Roles, missing: MissingValues): void {
  const place = `target ${columnTitle(table, roles.target)}`;
  const reason = roles.categorical.includes(roles.target) ? undefined : reasonAgainstTarget(y, missing);
  if (reason) {
    const fix = `--categorical ${show(columnKey(table, roles.target))}`;
    const problem = `it ${reason}, and hyperboxes predicts classes. If each value is a class, give ${fix}`;
    throw inputError(table.source, place, problem);
  }
  noteAlikeSpellings(table, roles.target, y);
}

export function readFeatures(
  table: TextTable,
  rows: readonly TextRow[],
  roles: Pick<Roles, "features" | "categorical">,
  options: ReadOptions,
): Cell[][] {
  const missing = new MissingValues(options);
  const undeclared = roles.features.filter((column) => !roles.categorical.includes(column));
  const kinds = columnKinds(rows, undeclared, missing);
  const holdsNumbers = roles.features.map((column) => {
    const kind = kinds.get(column);
    if (kind === undefined) return false;
    if (kind === "mixed")
      table.notes.add(`Read ${columnTitle(table, column)} as text: it mixes words and numbers`);
    if (kind === "number") return true;
    const texts = rows.map((row) => textAt(row, column)).filter((text) => !missing.amongText(text));
    noteAlikeSpellings(table, column, texts);
    return false;
  });
  const numberColumns = roles.features.filter((_, feature) => holdsNumbers[feature]);
  const otherFixes = (column: number) =>
    `; if the column holds categories, give --categorical ${show(columnKey(table, column))}`;
  const numbers = new NumberReader(table, numberColumns, options, otherFixes);
  numbers.learnMark(rows);
  return rows.map((row) =>
    roles.features.map((column, feature) => {
      if (holdsNumbers[feature]) return numbers.read(row, column);
      const text = textAt(row, column);
      return missing.amongText(text) ? null : text;
    }),
  );
}

export async function readAllRows(table: TextTable): Promise<TextRow[]> {
  const batches: TextRow[][] = [];
  for await (const batch of table.batches) batches.push(batch);
  return batches.flat();
}

/** Only an empty target means no label. */
export function labelledRows(table: TextTable, allRows: readonly TextRow[], target: number): TextRow[] {
  if (allRows.length === 0) throw new HyperboxesError(`${table.source} has a header but no rows of data`);
  const rows = allRows.filter((row) => cellAt(row, target) !== "");
  if (rows.length > 0) return rows;
  const place = `target ${columnTitle(table, target)}`;
  throw inputError(table.source, place, "every cell is empty; expected class labels");
}

export async function readTrainingData(
  path: string,
  options: ReadOptions & ColumnOptions,
): Promise<TrainingData> {
  const table = await openTable(path, options, [options.target]);
  const allRows = await readAllRows(table);
  const roles = assignRoles(table, options);
  const { target, features, categorical, used } = roles;
  const rows = labelledRows(table, allRows, target);
  const y = rows.map((row) => textAt(row, target));
  checkLabels(table, y, roles, new MissingValues(options));
  const { names } = table;
  return {
    table,
    X: readFeatures(table, rows, roles, options),
    y,
    fitOptions: names
      ? { featureNames: features.map((column) => names[column]), targetName: names[target] }
      : {},
    keepColumns: [...categorical, ...used].map((column) => features.indexOf(column)).filter((at) => at >= 0),
    roles,
    unlabelledRows: allRows.length - rows.length,
  };
}
