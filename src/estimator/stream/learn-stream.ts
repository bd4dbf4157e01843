// `partialFit` for the models that follow a stream: what a batch sets off, and when.

import { sum } from "../../core/arrays";
import type { Label } from "../../data/labels";
import type { Rows } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { withCurrentNovelty } from "../../inspect/novelty/update-novelty";
import { tableToLearn } from "../learn";
import type { FitOptions } from "../options";
import { alarmedRows, isSuddenAlarm, silentAlarm } from "./alarm";
import { type Batch, readBatch, withBatch } from "./batch";
import { withoutRows, withRowsOfFit } from "./begin";
import { hasDrifted, withoutEarlierRows } from "./drift";
import { mostRowsFor, thinned } from "./memory";
import { reviewed, withBestMixture, withRecentModel } from "./recent";
import { afterBatches, fitForStream, refitCostOf, refitted } from "./refit";
import { DRIFT, MEMORY, RECENT, REFITS, SCORE } from "./settings";
import { fillUnreadCells, withStandIns } from "./stand-ins";
import { type Mixable, type Stream, type Streaming, type StreamTrainer, withStream } from "./state";

/** Credit bounds the time that refits take for each row. Rows that come one by one earn less, since their caller is waiting. */
function withCreditFor<Core extends Mixable>(model: Streaming<Core>, rows: number): Streaming<Core> {
  const rate = Math.min(REFITS.mostCredit, REFITS.leastCredit + (rows - 1) / REFITS.rowsACredit);
  const most = REFITS.savedRefits * refitCostOf(model.stream);
  return withStream(model, { credit: Math.min(most, model.stream.credit + rate * rows) });
}

function needsRefit(stream: Stream<Mixable>, hasReason: boolean): boolean {
  const { memory, classSizes, fittedSizes, hasNews, credit } = stream;
  const fitted = sum(fittedSizes);
  const unlearnt = sum(classSizes) - fitted;
  if (memory.length <= REFITS.alwaysRows || unlearnt >= REFITS.forcedGrowth * fitted) return true;
  const hasGrown =
    unlearnt >= Math.min(REFITS.growth * fitted, memory.length) ||
    classSizes.some((size, label) => size > (1 + REFITS.classGrowth) * fittedSizes[label]);
  return (hasGrown || hasNews || hasReason) && credit >= refitCostOf(stream);
}

/** The rows under an alarm are tested when they are enough, and again whenever they have doubled. */
function isAlarmDue({ alarm }: Stream<Mixable>): boolean {
  const { handledRows } = alarm;
  const rows = alarmedRows(alarm);
  const hasBecomeTestable = handledRows < DRIFT.leastRows && rows >= DRIFT.leastRows;
  return rows > 0 && (rows >= 2 * handledRows || hasBecomeTestable);
}

/** How many of the newest rows have come since a drift, or 0 if none is found. */
function rowsSinceDrift<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  { isAlarmed, willRefit, batchRows }: { isAlarmed: boolean; willRefit: boolean; batchRows: number },
): number {
  const { memory, alarm } = model.stream;
  const inOrder = Math.floor(MEMORY.newestShare * mostRowsFor(model.encoder.columns.length));
  const alarmed = Math.min(alarmedRows(alarm), Math.max(inOrder, batchRows), memory.length - 1);
  if (isAlarmed && alarmed >= DRIFT.leastRows) {
    const test = { count: alarmed, end: memory.length - alarmed, leastZ: DRIFT.zAfterAlarm };
    return hasDrifted(trainer, model, test) ? alarmed : 0;
  }
  // Stand-ins are in no order of time.
  if (!willRefit || memory.length < DRIFT.leastRoutineRows || memory[0].group !== undefined) return 0;
  const count = Math.floor(DRIFT.routineShare * memory.length);
  return hasDrifted(trainer, model, { count, end: memory.length - 2 * count, leastZ: DRIFT.zOtherwise })
    ? count
    : 0;
}

/** What was known of the errors and corrections of the model before the drift does not hold for its successor. */
function afterDrift<Core extends Mixable>(model: Streaming<Core>, count: number): Streaming<Core> {
  const { recent, base } = model.stream;
  const factor = RECENT.leastGain / Math.max(RECENT.leastGain, ...recent.gains.map(Math.abs));
  return withStream(model, {
    alarm: silentAlarm(base.record.outOfBag),
    recent: {
      ...recent,
      gains: recent.gains.map((gain) => 2 * factor * gain),
      biases: recent.biases.map(() => 0),
    },
    ...(count >= SCORE.outdatedRows && { scored: [], savedScore: null }),
  });
}

function withinLimit<Core extends Mixable>(model: Streaming<Core>): Streaming<Core> {
  const { memory, classSizes } = model.stream;
  const most = mostRowsFor(model.encoder.columns.length);
  if (memory.length <= MEMORY.slack * most + classSizes.length) return model;
  return withStream(model, { memory: thinned(memory, model.classes, classSizes, most) });
}

function learnBatch<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  before: Streaming<Core>,
  batch: Batch,
): Streaming<Core> {
  const { forget = true } = trainer.options;
  const { length: rows } = batch.rows;
  const added = withBatch(before, batch);
  let model = withCreditFor(added.model, rows);
  const { alarm, recent, memory, earlier, streamedRows } = model.stream;
  const hasNewClass = model.classes !== before.classes;
  const isAlarmed = isAlarmDue(model.stream);
  const isSurprise = hasNewClass || (isAlarmed && isSuddenAlarm(alarm));
  const isEarlyError = added.errorCount > 0 && streamedRows <= REFITS.promptRows && !earlier;
  const willRefit = hasNewClass || needsRefit(model.stream, isSurprise || isEarlyError);
  const drifted = forget ? rowsSinceDrift(trainer, model, { isAlarmed, willRefit, batchRows: rows }) : 0;
  if (isAlarmed) model = withStream(model, { alarm: { ...alarm, handledRows: alarmedRows(alarm) } });
  const isReviewDue = recent.unreviewed >= Math.max(RECENT.batchRows, RECENT.reviewShare * memory.length);
  if (!willRefit && drifted === 0 && !(forget && isReviewDue)) return withinLimit(model);
  if (forget) model = reviewed(trainer, model);
  model = withinLimit(drifted > 0 ? withoutEarlierRows(model, drifted) : model);
  if (willRefit || drifted > 0) model = refitted(trainer, model, before.classes, isSurprise);
  if (drifted > 0) model = afterDrift(model, drifted);
  return forget ? withBestMixture(trainer, withRecentModel(trainer, model, rows)) : model;
}

function learnFirstBatch<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  X: Rows,
  y: unknown,
  given: FitOptions,
): Streaming<Core> {
  const table = tableToLearn(X, given);
  const fitted = fitForStream(trainer, table, y, given);
  const scorer = afterBatches(trainer, fitted, fitted.scorer.record.classSizes);
  return withStream(withRowsOfFit({ ...fitted, scorer }, table, y as ArrayLike<Label>, given), {
    hasBegun: true,
  });
}

export function streamOf<Core extends Mixable>(fitted: Fitted<Core>): Streaming<Core> {
  return fitted.stream ? (fitted as Streaming<Core>) : withoutRows(fitted);
}

/** `earlier` is null for the first batch. */
export function learnFromStream<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  earlier: Fitted<Core> | null,
  X: Rows,
  y: unknown,
  given: FitOptions,
): Fitted<Core> {
  if (!earlier) return learnFirstBatch(trainer, X, y, given);
  let model = streamOf(earlier);
  const { lacksRows } = model.stream;
  if (lacksRows) model = withStandIns(trainer, model);
  const batch = readBatch(trainer, model, X, y, given);
  if (!batch) return earlier;
  if (lacksRows) fillUnreadCells(model, batch.rows);
  if (!model.stream.hasBegun) {
    const base = afterBatches(trainer, model, model.stream.classSizes);
    model = withStream({ ...model, scorer: base }, { base, hasBegun: true });
  }
  const { memory } = model.stream;
  const { length } = memory;
  try {
    const learnt = learnBatch(trainer, model, batch);
    return learnt.stream.earlier ? withCurrentNovelty(trainer.kernel, earlier, learnt, X) : learnt;
  } catch (error) {
    memory.length = length;
    throw error;
  }
}
