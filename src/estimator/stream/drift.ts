// Errors also rise when rows come from a new region or class, and then nothing should be forgotten. Drift is where
// the newest rows contradict the earlier ones: a model that learns both does worse on them than one that learns only them.

import { sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { numberOf } from "../../data/cells";
import { rowsByClass } from "../../data/labels";
import { batchRandom } from "../../data/sampling";
import { wholeSource } from "../../fitted/scorer";
import { finish } from "../../workers/steps";
import { prepareTraining } from "../learn";
import { EMPTY } from "./columns";
import { classSizesOf, labelsOf, newestOfEachClass, tableOf } from "./memory";
import { DRIFT, RECENT } from "./settings";
import { type KeptRow, type Mixable, type Streaming, type StreamTrainer, withStream } from "./state";

/** The Brier score of each test row under a quick model of the training rows. */
type Trial = (training: readonly KeptRow[], test: readonly KeptRow[]) => number[];

/** The columns of numbers that rise with the rows, as timestamps and counters do. */
function risingColumnsOf({ encoder, stream }: Streaming<Mixable>): Set<number> {
  const rows = stream.memory.filter(({ group }) => group === undefined);
  const lag = Math.ceil(DRIFT.risingLag * rows.length);
  const count = Math.min(DRIFT.risingPairs, rows.length - lag);
  const starts = sequence(count).map((at) => (at * (rows.length - lag)) / count);
  const rises = (column: number) => {
    const gaps = Float64Array.from(
      starts,
      (row) => numberOf(rows[row + lag].cells[column]) - numberOf(rows[row].cells[column]),
    ).filter((gap) => !Number.isNaN(gap));
    return gaps.filter((gap) => gap > 0).length > DRIFT.risingShare * gaps.length;
  };
  return new Set(sequence(stream.names?.length ?? encoder.width).filter(rises));
}

/** No trial reads the time, which alone tells new rows from earlier ones. Weekdays and hours recur, so they stay. */
function trialOf<Core extends Mixable>(trainer: StreamTrainer<Core>, model: Streaming<Core>): Trial {
  const { algorithm, kernel } = trainer;
  const { names } = model.stream;
  const rising = risingColumnsOf(model);
  return (training, test) => {
    const table = tableOf(training, model.encoder, names);
    const y = training.map(({ label }) => label);
    const { encoder, set } = finish(
      prepareTraining(trainer, table, y, { targetName: model.targetName ?? undefined }, true),
    );
    const call = { kernel, source: wholeSource(table, {}), willContinue: true };
    const columns = set.columns.map((column, feature) =>
      column.part === "date" || column.part === "month" || rising.has(encoder.sources[feature])
        ? EMPTY
        : column,
    );
    const scorer = finish(algorithm.trainQuickly({ ...set, columns }, call), kernel);
    const block = scorer.prepare(encoder.encode(tableOf(test, model.encoder, names)), kernel, call.source);
    const probabilities = scorer.probabilities(kernel, block);
    return Array.from(labelsOf(test, set.classes), (label, row) => {
      const own = probabilities.subarray(row * set.classCount, (row + 1) * set.classCount);
      return sum(own.map((share) => share * share)) - 2 * (own[label] ?? 0) + 1;
    });
  };
}

function isWorse(losses: readonly number[], others: readonly number[], leastZ: number): boolean {
  const gaps = losses.map((loss, row) => loss - others[row]);
  const mean = sum(gaps) / gaps.length;
  const error = Math.sqrt(sum(gaps.map((gap) => (gap - mean) * (gap - mean)))) / gaps.length;
  return mean > leastZ * error && sum(losses) > DRIFT.leastFactor * sum(others);
}

/** Whether the cells alone tell the two lists of rows apart. */
function lieApart(trial: Trial, first: readonly KeptRow[], second: readonly KeptRow[]): boolean {
  const rows = [first, second.slice(0, first.length)].flatMap((list, label) =>
    list.map((row) => ({ ...row, label })),
  );
  const losses = trial(
    rows.filter((_, row) => row % 3 > 0),
    rows.filter((_, row) => row % 3 === 0),
  );
  // Of two classes, the right one is the likelier where the Brier score is under a half.
  return losses.filter((loss) => loss < 0.5).length >= DRIFT.separation * losses.length;
}

function drawn<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  const most = Math.min(count, items.length);
  return Array.from(random.shuffle(sequence(items.length), most).subarray(0, most), (at) => items[at]);
}

/** It holds up to `mostRows` of the newest `count` rows against those before row `end`. */
export interface DriftTest {
  readonly count: number;
  readonly end: number;
  readonly mostRows: number;
  readonly leastZ: number;
}

export function hasDrifted<Core extends Mixable>(
  trainer: StreamTrainer<Core>,
  model: Streaming<Core>,
  { count, end, leastZ, mostRows }: DriftTest,
): boolean {
  const { classes, stream } = model;
  const random = batchRandom(trainer.options.seed, stream.rows);
  const before = stream.memory.slice(0, end);
  const groups = rowsByClass(labelsOf(before, classes), classes.length);
  const known = new Set(classes.filter((_, label) => groups[label].length > 0));
  const window = stream.memory.slice(-count).filter(({ label }) => known.has(label));
  const testCount = Math.floor(Math.min(window.length, mostRows) / 3);
  if (3 * testCount < DRIFT.leastRows / 2) return false;
  const test = window.slice(-testCount);
  const own = drawn(window.slice(0, -testCount), 2 * testCount, random);
  const sizes = classSizesOf(own, classes);
  if (sizes.filter((size) => size > 0).length < 2) return false;
  // With the class shares of the new rows, since a change in those alone is no contradiction.
  const earlier = groups.flatMap((rows, label) =>
    drawn([...rows], DRIFT.earlierRows * sizes[label], random).map((row) => before[row]),
  );
  const trial = trialOf(trainer, model);
  return (
    isWorse(trial([...earlier, ...own], test), trial(own, test), leastZ) &&
    !lieApart(trial, own, drawn(earlier, own.length, random))
  );
}

/** Only the newest `count` rows stay in memory, and some rows of each class that is not among them. */
export function withoutEarlierRows<Core extends Mixable>(
  model: Streaming<Core>,
  count: number,
): Streaming<Core> {
  const { classes, stream } = model;
  const window = stream.memory.slice(-count);
  const expected = (label: number) => (count * stream.classSizes[label]) / sum(stream.classSizes);
  const wanted = classSizesOf(window, classes).map((size, label) => {
    if (size > 0) return 0;
    return expected(label) < RECENT.expectedRows / 2 ? DRIFT.rowsOfRareClass : DRIFT.rowsOfAbsentClass;
  });
  const memory = [...newestOfEachClass(stream.memory, classes, wanted), ...window];
  const drift = { count: (stream.drift?.count ?? 0) + 1, since: stream.rows - count, foundAt: stream.rows };
  return withStream(model, {
    memory,
    classSizes: classSizesOf(memory, classes),
    earlier: null,
    drift: Object.freeze(drift),
  });
}
