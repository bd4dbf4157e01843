// Between refits, a quick model of the newest rows and a running bias may correct the base model. Each candidate mixture
// of the three is scored on rows that none of them has learnt, and the one that has lately saved the most loss is used.

import { largestInRows, sum } from "../../core/arrays";
import { log, power, softmaxRows } from "../../core/math";
import { readRowWeights } from "../../data/row-weights";
import { trainingSetOf } from "../../data/training-set";
import { wholeSource } from "../../fitted/scorer";
import { classWeightsOf } from "../../learning/class-weights";
import { finish } from "../../workers/steps";
import { readableColumns } from "./columns";
import { classSizesOf, labelsOf, newestOfEachClass, tableOf } from "./memory";
import { RECENT } from "./settings";
import {
  type KeptRow,
  type Mixable,
  type Recent,
  type Streaming,
  type StreamTrainer,
  withStream,
} from "./state";

const LEAST_PROBABILITY = 1e-9;

/** Candidate 2k has share k of the recent model, and 2k + 1 the running bias too. So candidate 0 is the base alone. */
export const CANDIDATE_COUNT = 2 * RECENT.shares.length;

function candidateAt(candidate: number): { share: number; hasBias: boolean } {
  return { share: RECENT.shares[candidate >> 1], hasBias: candidate % 2 === 1 };
}

export function noCorrections<Core>(classCount: number, age = RECENT.absenceRows): Recent<Core> {
  const [biases, gains] = [new Float64Array(classCount), new Float64Array(CANDIDATE_COUNT)];
  return { scorer: null, biases, gains, unreviewed: 0, unlearnt: 0, age };
}

/** The rows as the model's encoder takes them, without keys that it does not have yet. */
export function encodedRowsOf({ encoder }: Streaming<Mixable>, rows: readonly KeptRow[]) {
  const table = tableOf(rows, encoder);
  return { samples: encoder.encode(table), source: wholeSource(table, {}) };
}

/** Row by row and class by class. */
export function logProbabilitiesOf<Core extends Mixable>(
  { kernel }: StreamTrainer<Core>,
  scorer: Core,
  { samples, source }: ReturnType<typeof encodedRowsOf>,
  least = LEAST_PROBABILITY,
): Float64Array {
  const probabilities = scorer.probabilities(kernel, scorer.prepare(samples, kernel, source));
  return probabilities.map((share) => log(share + least));
}

/** While a class is away or new, the newest rows say nothing of how often the others will come. */
function hasSettledClasses({ classes, stream }: Streaming<Mixable>): boolean {
  const { memory, classSizes, recent } = stream;
  const total = sum(classSizes);
  const comesBy = (label: number) => {
    const span = Math.max(RECENT.absenceRows, (RECENT.expectedRows * total) / classSizes[label]);
    let row = memory.length - 1;
    while (row >= 0 && memory.length - row <= span && memory[row].label !== classes[label]) row--;
    return memory.length - row <= span;
  };
  return recent.age >= RECENT.absenceRows && classes.every((_, label) => comesBy(label));
}

interface Review {
  readonly labels: Int32Array;
  readonly weights: Float64Array;
  readonly ofBase: Float64Array;
  readonly ofRecent: Float64Array | null;
}

function lossOf(
  { labels, weights, ofBase, ofRecent }: Review,
  biases: Float64Array,
  candidate: number,
): number {
  const { share, hasBias } = candidateAt(candidate);
  const { length } = biases;
  const logits = ofBase.map(
    (logit, cell) =>
      (1 - share) * (logit + (hasBias ? biases[cell % length] : 0)) + share * (ofRecent?.[cell] ?? 0),
  );
  const probabilities = softmaxRows(logits, length);
  return -sum(
    weights.map((weight, row) => weight * log(probabilities[row * length + labels[row]] + LEAST_PROBABILITY)),
  );
}

/** A step of gradient descent for each row. */
function biasesAfter({ labels, weights, ofBase }: Review, start: Float64Array): Float64Array {
  const biases = start.slice();
  const { length } = biases;
  const shares = new Float64Array(length);
  const rate = Math.max(RECENT.leastBiasRate, RECENT.biasStep / Math.max(RECENT.promptRows, labels.length));
  for (let row = 0; row < labels.length; row++) {
    for (let label = 0; label < length; label++) shares[label] = ofBase[row * length + label] + biases[label];
    softmaxRows(shares, length);
    for (let label = 0; label < length; label++) {
      const error = Number(label === labels[row]) - shares[label];
      biases[label] += rate * (weights[row] * error - RECENT.biasDecay * biases[label]);
    }
  }
  return biases;
}

/** Scores the candidates on the rows since the last review. It must come before any model learns them. */
export function reviewed<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
): Streaming<Core> {
  const { classes, stream } = model;
  const { recent, base } = stream;
  if (recent.unreviewed === 0) return model;
  if (!hasSettledClasses(model))
    return withStream(model, { recent: noCorrections(classes.length, recent.age) });
  const rows = stream.memory.slice(-Math.min(recent.unreviewed, RECENT.mostRows));
  const labels = labelsOf(rows, classes);
  const classWeights = classWeightsOf(trainer.options.classWeight, classes, stream.classSizes, true);
  const meanWeight = sum(rows.map(({ weight }) => weight)) / rows.length;
  const encoded = encodedRowsOf(model, rows);
  const review = {
    labels,
    weights: Float64Array.from(rows, ({ weight }, row) => (weight / meanWeight) * classWeights[labels[row]]),
    ofBase: logProbabilitiesOf(trainer, base, encoded),
    ofRecent: recent.scorer && logProbabilitiesOf(trainer, recent.scorer, encoded),
  };
  const plainLoss = lossOf(review, recent.biases, 0);
  const decay = power(1 - 1 / RECENT.horizon, rows.length);
  const gains = recent.gains.map((gain, candidate) => {
    const isTried = candidate > 0 && (recent.scorer !== null || candidateAt(candidate).share === 0);
    const saved = isTried
      ? plainLoss - lossOf(review, recent.biases, candidate) - RECENT.price * rows.length
      : 0;
    return decay * gain + saved;
  });
  const biases = biasesAfter(review, recent.biases);
  return withStream(model, { recent: { ...recent, gains, biases, unreviewed: 0 } });
}

/** The newest rows, and enough older ones to give each class half of its usual share. */
function recentRowsOf({ classes, stream }: Streaming<Mixable>): KeptRow[] {
  const window = stream.memory.slice(-RECENT.rows);
  const total = sum(stream.classSizes);
  const lacking = classSizesOf(window, classes).map(
    (size, label) => Math.ceil((window.length * stream.classSizes[label]) / (2 * total)) - size,
  );
  return [
    ...newestOfEachClass(stream.memory, classes, lacking, stream.memory.length - window.length),
    ...window,
  ];
}

function trainRecent<Core extends Mixable>(trainer: StreamTrainer<Core>, model: Streaming<Core>): Core {
  const { algorithm, kernel } = trainer;
  const rows = recentRowsOf(model);
  const { samples, source } = encodedRowsOf(model, rows);
  const weights = rows.map(
    ({ weight }, row) => weight * power(0.5, Math.min(RECENT.rows, rows.length - row) / RECENT.halfLife),
  );
  const columns = readableColumns(model.encoder.columns);
  const y = rows.map(({ label }) => label);
  const set = trainingSetOf(columns, samples, y, model.classes, readRowWeights(weights, rows.length));
  return finish(algorithm.trainQuickly(set, { kernel, source, willContinue: true }), kernel);
}

/** Trains the recent model if that is due, and drops it while it shows no promise. */
export function withRecentModel<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  batchRows: number,
): Streaming<Core> {
  const { recent, streamedRows } = model.stream;
  const isPromising = recent.gains.some(
    (gain, at) => candidateAt(at).share > 0 && gain > RECENT.leastPromise,
  );
  // The first call may be the only one, as in the command line, and then nothing could show its worth.
  const isInStream = streamedRows > batchRows && streamedRows >= RECENT.leastRows;
  if (!isPromising || !isInStream || !hasSettledClasses(model))
    return recent.scorer ? withStream(model, { recent: { ...recent, scorer: null } }) : model;
  if (recent.unlearnt < (batchRows >= RECENT.batchRows ? 0 : RECENT.singleRows)) return model;
  return withStream(model, { recent: { ...recent, scorer: trainRecent(trainer, model), unlearnt: 0 } });
}

/** The model with the best mixture as its scorer. */
export function withBestMixture<Core extends Mixable>(
  { algorithm, options }: StreamTrainer<Core>,
  model: Streaming<Core>,
): Streaming<Core> {
  const { base, recent } = model.stream;
  const canMix = recent.scorer && base.boxCount + recent.scorer.boxCount <= (options.maxBoxes ?? Infinity);
  const gains = recent.gains.subarray(0, canMix ? CANDIDATE_COUNT : 2);
  const [best] = largestInRows(gains, gains.length);
  if (gains[best] < RECENT.leastGain) return model.scorer === base ? model : { ...model, scorer: base };
  const { share, hasBias } = candidateAt(best);
  const scorer = algorithm.mix({
    terms: [
      ...(recent.scorer && share > 0 ? [{ scorer: recent.scorer, share }] : []),
      { scorer: base, share: 1 - share },
    ],
    biases: recent.biases.map((bias) => (hasBias ? (1 - share) * bias : 0)),
    columns: model.encoder.columns,
    main: base,
    record: base.record,
  });
  return { ...model, scorer };
}
