// A whole labelled file, in the form that `fit` takes.

import { show, showList } from "../../errors";
import { type Cell, type FitOptions, HyperboxesError } from "../../index";
import { inputError } from "../errors";
import { columnKind, reasonAgainstTarget } from "./column-kind";
import { MissingValues, NumberReader } from "./numbers";
import { openTable } from "./open";
import {
  cellAt,
  columnKey,
  describeColumn,
  looseName,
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
    throw new HyperboxesError(`--ignore and ${option} both name ${describeColumn(table, wanted)}; drop one`);
  }
  const all = Array.from({ length: table.width }, (_, column) => column);
  const features = all.filter((column) => column !== target && !ignored.includes(column));
  if (features.length === 0) {
    throw new HyperboxesError(`${table.source} has no column to learn from besides the target`);
  }
  return { target, features, ignored, categorical, used };
}

function checkLabels(table: TextTable, y: readonly string[], roles: Roles, missing: MissingValues): void {
  const place = `target ${describeColumn(table, roles.target)}`;
  if (y.length === 0) throw inputError(table.source, place, "every cell is empty; expected class labels");
  const reason = roles.categorical.includes(roles.target) ? undefined : reasonAgainstTarget(y, missing);
  if (reason) {
    const fix = `--categorical ${show(columnKey(table, roles.target))}`;
    const problem = `it ${reason}, and hyperboxes predicts classes. If each value is a class, give ${fix}`;
    throw inputError(table.source, place, problem);
  }
  const spellings = new Map<string, string>();
  for (const label of new Set(y)) {
    const alike = spellings.get(looseName(label));
    if (alike === undefined) spellings.set(looseName(label), label);
    else table.notes.add("Labels that are spelt alike are separate classes", showList([alike, label]));
  }
}

function readFeatures(
  table: TextTable,
  rows: readonly TextRow[],
  roles: Roles,
  options: ReadOptions,
): Cell[][] {
  const missing = new MissingValues(options);
  const holdsNumbers = roles.features.map((column) => {
    if (roles.categorical.includes(column)) return false;
    const cells = rows.map((row) => cellAt(row, column));
    const kind = columnKind(cells, missing);
    if (kind === "mixed")
      table.notes.add(`Read ${describeColumn(table, column)} as text: it mixes words and numbers`);
    return kind === "number";
  });
  const numberColumns = roles.features.filter((_, feature) => holdsNumbers[feature]);
  const otherFixes = (column: number) =>
    `; if the column holds categories, give --categorical ${show(columnKey(table, column))}`;
  const numbers = new NumberReader(table, numberColumns, options, otherFixes);
  numbers.learnMark(rows);
  return rows.map((row) =>
    roles.features.map((column, feature) => {
      if (holdsNumbers[feature]) return numbers.read(row, column);
      const text = cellAt(row, column);
      return missing.amongText(text) ? null : text;
    }),
  );
}

export async function readTrainingData(
  path: string,
  options: ReadOptions & ColumnOptions,
): Promise<TrainingData> {
  const table = await openTable(path, options, [options.target]);
  const batches: TextRow[][] = [];
  for await (const batch of table.batches) batches.push(batch);
  const allRows = batches.flat();
  const roles = assignRoles(table, options);
  if (allRows.length === 0) throw new HyperboxesError(`${table.source} has a header but no rows of data`);
  const { target, features, categorical, used } = roles;
  const rows = allRows.filter((row) => cellAt(row, target) !== "");
  const y = rows.map((row) => cellAt(row, target));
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
