// Trains the parts of a blend, and keeps those that lower the loss enough. docs/hyperbox-classifier.md describes each step.

import { pick, sequence, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { weightedClassSizes } from "../../data/row-weights";
import type { TrainingSet } from "../../data/training-set";
import type { TrainingCall } from "../../estimator/algorithm";
import type { OutOfBagScore } from "../../fitted/fit-record";
import type { LinearModel } from "../../kernel/contract/boosting";
import type { BoostingTrainer } from "../../kernel/contract/boosting-training";
import type { StepGrid } from "../../kernel/contract/step-grid";
import { drawValidationRows, scoreForecasts, trainingFingerprintOf } from "../../learning/out-of-bag";
import { type Steps, withinShares } from "../../workers/steps";
import { type Examples, examplesOf, foldedRowsOf, priorOf } from "../boosted/examples";
import { withoutUncutFeatures } from "../boosted/fitted/boxes";
import { probabilitiesOf, toOutputs } from "../boosted/fitted/outputs";
import { learnStepGrid } from "../boosted/learn-step-grid";
import { MOST_LOGITS } from "../boosted/settings";
import { type TrainedBoxes, trainBoosted } from "../boosted/train-boosted";
import type { WeightedVote } from "../weighted/fitted/weighted-vote";
import { type TrainedDefault, trainDefault } from "../weighted/train";
import {
  blendedLogits,
  blendRowsOf,
  type Choice,
  centredRows,
  choiceOf,
  chooseParts,
  earnsItsPrice,
  priceOf,
  type ScoredPart,
  type ScoredRows,
} from "./choose-parts";
import type { BlendRows } from "./fit-weights";
import {
  type Blend,
  type BlendParts,
  blendOf,
  type Layer,
  type PartName,
  readColumnsOf,
} from "./fitted/blend";
import { type BlendOptions, shiftsOf } from "./options";
import { BLENDING, LINEAR, NEAREST } from "./settings";
import { sketchOf } from "./sketch";
import { termsOf } from "./terms";
import { type TriedLinear, tryLinear } from "./train-linear";

/** Apart from the streams of the members and of the rounds. */
const BLEND_STREAM = 2 ** 28;

export interface Recipe {
  readonly options: BlendOptions;
  /** The parts that may be tried beside the boosted boxes. */
  readonly mayUse: readonly PartName[];
}

/** The parts that read the byte grid. They have out-of-bag logits for every row. */
interface GridParts {
  readonly trainer: BoostingTrainer;
  readonly examples: Examples;
  readonly prior: Float64Array;
  readonly grid: StepGrid;
  readonly boosted: TrainedBoxes | null;
  readonly linear: TriedLinear | null;
}

/** The parts side by side on some rows. */
interface Comparison {
  readonly validation: ScoredRows;
  readonly rows: BlendRows;
  readonly parts: readonly ScoredPart[];
  readonly nearest: WeightedVote | null;
}

function* trainGridParts(
  examples: Examples,
  { options, mayUse }: Recipe,
  { kernel }: TrainingCall,
  random: Random,
): Steps<GridParts> {
  const { seed = 0, maxBoxes = Infinity } = options;
  const prior = priorOf(examples);
  const learnt = yield* learnStepGrid(kernel.boosting, examples);
  const known = { trainer: kernel.boostingTrainer, examples, prior, grid: learnt.grid };
  if (learnt.grid.length === 0 || examples.set.classCount === 1)
    return { ...known, boosted: null, linear: null };
  const folded = foldedRowsOf(examples, learnt.rows);
  const start = new Float32Array(folded.outputs * folded.rows.stride);
  for (const [output, logit] of prior.entries()) start.fill(logit, output * folded.rows.stride);
  const boosted = yield* trainBoosted(folded, start, { seed, maxBoxes });
  const linear =
    mayUse.includes("linear") && learnt.isPlain.length <= LINEAR.mostAxes
      ? yield* tryLinear(kernel, folded, termsOf(learnt), prior, random)
      : null;
  return { ...known, boosted, linear };
}

function compareOn(
  { trainer, examples, prior, boosted, linear }: GridParts,
  validation: ScoredRows,
): Comparison {
  const scored = (name: PartName, outOfBag: Float32Array, boxCount: number) => ({
    name,
    logits: centredRows(outOfBag, validation.rows, prior),
    price: priceOf(boxCount),
  });
  const parts = [
    ...(boosted ? [scored("boosted", boosted.outOfBag, boosted.part.axes.length)] : []),
    ...(linear ? [scored("linear", linear.outOfBag, 0)] : []),
  ];
  return { validation, rows: blendRowsOf(trainer, examples.set, validation, prior), parts, nearest: null };
}

/** Null unless the members earn their price beside the other parts. */
function earnedBy(known: GridParts, { scorer, crossFit }: TrainedDefault, price: number): Comparison | null {
  const { validation, logits, totalWeights } = crossFit;
  const places = sequence(totalWeights.length).filter((place) => totalWeights[place] > 0);
  if (places.length < NEAREST.leastValidationRows) return null;
  const others = compareOn(known, {
    rows: pick(validation.rows, places),
    labels: pick(validation.labels, places),
    weights: new Float64Array(places).map((place) => validation.weights[place]),
  });
  const { rows, parts } = others;
  const own: ScoredPart = {
    name: "nearest",
    logits: centredRows(toOutputs(logits, scorer.classCount), places, known.prior),
    price,
  };
  const all = [own, ...parts];
  return earnsItsPrice(rows, own, choiceOf(rows, all), choiceOf(rows, parts))
    ? { ...others, parts: all, nearest: scorer }
    : null;
}

/** The nearest-box members are slow and large, so a few of them are tried first. */
function* tryNearest(
  known: GridParts,
  { seed, scale, maxBoxes = Infinity }: BlendOptions,
  { kernel, willContinue }: TrainingCall,
): Steps<Comparison | null> {
  const { set } = known.examples;
  const options = { seed, scale, maxBoxes: maxBoxes - (known.boosted?.part.axes.length ?? 0) };
  if (options.maxBoxes < NEAREST.leastBoxesAClass * set.classCount) return null;
  // The members choose their columns by all rows. Among more columns than rows, that flatters their scores.
  if (known.grid.length > set.samples.rows) return null;
  if (known.boosted && set.samples.rows > NEAREST.untriedRows) {
    const { estimators, theta, candidates, share, mostRows } = NEAREST.trial;
    const few = { ...options, estimators, theta, sampleRate: Math.min(share, mostRows / set.samples.rows) };
    const trial = yield* withinShares(0, 0.2, trainDefault(kernel, set, few, willContinue, candidates));
    if (!earnedBy(known, trial, NEAREST.trial.price)) return null;
  }
  const full = yield* withinShares(0.2, 1, trainDefault(kernel, set, options, willContinue));
  return earnedBy(known, full, priceOf(full.scorer.boxCount));
}

function compareWithoutNearest(known: GridParts, seed: number): Comparison {
  const wanted = Math.min(BLENDING.validationRows, BLENDING.validationCells / known.prior.length);
  return compareOn(known, drawValidationRows(known.examples.set, wanted, seed));
}

/** The model times `weight`, less that much of the prior. */
function weighted(linear: LinearModel, weight: number, prior: Float64Array): LinearModel {
  const width = linear.axes.length + 1;
  const centred = (value: number, at: number) =>
    at % width === width - 1 ? value - prior[Math.floor(at / width)] : value;
  return { ...linear, weights: linear.weights.map((value, at) => weight * centred(value, at)) };
}

function* layersOf(
  { grid, boosted, linear, prior }: GridParts,
  weights: BlendParts["weights"],
): Steps<Layer[]> {
  const layer = {
    grid,
    boosted:
      boosted && weights.boosted > 0 ? { ...boosted.part, unit: weights.boosted * boosted.part.unit } : null,
    linear: linear && weights.linear > 0 ? weighted(yield* linear.finish(), weights.linear, prior) : null,
  };
  if (layer.linear) return [layer];
  return layer.boosted ? [{ ...withoutUncutFeatures(grid, layer.boosted), linear: null }] : [];
}

/** Null if no row could be predicted from the others. */
function outOfBagOf(
  { validation, rows }: Comparison,
  choice: Choice,
  shifts: Float64Array,
  classCount: number,
): OutOfBagScore | null {
  const probabilities = probabilitiesOf(blendedLogits(choice, rows.labels.length, shifts), classCount);
  return sum(rows.weights) > 0 ? scoreForecasts({ ...validation, probabilities, classCount }) : null;
}

/** The parts on the grid hold a logit for each row and class, which would leave them too few rows of so many classes. */
function hasTooManyClasses({ samples, classCount }: TrainingSet, { options, mayUse }: Recipe): boolean {
  const affordable = MOST_LOGITS / classCount;
  const canDoWithout =
    mayUse.includes("nearest") && (options.maxBoxes ?? Infinity) >= NEAREST.leastBoxesAClass * classCount;
  return canDoWithout && affordable < Math.min(samples.rows, NEAREST.leastRowsAClass * classCount);
}

/** Trains what parts it can, and scores them on the same rows. */
function* tryParts(set: TrainingSet, recipe: Recipe, call: TrainingCall): Steps<[GridParts, Comparison]> {
  const { options, mayUse } = recipe;
  const { seed = 0 } = options;
  const random = new Random(seed, BLEND_STREAM);
  const isNearestAlone = hasTooManyClasses(set, recipe);
  const examples = examplesOf(set, random, isNearestAlone ? Infinity : MOST_LOGITS);
  const known = isNearestAlone
    ? {
        trainer: call.kernel.boostingTrainer,
        examples,
        prior: priorOf(examples),
        grid: [],
        boosted: null,
        linear: null,
      }
    : yield* withinShares(0, 0.6, trainGridParts(examples, recipe, call, random));
  const mayUseNearest = isNearestAlone || (known.boosted && mayUse.includes("nearest"));
  const withNearest = mayUseNearest && (yield* withinShares(0.6, 0.98, tryNearest(known, options, call)));
  return [known, withNearest || compareWithoutNearest(known, seed)];
}

export function* trainBlend(set: TrainingSet, recipe: Recipe, call: TrainingCall): Steps<Blend> {
  const { options } = recipe;
  const classSizes = rowsByClass(set.labels, set.classCount).map(({ length }) => length);
  const shifts = shiftsOf(options, set, weightedClassSizes(set), call.willContinue);
  const [known, comparison] = yield* tryParts(set, recipe, call);
  const { examples } = known;
  const choice = yield* chooseParts(comparison.rows, comparison.parts);
  const weightOf = (name: PartName) =>
    choice.weights[choice.parts.findIndex((part) => part.name === name)] ?? 0;
  const weights = { nearest: weightOf("nearest"), boosted: weightOf("boosted"), linear: weightOf("linear") };
  const nearest = weights.nearest > 0 ? comparison.nearest : null;
  const layers = yield* layersOf(known, weights);
  const outOfBag = outOfBagOf(comparison, choice, shifts, set.classCount);
  const read = readColumnsOf({ nearest, layers }, set.columns.length);
  yield;
  const parts = {
    weights,
    nearest,
    layers,
    biases: choice.biases.map((bias, output) => bias - weights.nearest * known.prior[output]),
    shifts,
    sketch: sketchOf(examples.set),
    record: { outOfBag, fingerprint: trainingFingerprintOf(set, read), classSizes },
  };
  return blendOf(parts, set.columns.length);
}
