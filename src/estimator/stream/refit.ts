// Fitting the base model again on the memory. If that holds all that the model knows, this is an ordinary fit.
// Otherwise the earlier model stays a term of the base, and its encoder is kept for its sake.

import { sum } from "../../core/arrays";
import { power } from "../../core/math";
import type { Encoder } from "../../data/columns";
import { LEAST_NAMED_ROWS } from "../../data/identifiers";
import { classNumbers, type Label, rowsByClass } from "../../data/labels";
import { isMask, unmasked } from "../../data/masks";
import { readRowWeights } from "../../data/row-weights";
import type { Table } from "../../data/table";
import { trainingSetOf } from "../../data/training-set";
import type { FitRecord } from "../../fitted/fit-record";
import { type Fitted, wholeSource } from "../../fitted/scorer";
import { finish } from "../../workers/steps";
import { prepareTraining, trainOn } from "../learn";
import type { FitOptions } from "../options";
import {
  extendedEncoder,
  readableColumns,
  unlearntRowsOf,
  withAbsences,
  withFormerCategories,
  withoutConstants,
} from "./columns";
import { hasStandIns, isNewTo, labelsOf, tableOf, trainingWeightsOf } from "./memory";
import { encodedRowsOf, logProbabilitiesOf } from "./recent";
import { EARLIER, REFITS } from "./settings";
import { type Mixable, type Stream, type Streaming, type StreamTrainer, withStream } from "./state";

/** A model may rule out a class that it has never seen by hundreds of logits. */
const SMALLEST_SHARE = 1e-300;

type Earlier<Core> = NonNullable<Stream<Core>["earlier"]>;

export function refitCostOf({ memory }: Stream<Mixable>): number {
  return memory.length + REFITS.fixedCost;
}

function recordOf({ record }: Mixable, classSizes: readonly number[]): FitRecord {
  return { outOfBag: record.outOfBag, fingerprint: null, classSizes };
}

/** Stand-ins are made from what the model has learnt, so a score on them would flatter it. */
function recordAfter({ stream }: Streaming<Mixable>, refit: Mixable): FitRecord {
  return recordOf(hasStandIns(stream.memory) ? stream.base : refit, stream.classSizes);
}

/** The scorer as it is, except that it no longer takes any rows for those of its fit. */
export function afterBatches<Core extends Mixable>(
  { algorithm }: StreamTrainer<Core>,
  { scorer, encoder }: Fitted<Core>,
  record = recordOf(scorer, scorer.record.classSizes),
): Core {
  const biases = new Float64Array(record.classSizes.length);
  return algorithm.mix({
    terms: [{ scorer, share: 1 }],
    biases,
    columns: encoder.columns,
    main: scorer,
    record,
  });
}

/** As `fit`, but it keeps the scales of unread columns, which a recent model may read. `adjust` may change the encoder. */
export function fitForStream<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  table: Table,
  y: unknown,
  given: FitOptions,
  adjust?: (encoder: Encoder) => Encoder,
): Fitted<Core> {
  const fresh = finish(prepareTraining(trainer, table, y, given, true));
  const encoder = adjust?.(fresh.encoder) ?? fresh.encoder;
  const set = adjust ? { ...fresh.set, columns: encoder.columns, samples: encoder.encode(table) } : fresh.set;
  const fitted = finish(trainOn(trainer, table, { encoder, set }, given, true), trainer.kernel);
  const isWide = encoder.columns.length > REFITS.mostUnreadColumns;
  const kept = isWide ? encoder.readingOnly(fitted.scorer.readColumns) : encoder;
  return { ...fitted, encoder: table.rows < LEAST_NAMED_ROWS ? withoutConstants(kept) : kept };
}

/** The rows of a checkpoint have masks for their rare values, some of which may have come again since. */
function memoryTableOf({ encoder, stream }: Streaming<Mixable>): Table {
  const { memory, names } = stream;
  if (!memory.some(({ cells }) => cells.some(isMask))) return tableOf(memory, encoder, names);
  const lists = memory.map(({ cells }) => [...cells]);
  return tableOf(
    unmasked(lists, lists).map((cells) => ({ cells })),
    encoder,
    names,
  );
}

function refitAlone<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
): Streaming<Core> {
  const { classes, stream, targetName, notation } = model;
  const { memory, classSizes } = stream;
  const given = {
    targetName: targetName ?? undefined,
    notation,
    sampleWeight: trainingWeightsOf(memory, classes, classSizes),
  };
  const table = memoryTableOf(model);
  const y = memory.map(({ label }) => label);
  const adjust = hasStandIns(memory)
    ? (fresh: Encoder) => withFormerCategories(fresh, extendedEncoder(trainer, model, table))
    : undefined;
  const fitted = fitForStream(trainer, table, y, given, adjust);
  const base = afterBatches(trainer, fitted, recordAfter(model, fitted.scorer));
  const encoder = withAbsences(fitted.encoder, model.encoder);
  return { ...fitted, encoder, scorer: base, stream: { ...stream, base, earlier: null } };
}

/** The earlier model's grid ends near its training range, so it cannot be mixed with a model of rows far beyond that. */
function isOffRange(model: Streaming<Mixable>): boolean {
  const { rows, lower } = encodedRowsOf(model, unlearntRowsOf(model)).samples;
  const [least, greatest] = EARLIER.scaledRange;
  return model.encoder.columns.some(
    ({ kind }, column) =>
      kind === "number" &&
      lower.subarray(column * rows, (column + 1) * rows).filter((value) => value < least || value > greatest)
        .length >
        EARLIER.offRangeShare * rows,
  );
}

/** On a new class's rows, the earlier model is made as sure of that class as of its own first choice, on average. */
function withNewClasses<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  scorer: Core,
  known: readonly Label[],
): Core {
  const { classes, encoder, stream } = model;
  const numbers = classNumbers(known, classes);
  const extended = trainer.algorithm.extend(scorer, { numbers, classCount: classes.length }, encoder.columns);
  const groups = rowsByClass(labelsOf(stream.memory, classes), classes.length);
  const mixed = (biases: Float64Array) =>
    trainer.algorithm.mix({
      terms: [{ scorer: extended, share: 1 }],
      biases,
      columns: encoder.columns,
      main: extended,
      record: recordOf(scorer, stream.classSizes),
    });
  const plain = mixed(new Float64Array(classes.length));
  const lifts = Float64Array.from(groups, (rows, label) => {
    if (numbers.includes(label)) return 0;
    const own = Array.from(rows, (row) => stream.memory[row]);
    const logits = logProbabilitiesOf(trainer, plain, encodedRowsOf(model, own), SMALLEST_SHARE);
    const deficits = own.map((_, row) => {
      const ofRow = logits.subarray(row * classes.length, (row + 1) * classes.length);
      return ofRow.reduce((most, logit) => Math.max(most, logit)) - ofRow[label];
    });
    return sum(deficits) / own.length;
  });
  return known.length < classes.length ? mixed(lifts) : plain;
}

/** Null if the two together would pass the budget of boxes. */
function refitBeside<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  earlier: Earlier<Core>,
  known: readonly Label[],
): Streaming<Core> | null {
  const { algorithm, kernel, options } = trainer;
  const { classes, stream } = model;
  const { memory, classSizes } = stream;
  const table = memoryTableOf(model);
  const encoder = extendedEncoder(trainer, model, table);
  const weights = readRowWeights(trainingWeightsOf(memory, classes, classSizes), memory.length);
  const y = memory.map(({ label }) => label);
  const set = trainingSetOf(readableColumns(encoder.columns), encoder.encode(table), y, classes, weights);
  const latest = finish(
    algorithm.train(set, { kernel, source: wholeSource(table, {}), willContinue: true }),
    kernel,
  );
  if (latest.boxCount + earlier.scorer.boxCount > (options.maxBoxes ?? Infinity)) return null;
  const scorer = withNewClasses(trainer, { ...model, encoder }, earlier.scorer, known);
  const base = algorithm.mix({
    terms: [
      { scorer: latest, share: 1 - earlier.share },
      { scorer, share: earlier.share },
    ],
    biases: new Float64Array(classes.length),
    columns: encoder.columns,
    main: latest,
    record: recordAfter(model, latest),
  });
  return withStream({ ...model, encoder, scorer: base }, { base, earlier: { ...earlier, scorer } });
}

/** Whether a new key has come, or a constant or empty column has begun to vary. */
function readsMore({ encoder, stream }: Streaming<Mixable>): boolean {
  return (
    stream.hasNews &&
    stream.memory.some(({ cells }) => cells.some((cell, index) => isNewTo(encoder, index, cell)))
  );
}

/** `known` are the classes of the last refit. After a surprise, the earlier model must be outweighed. */
export function refitted<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  known: readonly Label[],
  isSurprise: boolean,
): Streaming<Core> {
  const { earlier, memory, classSizes } = model.stream;
  const total = sum(classSizes);
  const share = Math.min(
    isSurprise || readsMore(model) ? EARLIER.shareAfterSurprise : 1,
    earlier ? Math.min(earlier.share, earlier.rows / total) : 0,
    1 - EARLIER.refittedShare * power(memory.length / total, EARLIER.coveragePower),
  );
  const keepsEarlier = earlier && share >= EARLIER.leastShare && !(isSurprise && isOffRange(model));
  const next =
    (keepsEarlier && refitBeside(trainer, model, { ...earlier, share }, known)) || refitAlone(trainer, model);
  const { credit, recent } = next.stream;
  return withStream(next, {
    fittedSizes: classSizes,
    hasNews: false,
    credit: Math.max(Math.min(0, credit), credit - refitCostOf(next.stream)),
    // The recent model was for the former encoder.
    recent: { ...recent, scorer: null },
  });
}
