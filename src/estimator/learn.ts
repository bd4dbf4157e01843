// The way from the caller's rows to a fitted state, which is the same for every algorithm.

import { optionError, show } from "../core/errors";
import { Encoder } from "../data/columns";
import { bothBounds, encodeRows } from "../data/intervals";
import { classesOf, type Label } from "../data/labels";
import { withLeaksMarked } from "../data/leaks";
import { learnColumns } from "../data/profile";
import { readRowWeights } from "../data/row-weights";
import { type Scaler, unscaled } from "../data/scaling";
import { type Rows, readTrainingTable, type Table } from "../data/table";
import { refuseMeasurements } from "../data/target-kind";
import { encodeInSteps, type TrainingSet, trainingSetOf } from "../data/training-set";
import { type Fitted, type Scorer, wholeSource } from "../fitted/scorer";
import { learnNovelty } from "../inspect/novelty/learn-novelty";
import type { Steps } from "../workers/steps";
import type { Algorithm, Trainer } from "./algorithm";
import type { FitOptions } from "./options";

export function scalerOf({ algorithm, options }: Trainer<{ readonly scaler: Scaler }>): Scaler {
  return options.scale === false ? unscaled : algorithm.scaler;
}

export function tableToLearn(X: Rows, { featureNames, targetName }: FitOptions): Table {
  return readTrainingTable(X, featureNames ?? null, targetName);
}

/** The options of a fit, in which a `y` that names a column is the target's name. */
export function withTargetName<Options extends FitOptions>(options: Options, y: unknown): Options {
  if (typeof y !== "string") return options;
  if ((options.targetName ?? y) === y) return { ...options, targetName: y };
  throw optionError(
    `y names the column ${show(y)}, but option targetName is ${show(options.targetName)}; give only one`,
  );
}

/** Learns the columns, and encodes the rows by them. The same rows always give the same set. */
export function* prepareTraining<Core extends Scorer>(
  trainer: Trainer<Algorithm<Core>>,
  table: Table,
  y: unknown,
  given: FitOptions,
  willContinue = false,
): Steps<{ encoder: Encoder; set: TrainingSet }> {
  const targets = trainer.algorithm.readLabels(trainer.kind, table, y);
  const classes = Object.freeze(classesOf(targets));
  const { targetName } = given;
  const { keepColumns = [], categorical = [] } = trainer.options;
  if (targetName === undefined || !categorical.includes(targetName))
    refuseMeasurements(classes, table.rows, willContinue, targetName);
  const rowWeights = readRowWeights(given.sampleWeight, table.rows);
  const encoder = yield* learnColumns(bothBounds(table), scalerOf(trainer), keepColumns, willContinue, {
    categorical,
    targetName,
  });
  const samples = table.upper ? encodeRows(encoder, table) : yield* encodeInSteps(encoder, table);
  return { encoder, set: trainingSetOf(encoder.columns, samples, targets, classes, rowWeights) };
}

/** The fitted state, with every column's scale. */
export function* trainOn<Core extends Scorer>(
  { algorithm, kernel }: Trainer<Algorithm<Core>>,
  table: Table,
  { encoder, set }: { encoder: Encoder; set: TrainingSet },
  given: FitOptions,
  willContinue: boolean,
): Steps<Fitted<Core>> {
  const scorer = yield* algorithm.train(set, { kernel, source: wholeSource(table, given), willContinue });
  const bags = algorithm.bagsOf?.(scorer, set);
  const novelty = yield* learnNovelty(kernel, { encoder, scorer }, table, set.samples, bags);
  return algorithm.withTrainedClasses({
    encoder: willContinue ? encoder : new Encoder(withLeaksMarked(set), encoder.names),
    classes: set.classes,
    targetName: given.targetName ?? null,
    notation: given.notation,
    scorer,
    novelty,
  });
}

export function* learn<Core extends Scorer>(
  trainer: Trainer<Algorithm<Core>>,
  table: Table,
  y: unknown,
  given: FitOptions,
  willContinue = false,
): Steps<Fitted<Core>> {
  const prepared = yield* prepareTraining(trainer, table, y, given, willContinue);
  const trained = yield* trainOn(trainer, table, prepared, given, willContinue);
  const fitted = { ...trained, encoder: trained.encoder.readingOnly(trained.scorer.readColumns) };
  yield;
  return trainer.algorithm.stream?.afterFit(fitted, table, y as ArrayLike<Label>, given) ?? fitted;
}
