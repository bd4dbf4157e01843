// Reading, scoring and remembering one batch. No model learns it yet.

import { largestInRows } from "../../core/arrays";
import { isList } from "../../core/options";
import { isDate, numberOf } from "../../data/cells";
import { type Column, type Encoder, UNSEEN_CATEGORY } from "../../data/columns";
import { classesOf, classNumbers } from "../../data/labels";
import { checkRowWeights } from "../../data/row-weights";
import {
  type Cell,
  columnsByName,
  holdsRecords,
  type Rows,
  readTable,
  readTrainingTable,
} from "../../data/table";
import { renumbered } from "../../fitted/fit-record";
import { wholeSource } from "../../fitted/scorer";
import type { Samples } from "../../kernel/contract/prediction";
import type { FitOptions } from "../options";
import { withErrors } from "./alarm";
import { isNewTo, keptRowsOf } from "./memory";
import { noCorrections } from "./recent";
import { withSeenRows } from "./repeats";
import { REFITS, SCORE } from "./settings";
import {
  type KeptRow,
  type Mixable,
  type ScoredRow,
  type Streaming,
  type StreamTrainer,
  withStream,
} from "./state";

export interface Batch {
  readonly rows: readonly KeptRow[];
  /** The names of their cells. */
  readonly names: readonly string[] | null;
  readonly hasNews: boolean;
  readonly scored: readonly ScoredRow[];
  /** 1 for each row that the base model got wrong. Corrections would hide a drift from the alarm. */
  readonly errors: Uint8Array;
}

/** The memory's names, and any other keys of X. */
function namesWith({ stream, targetName }: Streaming<Mixable>, X: Rows, given: FitOptions) {
  const { names, takesNewKeys } = stream;
  if (!names || !takesNewKeys || !(holdsRecords(X) || columnsByName(X))) return names;
  const keys = given.featureNames ?? readTrainingTable(X, null).names ?? [];
  if (keys.length === names.length && keys.every((key, at) => key === names[at])) return names;
  const known = new Set([...names, targetName, given.targetName]);
  const fresh = keys.filter((key) => !known.has(key));
  return fresh.length > 0 ? [...names, ...fresh] : names;
}

/** Undefined for a cell that no column can hold. */
function typeOf(cell: Cell): string | undefined {
  if (isList(cell))
    return Array.prototype.every.call(cell, Number.isFinite) ? `list of ${cell.length}` : undefined;
  if (typeof cell === "number" || typeof cell === "bigint")
    return Number.isFinite(Number(cell)) ? "number" : undefined;
  return isDate(cell)
    ? "date"
    : typeof cell === "string" || typeof cell === "boolean"
      ? typeof cell
      : undefined;
}

/**
 * Prediction takes more than training does: any cell in a column that it does not read, and numbers as text or the
 * reverse. A later refit must not fail on those, so each cell is given its column's type, or is left out.
 */
function conform(rows: readonly KeptRow[], memory: readonly KeptRow[], index: number, column?: Column): void {
  const change = (conformed: (cell: Cell) => Cell) => {
    for (const { cells } of rows)
      if (cells[index] !== null) (cells as Cell[])[index] = conformed(cells[index]);
  };
  if (column?.part !== undefined) return;
  if (column?.kind === "number") change(numberOf);
  else if (column?.kind === "category" && typeof column.categories[0] === "string") change(String);
  else if (column?.kind === "category") change((cell) => String(cell).trim().toLowerCase() === "true");
  else if (rows.some(({ cells }) => cells[index] !== null)) {
    const hasType = ({ cells }: KeptRow) => typeOf(cells[index]) !== undefined;
    const type = typeOf((memory.find(hasType) ?? rows.find(hasType))?.cells[index]);
    change((cell) => (type && typeOf(cell) === type ? cell : null));
  }
}

/** Whether the rows have a new key, a new category among few, or a new value in a constant or empty column. */
function hasNewsFor(encoder: Encoder, { rows: count, lower }: Samples, rows: readonly KeptRow[]): boolean {
  const hasNewCategory = (column: Column, index: number) =>
    column.kind === "category" &&
    column.categories.length <= REFITS.fewCategories &&
    lower.subarray(index * count, (index + 1) * count).includes(UNSEEN_CATEGORY);
  return (
    encoder.columns.some(hasNewCategory) ||
    rows.some(({ cells }) => cells.some((cell, index) => isNewTo(encoder, index, cell)))
  );
}

/** Null if it has no row that counts. It throws for bad rows, before anything has changed. */
export function readBatch<Core extends Mixable>(
  { algorithm, kernel, kind }: StreamTrainer<Core>,
  model: Streaming<Core>,
  X: Rows,
  y: unknown,
  given: FitOptions,
): Batch | null {
  const { encoder, classes, scorer, stream } = model;
  const table = encoder.read(X);
  const labels = algorithm.readLabels(kind, table, y, classes.at(-1));
  const weights = given.sampleWeight && checkRowWeights(given.sampleWeight, table.rows, true);
  const samples = encoder.encode(table);
  if (table.rows === 0 || weights?.every((weight) => weight === 0)) return null;
  const names = namesWith(model, X, given);
  const whole = names && names.length > encoder.width ? readTable(X, names.length, names) : table;
  const rows = keptRowsOf(whole, labels, weights, stream.rows);
  for (let index = 0; index < whole.columns; index++)
    conform(rows, stream.memory, index, encoder.columns[encoder.featuresOf[index]?.[0]]);
  const blockFor = (own: Core) => own.prepare(samples, kernel, wholeSource(table, given));
  const all = scorer.probabilities(kernel, blockFor(scorer));
  const answers =
    scorer === stream.base
      ? largestInRows(all, classes.length)
      : stream.base.classify(kernel, blockFor(stream.base));
  const errors = new Uint8Array(answers).map((_, row) => Number(classes[answers[row]] !== labels[row]));
  const scored: ScoredRow[] = [];
  for (let row = 0; row < table.rows; row++) {
    const probabilities = all.subarray(row * classes.length, (row + 1) * classes.length);
    if (weights?.[row] !== 0)
      scored.push({ label: labels[row], weight: weights?.[row] ?? 1, classes, probabilities });
  }
  return {
    rows,
    names,
    hasNews: hasNewsFor(encoder, samples, rows),
    scored,
    errors: weights ? errors.filter((_, row) => weights[row] > 0) : errors,
  };
}

/** Until the refit that must follow, the scorers have fewer classes than the model. */
function withClassesOf<Core extends Mixable>(
  model: Streaming<Core>,
  rows: readonly KeptRow[],
): Streaming<Core> {
  const given = classesOf(rows.map(({ label }) => label));
  if (given.every((label) => model.classes.includes(label))) return model;
  const classes = Object.freeze(classesOf([...model.classes, ...given]));
  const renumbering = { numbers: classNumbers(model.classes, classes), classCount: classes.length };
  return withStream(
    { ...model, classes },
    {
      classSizes: renumbered(model.stream.classSizes, renumbering, 0),
      fittedSizes: renumbered(model.stream.fittedSizes, renumbering, 0),
      recent: noCorrections(classes.length, 0),
    },
  );
}

/** The rows that were scored before a drift was found say nothing of the model since. */
function scoresAfter({ stream }: Streaming<Mixable>, { scored, errors }: Batch) {
  // No model could have known a new class, and the next one does.
  const ofKnownClasses = scored.filter(({ label, classes }) => classes.includes(label));
  const isAfresh = stream.drift?.foundAt === stream.rows;
  return {
    alarm: withErrors(stream.alarm, errors),
    scored: (isAfresh ? ofKnownClasses : stream.scored.concat(ofKnownClasses)).slice(-SCORE.rows),
    savedScore: isAfresh ? null : stream.savedScore,
    errorCount: errors.reduce((a, b) => a + b),
  };
}

/** Appends the rows to the memory, in place. */
export function withBatch<Core extends Mixable>(
  before: Streaming<Core>,
  batch: Batch,
): { model: Streaming<Core>; errorCount: number } {
  const { rows, names, hasNews } = batch;
  const model = withClassesOf(before, rows);
  const { stream, classes } = model;
  const { recent } = stream;
  const classSizes = [...stream.classSizes];
  for (const row of rows) {
    stream.memory.push(row);
    classSizes[classes.indexOf(row.label)]++;
  }
  const { seen, isRepeat } = withSeenRows(stream.seen, rows);
  const { errorCount, ...scores } = isRepeat ? { errorCount: 0 } : scoresAfter(model, batch);
  const isReviewable = !isRepeat && classes === before.classes;
  const changes = {
    ...scores,
    rows: stream.rows + rows.length,
    streamedRows: stream.streamedRows + rows.length,
    classSizes,
    seen,
    names,
    hasNews: stream.hasNews || hasNews,
    recent: {
      ...recent,
      unreviewed: isReviewable ? recent.unreviewed + rows.length : 0,
      unlearnt: recent.unlearnt + rows.length,
      age: classes === before.classes ? recent.age + rows.length : 0,
    },
  };
  return { model: withStream(model, changes), errorCount };
}
