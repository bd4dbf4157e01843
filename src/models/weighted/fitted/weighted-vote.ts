import { largestInRows, sum } from "../../../core/arrays";
import { log, softmaxRows } from "../../../core/math";
import { requirePoints } from "../../../data/intervals";
import { boxMembers, type Ensemble, type MemberScorer } from "../../../fitted/box-scorer";
import { changedRecord, type FitRecord, type Renumbering, renumbered } from "../../../fitted/fit-record";
import {
  type Boxes,
  FULL_SCORE,
  GRID_STEPS,
  type Kernel,
  type Samples,
  type WeightedMembers,
} from "../../../kernel/contract/prediction";
import { type ByteGrid, DISCRETE_STRETCH, scaledAt, stepOf, toGrid } from "./grid";

/**
 * A member scores 1 − min(1, ln((D + ε) / (min D + ε))) for a class whose nearest box is D steps away.
 * Saved weights depend on ε, so changing it is a change of the file format.
 */
const EPSILON_STEPS = 11;

let penalties: Int32Array | undefined;

function weightedMembersOf(
  members: readonly Boxes[],
  weights: Int32Array,
  biases: Int32Array,
): WeightedMembers {
  penalties ??= new Int32Array(GRID_STEPS).map((_, steps) =>
    Math.round(FULL_SCORE * log(1 + steps / EPSILON_STEPS)),
  );
  return { members, classCount: biases.length, weights, biases, penalties };
}

/** One member's scores from 0 to FULL_SCORE, for samples on the grid. */
export function memberScorerOnGrid(boxes: Boxes, classCount: number): MemberScorer {
  const ensemble = weightedMembersOf([boxes], Int32Array.of(1), new Int32Array(classCount));
  return (kernel, samples) => kernel.sumScores(ensemble, samples, false);
}

/** Logits are `unit` times the kernel's integer sums. */
export interface Weighting {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  readonly unit: number;
}

/** Enough to draw a member's rows again from the training labels. */
export interface Bag {
  readonly stream: number;
  /** The share of each class that it takes, as if the table had at most `mostRows` rows. */
  readonly share: number;
  readonly mostRows: number;
  readonly theta: number;
}

export interface WeightedParts {
  readonly members: readonly Boxes[];
  readonly record: FitRecord;
  readonly bags: readonly Bag[];
  readonly weighting: Weighting;
  readonly grid: ByteGrid;
}

/** The coordinate of a category that lies this far along its line, from 0 to 1. */
export function gridCodeOf(unit: number): number {
  return stepOf(unit * DISCRETE_STRETCH) / GRID_STEPS;
}

/** The default ensemble: a softmax over weighted scores. */
export interface WeightedVote extends Ensemble {
  readonly parts: WeightedParts;
  /** Row by row and class by class, for prepared samples. */
  logits(kernel: Kernel, samples: Samples): Float64Array;
}

/** A new class starts with the mean bias. */
function withClasses(parts: WeightedParts, renumbering?: Renumbering): WeightedParts {
  const { weighting } = parts;
  const record = changedRecord(parts.record, renumbering);
  if (!renumbering || renumbering.classCount === weighting.biases.length) return { ...parts, record };
  const meanBias = sum(weighting.biases) / weighting.biases.length;
  const biases = Int32Array.from(renumbered(weighting.biases, renumbering, meanBias));
  return { ...parts, record, weighting: { ...weighting, biases } };
}

export function weightedVote(parts: WeightedParts): WeightedVote {
  const { members, record, grid } = parts;
  const { weights, biases, unit } = parts.weighting;
  const classCount = biases.length;
  const ensemble = weightedMembersOf(members, weights, biases);
  const prepare = (samples: Samples) => toGrid(grid, requirePoints(samples));
  const logits = (kernel: Kernel, samples: Samples) =>
    logitsOf(kernel.sumScores(ensemble, samples, false), unit);
  return {
    ...boxMembers(members, classCount, (boxes) => memberScorerOnGrid(boxes, classCount)),
    parts,
    record,
    weights,
    blankCode: gridCodeOf(0.5),
    codeOf: gridCodeOf,
    // A step stands for all the values that round to it.
    scaledRangeOf: (column, lower, upper) => [
      scaledAt(grid, column, lower * GRID_STEPS - 0.5),
      scaledAt(grid, column, upper * GRID_STEPS + 0.5),
    ],
    prepare,
    gridMembers: { members, weights, classCount, prepare },
    classify: (kernel, samples) => largestInRows(kernel.sumScores(ensemble, samples, true), classCount),
    logits,
    probabilities: (kernel, samples) => softmaxRows(logits(kernel, samples), classCount),
    probabilitiesOf(sums) {
      const biased = new Float64Array(sums);
      for (let cell = 0; cell < biased.length; cell++) biased[cell] += biases[cell % classCount];
      return softmaxRows(logitsOf(biased, unit), classCount);
    },
    explainedTerms: () => ({ unit, biases: Array.from(biases, (bias) => unit * bias) }),
    withMembers: (others, renumbering) =>
      weightedVote(withClasses({ ...parts, members: others }, renumbering)),
  };
}

function logitsOf(sums: Int32Array | Float64Array, unit: number): Float64Array {
  const logits = new Float64Array(sums);
  for (let cell = 0; cell < logits.length; cell++) logits[cell] *= unit;
  return logits;
}
