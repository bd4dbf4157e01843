// `partialFit` for the default ensemble: each member learns its share of the batch, and the weights
// are fitted again on a bounded sample of rows, each scored by the members that did not learn it.

import { pick, sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { firstCopies } from "../../data/duplicates";
import { rowsByClass } from "../../data/labels";
import { batchRandom, drawEach, withBatchSizes } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { FitRecord } from "../../fitted/fit-record";
import { FULL_SCORE, type Samples } from "../../kernel/contract/prediction";
import { pickSamples, pointsOf } from "../../kernel/contract/samples";
import type { TrainingKernel } from "../../kernel/contract/training";
import { classWeightsOf } from "../../learning/class-weights";
import { drawValidationRows, scoreMember, type ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { bagRows, learnOnGrid, type MemberContext } from "./candidate";
import { toGrid } from "./fitted/grid";
import type { KeptRow } from "./fitted/reservoir";
import { memberScorerOnGrid, type WeightedVote, weightedVote } from "./fitted/weighted-vote";
import type { WeightedOptions } from "./options";
import { hashesOf, isRepeatedBatch, withSeenRows } from "./seen-rows";
import {
  FULL_ROWS,
  KEPT_ROWS,
  LEAST_KEPT_OF_CLASS,
  MOST_LIFTED_RECALL,
  RENEWED_SHARE,
  ROWS_BETWEEN_STACKINGS,
} from "./settings";
import { fitAndEstimate, logitsOf, quantise, stackingOf } from "./stacking";

/** One call of `partialFit`. `set` is the batch, as the encoder gives it. */
interface Update extends MemberContext {
  readonly kernel: TrainingKernel;
  readonly random: Random;
}

/** The kept rows, on the grid. */
function keptSet({ parts }: WeightedVote, set: TrainingSet): TrainingSet {
  const { rows } = parts.reservoir;
  return { ...set, samples: toGrid(parts.grid, samplesOf(rows)), labels: labelsOf(rows) };
}

function labelsOf(rows: readonly KeptRow[]): Int32Array {
  return Int32Array.from(rows, ({ label }) => label);
}

function cellsOf(samples: Samples, row: number): Float32Array {
  return pickSamples(samples, Int32Array.of(row)).lower;
}

function samplesOf(rows: readonly KeptRow[]): Samples {
  const values = new Float32Array(rows.length * rows[0].cells.length);
  for (const [at, { cells }] of rows.entries())
    for (let column = 0; column < cells.length; column++) values[column * rows.length + at] = cells[column];
  return pointsOf(values, rows.length);
}

function flagsOf(bags: readonly Int32Array[], rowCount: number): (row: number) => Uint8Array {
  const flags = new Uint8Array(rowCount * bags.length);
  for (const [member, rows] of bags.entries()) for (const row of rows) flags[row * bags.length + member] = 1;
  return (row) => flags.slice(row * bags.length, (row + 1) * bags.length);
}

/** A model fresh from `set`, with a sample of its rows kept. */
export function withReservoir(scorer: WeightedVote, set: TrainingSet, seed: number): WeightedVote {
  const { groups = [] } = scorer.record;
  const inBag = flagsOf(
    scorer.parts.bags.map((bag) => bagRows(groups, seed, bag)),
    set.samples.rows,
  );
  const { rows } = drawValidationRows(set, KEPT_ROWS, seed, groups);
  const kept = Array.from(rows, (row) => ({
    cells: cellsOf(set.samples, row),
    label: set.labels[row],
    inBag: inBag(row),
  }));
  return weightedVote({ ...scorer.parts, reservoir: { rows: kept, rowsSinceStacking: 0 } });
}

/** Reservoir sampling within each class. */
function keepSome(
  { set, random }: Update,
  earlier: readonly KeptRow[],
  fresh: Int32Array,
  classSizes: readonly number[],
  inBag: (row: number) => Uint8Array,
): KeptRow[] {
  const groups = rowsByClass(labelsOf(earlier), set.classCount);
  const rows = [...earlier];
  for (const [label, ofClass] of rowsByClass(pick(set.labels, fresh), set.classCount).entries()) {
    const batch = pick(fresh, ofClass);
    const places = [...groups[label]];
    for (const [index, row] of batch.entries()) {
      const hasRoom = places.length < Math.max(LEAST_KEPT_OF_CLASS, KEPT_ROWS / set.classCount);
      if (hasRoom) places.push(rows.length);
      const place =
        places[hasRoom ? places.length - 1 : random.below(classSizes[label] - batch.length + index + 1)];
      if (place !== undefined) rows[place] = { cells: cellsOf(set.samples, row), label, inBag: inBag(row) };
    }
  }
  return rows;
}

/** The lightest members start over on the kept rows, with the new columns among their features. */
function withNewColumns(update: Update, scorer: WeightedVote, columns: Int32Array): WeightedVote {
  const { kernel, random } = update;
  const { bags, reservoir, weighting } = scorer.parts;
  const set = keptSet(scorer, update.set);
  const rows = reservoir.rows.map((row) => ({ ...row, inBag: row.inBag.slice() }));
  const members = [...scorer.members];
  const lightest = sequence(members.length).sort(
    (a, b) => weighting.weights[a] - weighting.weights[b] || a - b,
  );
  for (const member of lightest.subarray(0, Math.ceil(RENEWED_SHARE * members.length))) {
    const bag = drawEach(random, set.labels, () => bags[member].share);
    if (bag.length === 0) continue;
    const known = random
      .shuffle(members[member].features.slice())
      .subarray(0, 1 + random.below(members[member].features.length));
    const features = Int32Array.from([...known, ...random.shuffle(columns.slice()).subarray(0, 8)]).sort();
    members[member] = learnOnGrid(kernel, { ...update, set }, features, bag, bags[member].theta);
    const inBag = new Set(bag);
    for (const [at, row] of rows.entries()) row.inBag[member] = Number(inBag.has(at));
  }
  return weightedVote({ ...scorer.parts, members, reservoir: { ...reservoir, rows } });
}

/**
 * Earlier boxes have grown over the region of a late class, which its bias must make up for. This is the
 * rise at which its out-of-bag rows are right as often as the others were, or less often if it is rare.
 */
function liftOf(
  label: number,
  logits: Float64Array,
  labels: Int32Array,
  { outOfBag, classSizes }: FitRecord,
): number {
  const width = classSizes.length;
  const deficits = Float64Array.from(
    sequence(labels.length).filter((row) => labels[row] === label),
    (row) => {
      const own = logits.subarray(row * width, (row + 1) * width);
      return own.reduce((most, logit) => Math.max(most, logit)) - own[label];
    },
  ).sort();
  const recall =
    (outOfBag?.accuracy ?? 0) * Math.sqrt(Math.min(1, (classSizes[label] * width) / sum(classSizes)));
  return deficits[Math.floor(Math.min(MOST_LIFTED_RECALL, recall) * deficits.length)] ?? 0;
}

function* restacked(
  { kernel, set, options, random }: Update,
  scorer: WeightedVote,
  earlierSizes: readonly number[],
): Steps<WeightedVote> {
  const { reservoir, weighting, record } = scorer.parts;
  const kept = keptSet(scorer, set);
  const groups = rowsByClass(kept.labels, set.classCount);
  const rows = random.shuffle(sequence(kept.labels.length));
  const classFactors = Float64Array.from(
    groups,
    ({ length }, label) =>
      (record.classSizes[label] * rows.length) / (Math.max(1, length) * sum(record.classSizes)),
  );
  const labels = pick(kept.labels, rows);
  const weights = Float64Array.from(labels, (label) => classFactors[label]);
  const validation: ValidationRows = { rows, labels, classFactors, weights };
  const scores = scorer.members.map((boxes, member) => {
    const places = sequence(rows.length).filter((place) => !reservoir.rows[rows[place]].inBag[member]);
    return scoreMember(kernel, memberScorerOnGrid, boxes, kept, rows, places);
  });
  const start = {
    weights: Float64Array.from(weighting.weights, (weight) => weight * weighting.unit * FULL_SCORE),
    biases: Float64Array.from(weighting.biases, (bias) => bias * weighting.unit),
  };
  const classWeights = classWeightsOf(options.classWeight, set.classes, record.classSizes, true);
  const stacking = yield* stackingOf(kernel, scores, validation, classWeights, { start });
  const parts = { ...scorer.parts, reservoir: { ...reservoir, rowsSinceStacking: 0 } };
  if (
    groups.every(({ length }, label) => length >= Math.min(LEAST_KEPT_OF_CLASS, record.classSizes[label]))
  ) {
    const { coefficients, outOfBag } = yield* fitAndEstimate(stacking);
    return weightedVote({
      ...parts,
      weighting: quantise(coefficients),
      record: { ...record, outOfBag, isOutdated: undefined },
    });
  }
  // Weights fitted without some class would be fitted against it, so only the biases of late classes are set.
  const isLate = (label: number) =>
    earlierSizes[label] === 0 || groups[label].length === record.classSizes[label];
  const logits = yield* logitsOf(stacking, start);
  const biases = start.biases.map(
    (bias, label) => bias + (isLate(label) ? liftOf(label, logits, validation.labels, record) : 0),
  );
  return weightedVote({
    ...parts,
    weighting: quantise({ ...start, biases }),
    record: { ...record, isOutdated: true },
  });
}

/**
 * The rows of a batch to learn, and those of them that may be kept to score members on. A kept row must stay
 * unseen by the members that it scores, and a row that some member may have learnt before must not be kept.
 */
function sortBatch({ parts, readColumns }: WeightedVote, batch: TrainingSet) {
  const { seenRows, reservoir, record } = parts;
  const copies = firstCopies(batch.samples, batch.labels);
  const originals = sequence(copies.length).filter((row) => copies[row] === row);
  if (!seenRows) return { learnable: originals, fresh: originals, seenRows };
  const hashes = hashesOf(batch, readColumns);
  const keptHashes =
    reservoir.rows.length > 0 ? hashesOf({ samples: samplesOf(reservoir.rows) }, readColumns) : [];
  const keptLabels = new Map(Array.from(keptHashes, (hash, at) => [hash, reservoir.rows[at].label]));
  const learnable = originals.filter((row) => keptLabels.get(hashes[row]) !== batch.labels[row]);
  const isRepeat = isRepeatedBatch(seenRows, hashes);
  const fresh = learnable.filter((row) => !isRepeat || record.classSizes[batch.labels[row]] === 0);
  return { learnable, fresh, seenRows: withSeenRows(seenRows, hashes) };
}

export function* continueDefault(
  kernel: TrainingKernel,
  earlier: WeightedVote,
  given: TrainingSet,
  options: WeightedOptions,
): Steps<WeightedVote> {
  const { bags, grid, reservoir, record } = earlier.parts;
  const set = { ...given, samples: toGrid(grid, given.samples) };
  const classSizes = withBatchSizes(record.classSizes, set.labels);
  const total = sum(classSizes);
  const random = batchRandom(options.seed, total);
  const update = { kernel, set: given, options, memberCount: bags.length, random };
  // Past the cap, a class is thinned so that its boxes grow only with the logarithm of its rows.
  const thinning = (label: number) =>
    options.sampleRate
      ? 1
      : Math.min(1, Math.max(FULL_ROWS / total, FULL_ROWS / (8 * set.classCount) / classSizes[label]));
  const { learnable, fresh, seenRows } = sortBatch(earlier, given);
  const labels = pick(set.labels, learnable);
  const drawn = bags.map(({ share }) =>
    pick(
      learnable,
      drawEach(random, labels, (label) => share * thinning(label)),
    ),
  );
  const members = earlier.members.map((boxes, member) =>
    drawn[member].length === 0
      ? boxes
      : learnOnGrid(kernel, { ...update, set }, boxes, drawn[member], bags[member].theta),
  );
  const rows = keepSome(update, reservoir.rows, fresh, classSizes, flagsOf(drawn, set.samples.rows));
  const rowsSinceStacking = reservoir.rowsSinceStacking + fresh.length;
  const idleColumns = earlier.parts.idleColumns.filter((index) => set.columns[index].kind === "ignored");
  const newColumns = Int32Array.from(
    earlier.parts.idleColumns.filter((index) => set.columns[index].kind !== "ignored"),
  );
  const learnt = weightedVote({
    ...earlier.parts,
    members,
    idleColumns,
    seenRows,
    record: { ...record, classSizes, fingerprint: null, groups: undefined },
    reservoir: { rows, rowsSinceStacking },
  });
  if (rows.length === 0) return learnt;
  const scorer = newColumns.length > 0 ? withNewColumns(update, learnt, newColumns) : learnt;
  const isDue =
    rowsSinceStacking >= Math.max(ROWS_BETWEEN_STACKINGS[0], Math.min(ROWS_BETWEEN_STACKINGS[1], total / 10));
  return isDue || newColumns.length > 0 || record.classSizes.includes(0)
    ? yield* restacked(update, scorer, record.classSizes)
    : scorer;
}
