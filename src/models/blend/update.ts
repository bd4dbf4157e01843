// Later batches. The nearest-box members go on growing their boxes. What the model still gets wrong is
// boosted in a further layer, from rows that are kept until there are enough to close it.

import { largestInRows, sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { batchRandom, withBatchSizes } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { pickSamples, pointsOf } from "../../kernel/contract/samples";
import type { TrainingKernel } from "../../kernel/contract/training";
import type { Steps } from "../../workers/steps";
import { examplesOf, foldedRowsOf } from "../boosted/examples";
import { firstRounds } from "../boosted/fitted/boxes";
import { probabilitiesOf } from "../boosted/fitted/outputs";
import { learnStepGrid } from "../boosted/learn-step-grid";
import { type BoostingOptions, trainBoosted } from "../boosted/train-boosted";
import { continueDefault } from "../weighted/update";
import {
  type Blend,
  type BlendParts,
  blendOf,
  boostedBoxCountOf,
  type KeptRows,
  type Layer,
  logitsOf,
} from "./fitted/blend";
import { type BlendOptions, shiftsOf } from "./options";
import { UPDATES } from "./settings";
import { drawFromSketch, sketchClass } from "./sketch";

const NO_ROWS: KeptRows = {
  cells: new Float32Array(),
  labels: new Int32Array(),
  unlearnt: 0,
  haveLayer: false,
};

/** The rows of a matrix of this width as its columns. */
function transposed(cells: Float32Array, width: number): Float32Array {
  const height = cells.length / width;
  const turned = new Float32Array(cells.length);
  for (let row = 0, cell = 0; row < height; row++)
    for (let column = 0; column < width; column++) turned[column * height + row] = cells[cell++];
  return turned;
}

function appended<List extends Float32Array | Int32Array>(
  Kind: new (length: number) => List,
  first: List,
  second: ArrayLike<number>,
): List {
  const both = new Kind(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function withRows(kept: KeptRows, { rows, lower }: Samples, labels: Int32Array): KeptRows {
  return {
    ...kept,
    cells: appended(Float32Array, kept.cells, transposed(lower, rows)),
    labels: appended(Int32Array, kept.labels, labels),
    unlearnt: kept.unlearnt + rows,
  };
}

function setOf({ cells, labels }: KeptRows, batch: TrainingSet): TrainingSet {
  return { ...batch, samples: pointsOf(transposed(cells, batch.columns.length), labels.length), labels };
}

/**
 * A layer that learnt from some classes alone would turn against the others. So a class with under half of its
 * usual share of the rows gets stand-ins: those that the model already tells from the other such classes.
 */
function withStandIns(
  kernel: Kernel,
  closed: BlendParts,
  kept: KeptRows,
  columnCount: number,
  random: Random,
): KeptRows {
  const { classSizes } = closed.record;
  const keptSizes = rowsByClass(kept.labels, classSizes.length).map(({ length }) => length);
  const earlier = classSizes.map((size, label) => Math.max(0, size - keptSizes[label]));
  const rows = Math.min(kept.labels.length, mostRowsFor(columnCount, classSizes.length));
  const rowsForOne = Math.max(UPDATES.leastRows, rows) / Math.max(1, sum(earlier));
  const counts = earlier.map((size, label) =>
    Math.max(0, Math.ceil(2 * (size * rowsForOne - 2 * keptSizes[label]))),
  );
  const labels = Int32Array.from(counts.flatMap((count, label) => new Array<number>(count).fill(label)));
  if (labels.length === 0) return kept;
  const drawn = drawFromSketch(closed.sketch, counts.length, columnCount, labels, random);
  const probabilities = probabilitiesOf(logitsOf(kernel, closed, drawn), counts.length);
  const answers = largestInRows(
    probabilities.map((share, cell) => (counts[cell % counts.length] > 0 ? share : -1)),
    counts.length,
  );
  const agreed = sequence(labels.length).filter((row) => answers[row] === labels[row]);
  return withRows(
    kept,
    pickSamples(drawn, agreed),
    agreed.map((row) => labels[row]),
  );
}

/** Null if the rows do not earn one. */
function* trainLayer(
  kernel: Kernel,
  closed: BlendParts,
  rows: KeptRows,
  batch: TrainingSet,
  settings: BoostingOptions,
  random: Random,
): Steps<Layer | null> {
  const examples = examplesOf(setOf(rows, batch), random);
  const { set } = examples;
  const learnt = yield* learnStepGrid(examples);
  if (learnt.grid.length === 0 || set.classCount === 1) return null;
  const folded = foldedRowsOf(examples, learnt.rows);
  const byRow = new Float32Array(folded.outputs * folded.rows.stride);
  byRow.set(logitsOf(kernel, closed, set.samples));
  const { part } = yield* trainBoosted(folded, transposed(byRow, folded.outputs), settings);
  return part.axes.length > 0 ? { grid: learnt.grid, boosted: part, linear: null } : null;
}

/** Under a budget, the layers give up their last rounds in proportion, to leave room for a new one. */
function withRoom(layers: readonly Layer[], budget: number): readonly Layer[] {
  const share = ((1 - UPDATES.budgetShare) * budget) / boostedBoxCountOf(layers);
  if (!(share < 1)) return layers;
  return layers.map((layer) => ({
    ...layer,
    boosted: layer.boosted && firstRounds(layer.boosted, share * layer.boosted.axes.length),
  }));
}

/** A class most of whose rows are at hand is sketched from them. */
function resketched({ sketch, record }: BlendParts, set: TrainingSet): Float32Array {
  const renewed = sketch.slice();
  const width = sketch.length / set.classCount;
  for (const [label, rows] of rowsByClass(set.labels, set.classCount).entries())
    if (2 * rows.length >= record.classSizes[label])
      sketchClass(set, rows, renewed.subarray(label * width, (label + 1) * width));
  return renewed;
}

/** A row takes a cell for each column, and a logit for each class. */
function mostRowsFor(columnCount: number, classCount: number): number {
  return Math.ceil(Math.min(UPDATES.mostRows, UPDATES.mostCells / (columnCount + classCount)));
}

/** A full layer is closed. The last one that there is room for stays open, and keeps the latest rows. */
function keptAfter(
  kept: KeptRows,
  layerCount: number,
  { columns, classCount }: TrainingSet,
): KeptRows | null {
  const most = mostRowsFor(columns.length, classCount);
  if (kept.labels.length < most) return kept;
  if (layerCount < UPDATES.mostLayers) return null;
  return {
    ...kept,
    cells: kept.cells.slice(-most * columns.length),
    labels: kept.labels.slice(-most),
  };
}

function* withLastLayer(
  kernel: Kernel,
  parts: BlendParts,
  kept: KeptRows,
  batch: TrainingSet,
  options: BlendOptions,
): Steps<BlendParts> {
  const { classSizes } = parts.record;
  const random = batchRandom(options.seed, sum(classSizes));
  const budget = (options.maxBoxes ?? Infinity) - (parts.nearest?.boxCount ?? 0);
  const isReplaced = kept.haveLayer || parts.layers.length >= UPDATES.mostLayers;
  const layers = isReplaced ? parts.layers.slice(0, -1) : parts.layers;
  const closed = { ...parts, layers: withRoom(layers, budget), shifts: parts.shifts.map(() => 0) };
  const hasLateClass = rowsByClass(kept.labels, classSizes.length).some(
    ({ length }, label) => length === classSizes[label],
  );
  const settings = {
    seed: random.below(2 ** 32),
    maxBoxes: budget - boostedBoxCountOf(closed.layers),
    leastStages: hasLateClass ? UPDATES.lateClassStages : 0,
    leastGain: UPDATES.leastGain,
  };
  const rows = withStandIns(kernel, closed, kept, batch.columns.length, random);
  const layer = yield* trainLayer(kernel, closed, rows, batch, settings, random);
  return {
    ...parts,
    layers: layer ? [...closed.layers, layer] : layers,
    sketch: resketched(parts, setOf(kept, batch)),
    kept: keptAfter({ ...kept, unlearnt: 0, haveLayer: layer !== null }, layers.length + 1, batch),
  };
}

/** The out-of-bag score was that of the fit. The new rows may be ones that it learnt, so they cannot renew it. */
export function* updateBlend(
  kernel: TrainingKernel,
  { parts }: Blend,
  batch: TrainingSet,
  options: BlendOptions,
): Steps<Blend> {
  const { seed, scale, maxBoxes = Infinity } = options;
  const classSizes = withBatchSizes(parts.record.classSizes, batch.labels);
  const room = Math.max(
    parts.nearest?.boxCount ?? 0,
    (1 - UPDATES.budgetShare) * maxBoxes - boostedBoxCountOf(parts.layers),
  );
  const grown = {
    ...parts,
    nearest:
      parts.nearest &&
      (yield* continueDefault(kernel, parts.nearest, batch, { seed, scale, maxBoxes: room })),
    shifts: shiftsOf(options, batch, classSizes, true),
    record: { outOfBag: null, fingerprint: null, classSizes },
  };
  const kept = withRows(parts.kept ?? NO_ROWS, batch.samples, batch.labels);
  const isDue =
    kept.unlearnt >= UPDATES.growth * (kept.labels.length - kept.unlearnt) ||
    parts.record.classSizes.includes(0);
  return blendOf(
    isDue ? yield* withLastLayer(kernel, grown, kept, batch, options) : { ...grown, kept },
    batch.columns.length,
  );
}
