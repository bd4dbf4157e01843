// Later batches. The nearest-box members go on growing their boxes. What the model still gets wrong is
// boosted in a further layer, from rows that are kept until there are enough to close it.

import { sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { batchRandom, withBatchSizes } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { Kernel } from "../../kernel/contract/prediction";
import type { TrainingKernel } from "../../kernel/contract/training";
import type { Steps } from "../../workers/steps";
import { examplesOf, foldedRowsOf } from "../boosted/examples";
import { firstRounds } from "../boosted/fitted/boxes";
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
import { mostRowsFor, NO_ROWS, setOf, transposed, unlearntByClass, withRows } from "./kept-rows";
import { type BlendOptions, shiftsOf } from "./options";
import { resketched, withStandIns } from "./rehearsal";
import { UPDATES } from "./settings";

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
    sketch: resketched(parts, kept, batch),
    kept: keptAfter({ ...kept, unlearnt: 0, haveLayer: layer !== null }, layers.length + 1, batch),
  };
}

/** A small class may grow many times over while the rows as a whole hardly do. */
function isDue(kept: KeptRows, classSizes: BlendParts["record"]["classSizes"]): boolean {
  const hasGrown = (added: number, total: number) => added > 0 && added >= UPDATES.growth * (total - added);
  return (
    hasGrown(kept.unlearnt, kept.labels.length) ||
    unlearntByClass(kept, classSizes.length).some(({ length }, label) => hasGrown(length, classSizes[label]))
  );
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
  return blendOf(
    isDue(kept, classSizes) ? yield* withLastLayer(kernel, grown, kept, batch, options) : { ...grown, kept },
    batch.columns.length,
  );
}
