// A whole labelled file, in the form that a trained model takes.

import { show, showList } from "../../core/errors";
import { type Cell, HyperboxesError, type Label, type Model } from "../../index";
import { inputError } from "../errors";
import { reasonAgainstTarget } from "./column-kind";
import type { OpenedModel } from "./model-file";
import { fitToModel, type ModelInput, type ModelInputOptions, namesOf } from "./model-input";
import { MissingValues } from "./numbers";
import { openTable } from "./open";
import { spellingFinder } from "./spellings";
import {
  cellInputError,
  columnTitle,
  listColumns,
  nameFinder,
  requireColumn,
  type TextRow,
  type TextTable,
} from "./table";
import { labelledRows, noteAlikeSpellings, readAllRows, readFeatures, textAt } from "./training-data";

export interface LabelledOptions extends ModelInputOptions {
  readonly target?: string;
}

export interface LabelledData {
  readonly table: TextTable;
  readonly X: Cell[][];
  readonly y: Label[];
  readonly unlabelledRows: number;
}

function findTarget(table: TextTable, { targetName }: Model, given: string | undefined): number {
  if (given !== undefined) return requireColumn(table, "--target", given);
  const place = targetName === null ? -1 : nameFinder(table)(targetName);
  if (place >= 0) return place;
  const reason =
    targetName === null
      ? "The model has no name for its target"
      : `${table.source} lacks the model's target, ${show(targetName)}`;
  throw new HyperboxesError(`${reason}; name the column of labels with --target. ${listColumns(table)}`);
}

/** A model trained in code may have numbers or booleans for classes. */
function labelReader(table: TextTable, target: number, { classes }: Model): (row: TextRow) => Label {
  const named = classes.filter((label) => label !== null);
  const known = new Map(named.map((label) => [String(label).normalize("NFC"), label]));
  const spelt = spellingFinder(named);
  const type = typeof (named[0] ?? "");
  return (row) => {
    const text = textAt(row, target);
    const exact = known.get(text);
    if (exact !== undefined) return exact;
    const fitting = spelt(text);
    if (fitting.length > 1)
      throw cellInputError(
        table,
        row,
        target,
        `could be any of the classes ${showList(fitting)}; use the exact spelling`,
      );
    if (fitting.length === 1) {
      table.notes.add(
        "Read other spellings as the model's classes",
        `${show(text)} as ${show(fitting[0])} on line ${row.line}`,
      );
      return fitting[0];
    }
    if (type === "string") return text;
    if (type === "number" && Number.isFinite(Number(text))) return Number(text);
    if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    throw cellInputError(
      table,
      row,
      target,
      `is not a ${type}, as the model's classes are: ${showList(named)}`,
    );
  };
}

function checkNewLabels(table: TextTable, target: number, model: Model, y: Label[], missing: MissingValues) {
  const known = new Set(model.classes);
  const fresh = y.filter((label) => !known.has(label));
  if (fresh.length === 0) return;
  const reason = fresh.length === y.length && reasonAgainstTarget(fresh.map(String), missing);
  if (reason) {
    const problem = `it ${reason}; expected classes such as ${showList(model.classes)}`;
    throw inputError(table.source, `target ${columnTitle(table, target)}`, problem);
  }
  table.notes.add(`Some labels are new to the model: ${showList([...new Set(fresh)])}`);
  noteAlikeSpellings(table, target, fresh.map(String));
}

/** A column that was constant or empty in training comes into use once it varies, so `update` needs its cells. */
function addIdleColumns(
  X: Cell[][],
  rows: TextRow[],
  model: Model,
  input: ModelInput,
  options: LabelledOptions,
) {
  for (const [at, column] of model.columns.entries()) {
    const place = input.places[at];
    if (place < 0 || (column.reason !== "constant" && column.reason !== "empty")) continue;
    const roles = { features: [place], categorical: typeof model.constantOf(at) === "string" ? [place] : [] };
    for (const [row, [cell]] of readFeatures(input.table, rows, roles, options).entries()) X[row][at] = cell;
  }
}

export async function readLabelledData(
  path: string,
  { model, columns }: OpenedModel,
  options: LabelledOptions,
  willLearn = false,
): Promise<LabelledData> {
  const targetName = options.target ?? model.targetName ?? [];
  const table = await openTable(path, options, namesOf(columns).concat(targetName));
  const allRows = await readAllRows(table);
  const target = findTarget(table, model, options.target);
  const input = fitToModel(table, columns, options, target);
  const rows = labelledRows(table, allRows, target);
  const y = rows.map(labelReader(table, target, model));
  checkNewLabels(table, target, model, y, new MissingValues(options));
  const X = input.convert(rows);
  if (willLearn) addIdleColumns(X, rows, model, input, options);
  return { table, X, y, unlabelledRows: allRows.length - rows.length };
}
