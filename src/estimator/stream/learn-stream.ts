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
import { type DriftTest, hasDrifted, withoutEarlierRows } from "./drift";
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
  const hasClassGrownBy = (growth: number) =>
    classSizes.some((size, label) => size > (1 + growth) * fittedSizes[label]);
  if (memory.length <= REFITS.alwaysRows || unlearnt >= REFITS.forcedGrowth * fitted) return true;
  if (hasClassGrownBy(REFITS.forcedClassGrowth)) return true;
  const hasGrown =
    unlearnt >= Math.min(REFITS.growth * fitted, memory.length) || hasClassGrownBy(REFITS.classGrowth);
  return (hasGrown || hasNews || hasReason) && credit >= refitCostOf(stream);
}

/** The rows under an alarm are tested when they are enough, and again whenever they have doubled, but not while in debt. */
function isAlarmDue({ alarm, credit }: Stream<Mixable>): boolean {
  const { handledRows } = alarm;
  const rows = alarmedRows(alarm);
  const hasBecomeTestable = handledRows < DRIFT.leastRows && rows >= DRIFT.leastRows;
  return rows > 0 && (rows >= 2 * handledRows || hasBecomeTestable) && credit > 0;
}

/** The test for drift that is due, if any: of the rows under an alarm, or else of the newest before a refit. */
function dueTestOf(
  { encoder, stream }: Streaming<Mixable>,
  batchRows: number,
  willRefit: boolean,
): DriftTest | null {
  const { memory, alarm } = stream;
  const mostRows = batchRows < RECENT.batchRows ? DRIFT.mostSingleRows : DRIFT.mostRows;
  const unthinned = Math.max(batchRows, Math.floor(MEMORY.newestShare * mostRowsFor(encoder.columns.length)));
  const alarmed = Math.min(alarmedRows(alarm), unthinned, memory.length - 1);
  if (isAlarmDue(stream) && alarmed >= DRIFT.leastRows)
    return { count: alarmed, end: memory.length - alarmed, leastZ: DRIFT.zAfterAlarm, mostRows };
  // Stand-ins are in no order of time.
  if (!willRefit || memory.length < DRIFT.leastRoutineRows || memory[0].group !== undefined) return null;
  const count = Math.floor(DRIFT.routineShare * memory.length);
  return { count, end: memory.length - 2 * count, leastZ: DRIFT.zOtherwise, mostRows };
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

/** Decides on a refit, and runs any test for drift. `drifted` is the number of rows since a drift, or 0. */
function decide<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  { rows, errorCount, hasNewClass }: { rows: number; errorCount: number; hasNewClass: boolean },
) {
  const { stream } = model;
  const { alarm, earlier, streamedRows, credit } = stream;
  const isAlarmed = isAlarmDue(stream);
  const isSurprise = hasNewClass || (isAlarmed && isSuddenAlarm(alarm));
  const isEarlyError = errorCount > 0 && streamedRows <= REFITS.promptRows && !earlier;
  const willRefit = hasNewClass || needsRefit(stream, isSurprise || isEarlyError);
  const test = trainer.options.forget === false ? null : dueTestOf(model, rows, willRefit);
  const drifted = test && hasDrifted(trainer, model, test) ? test.count : 0;
  const changes = {
    alarm: isAlarmed ? { ...alarm, handledRows: alarmedRows(alarm) } : alarm,
    credit: credit - (test ? DRIFT.costOfRow * Math.min(test.count, test.mostRows) : 0),
  };
  return {
    model: isAlarmed || test ? withStream(model, changes) : model,
    willRefit: willRefit || drifted > 0,
    isSurprise,
    drifted,
  };
}

function learnBatch<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  before: Streaming<Core>,
  batch: Batch,
): Streaming<Core> {
  const { forget = true, maxBoxes } = trainer.options;
  const { length: rows } = batch.rows;
  const { model: added, errorCount } = withBatch(before, batch);
  const hasNewClass = added.classes !== before.classes;
  let { model, willRefit, isSurprise, drifted } = decide(trainer, withCreditFor(added, rows), {
    rows,
    errorCount,
    hasNewClass,
  });
  const { recent, base } = model.stream;
  const isReviewDue = recent.unreviewed >= (model.scorer === base ? RECENT.batchRows : RECENT.promptRows);
  if (!willRefit && !(forget && isReviewDue)) return withinLimit(model);
  if (forget) model = reviewed(trainer, model);
  model = withinLimit(drifted > 0 ? withoutEarlierRows(model, drifted) : model);
  // The small refits after a drift soon replace each other, so a caller with single rows does not wait for full ones.
  const isQuick =
    model.stream.drift &&
    rows < RECENT.batchRows &&
    model.stream.memory.length < REFITS.fixedCost &&
    !maxBoxes;
  const { algorithm } = trainer;
  const refitter = isQuick
    ? { ...trainer, algorithm: { ...algorithm, train: algorithm.trainQuickly } }
    : trainer;
  if (willRefit) model = refitted(refitter, model, before.classes, isSurprise);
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
  const scorer = afterBatches(trainer, fitted);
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
    const base = afterBatches(trainer, model);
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
