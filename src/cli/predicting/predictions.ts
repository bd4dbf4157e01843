// The text that `predict` writes, piece by piece, so that memory stays bounded unless the rows are sorted.

import { cellAt, requireColumns, type TextRow } from "../../csv/text-table";
import type { Cell, Label, Model } from "../../index";
import type { ModelInput } from "../input/model-input";
import { formatCsv } from "../output/csv";
import { jsonLine } from "../output/layout";
import type { Progress } from "../progress";
import { type DecisionOptions, decide } from "./decisions";
import { type AnsweredRow, type ColumnChoice, outputColumns } from "./output-rows";

/** Rows times classes in one step, so that memory stays bounded with many classes. */
const STEP_SCORES = 2 ** 18;
/** Sorted rows are written this many at a time. */
const SORTED_STEP_ROWS = 4096;
/** Rows that are alike share the work of finding their reasons, so rows with this many cells are explained together. */
const EXPLAINED_CELLS = 2 ** 16;

export interface PredictionOptions extends DecisionOptions, ColumnChoice {
  readonly keep?: readonly string[];
  readonly json?: boolean;
  readonly onlyFlagged?: boolean;
  readonly sort?: boolean;
  readonly top?: number;
}

interface Step {
  readonly X: Cell[][];
  readonly texts: readonly TextRow[];
}

async function* stepsOf({ classes }: Model, input: ModelInput, progress: Progress): AsyncGenerator<Step> {
  const stepRows = Math.ceil(STEP_SCORES / classes.length);
  for await (const batch of input.batches) {
    const X = input.convert(batch);
    if (batch.length > 0) progress.show(`Predicting line ${batch[0].line}`);
    for (let start = 0; start < batch.length; start += stepRows)
      yield { X: X.slice(start, start + stepRows), texts: batch.slice(start, start + stepRows) };
  }
}

/** A row holds only what the output needs, since sorting keeps them all. `kept` lists columns of the file. */
async function* answered(
  model: Model,
  steps: AsyncIterable<Step>,
  kept: readonly number[],
  options: PredictionOptions,
) {
  const needsCells = options.reasons !== undefined || options.novelty;
  const none: never[] = [];
  let rowsRead = 0;
  for await (const { X, texts } of steps) {
    const decisions = await decide(model, X, options);
    const rows = decisions.map(
      (decision, at): AnsweredRow => ({
        number: ++rowsRead,
        kept: kept.length > 0 ? kept.map((column) => cellAt(texts[at], column)) : none,
        cells: needsCells ? X[at] : none,
        decision,
      }),
    );
    yield options.onlyFlagged ? rows.filter(({ decision }) => decision.prediction === options.sought) : rows;
  }
}

/** The `top` rows by their probability of the class at `place`. Equal ones keep their order. */
async function* ranked(steps: AsyncIterable<AnsweredRow[]>, place: number, top = Infinity) {
  const riskOf = ({ decision }: AnsweredRow) => decision.probabilities[place];
  const best = (rows: AnsweredRow[]) => rows.sort((a, b) => riskOf(b) - riskOf(a)).slice(0, top);
  let held: AnsweredRow[] = [];
  let cutoff = -1;
  for await (const rows of steps) {
    for (const row of rows) if (riskOf(row) > cutoff) held.push(row);
    if (held.length < 2 * top) continue;
    held = best(held);
    cutoff = riskOf(held[top - 1]);
  }
  held = best(held);
  for (let start = 0; start < held.length; start += SORTED_STEP_ROWS)
    yield held.slice(start, start + SORTED_STEP_ROWS);
}

async function* gathered(steps: AsyncIterable<AnsweredRow[]>, leastRows: number) {
  let held: AnsweredRow[] = [];
  for await (const rows of steps) {
    for (const row of rows) held.push(row);
    if (held.length < leastRows) continue;
    yield held;
    held = [];
  }
  yield held;
}

function formatJsonLines(names: readonly string[], rows: readonly (readonly unknown[])[]): string {
  const toRecord = (cells: readonly unknown[]) =>
    Object.fromEntries(names.map((name, at) => [name, cells[at]]));
  return rows.map((cells) => jsonLine(toRecord(cells))).join("");
}

async function* mapped<From, To>(items: AsyncIterable<From>, map: (item: From) => To | Promise<To>) {
  for await (const item of items) yield await map(item);
}

export async function* predictions(
  model: Model,
  input: ModelInput,
  options: PredictionOptions,
  progress: Progress,
): AsyncGenerator<string> {
  const { json, workers, sought, top, onlyFlagged = false } = options;
  const isSorted = options.sort === true || top !== undefined;
  const kept = requireColumns(input.table, "keep", options.keep);
  const keptNames = kept.map((column) => input.table.names?.[column] ?? `column_${column + 1}`);
  const { names, cellsOf } = outputColumns(model, keptNames, options, isSorted || onlyFlagged);
  const format = (rows: readonly (readonly unknown[])[]) =>
    json ? formatJsonLines(names, rows) : formatCsv(rows);
  // Alone on its line, an empty cell would read as no row at all.
  const lineOf = new Map(
    [...model.classes, null].map((label) => [label, format([[label]]).replace(/^\n$/, '""\n')]),
  );
  const formatLabels = (labels: readonly (Label | null)[]) =>
    labels.map((label) => lineOf.get(label)).join("");
  const formatRows = (rows: AnsweredRow[]) =>
    names.length === 1
      ? formatLabels(rows.map(({ decision }) => decision.prediction))
      : format(cellsOf(rows));
  const steps = stepsOf(model, input, progress);
  const answers = answered(model, steps, kept, options);
  const rows = options.reasons ? gathered(answers, EXPLAINED_CELLS / model.columns.length) : answers;
  const needsOnlyLabels = names.length === 1 && (options.threshold ?? options.minConfidence) === undefined;
  const pieces = needsOnlyLabels
    ? mapped(steps, async ({ X }) =>
        formatLabels(workers ? await model.predictAsync(X, { workers }) : model.predict(X)),
      )
    : mapped(isSorted ? ranked(rows, model.classes.indexOf(sought as Label), top) : rows, formatRows);
  // The header waits for the first rows, so that a file which fails at once prints nothing.
  let header = json ? "" : formatCsv([names]);
  for await (const piece of pieces) {
    yield header + piece;
    header = "";
  }
  yield header;
}
