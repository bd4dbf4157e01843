// The pool of the FH-DES paper: bagged perceptrons, each calibrated by five-fold cross-validation.

import { sequence } from "../arrays";
import { rowsByClass } from "../data/labels";
import type { Samples } from "../kernel/contract";
import type { Perceptrons } from "../kernel/selection";
import { Random } from "../random";
import type { Task } from "../steps";
import { calibrate } from "./calibration";

const FOLDS = 5;
const MOST_EPOCHS = 100;
const STALE_EPOCHS = 5;
/** An epoch is stale unless it lowers the loss by this much for each row. */
const TOLERANCE = 0.01;
const EVERY_FOLD = -1;

export interface PoolRows {
  /** Row by row, each starting with a 1 for the bias. */
  readonly values: Float64Array;
  readonly width: number;
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly folds: Int32Array;
}

/** A class too small to be in every fold is both trained and calibrated on in all of them. */
export function poolRowsOf(points: Samples, labels: Int32Array, classCount: number): PoolRows {
  const width = points.lower.length / points.rows + 1;
  const values = new Float64Array(points.rows * width).map((_, cell) =>
    cell % width === 0 ? 1 : points.lower[((cell % width) - 1) * points.rows + Math.floor(cell / width)],
  );
  const folds = new Int32Array(points.rows);
  for (const rows of rowsByClass(labels, classCount)) {
    for (const [place, row] of rows.entries())
      folds[row] = rows.length < FOLDS ? EVERY_FOLD : Math.floor((place * FOLDS) / rows.length);
  }
  return { values, width, labels, classCount, folds };
}

function scoreOf(plane: Float64Array, values: Float64Array, start: number): number {
  let score = 0;
  for (let axis = 0; axis < plane.length; axis++) score += plane[axis] * values[start + axis];
  return score;
}

function trainPlane(
  { values, width, labels }: PoolRows,
  rows: Int32Array,
  draws: Int32Array,
  positive: number,
  random: Random,
): Float64Array {
  const plane = new Float64Array(width);
  for (let epoch = 0, stale = 0, leastLoss = Infinity; epoch < MOST_EPOCHS && stale < STALE_EPOCHS; epoch++) {
    random.shuffle(rows);
    let loss = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const target = 2 * Number(labels[row] === positive) - 1;
      const margin = target * scoreOf(plane, values, row * width);
      if (margin > 0) continue;
      loss -= margin;
      const step = draws[row] * target;
      for (let axis = 0; axis < width && step !== 0; axis++) plane[axis] += step * values[row * width + axis];
    }
    stale = loss > leastLoss - TOLERANCE * rows.length ? stale + 1 : 0;
    leastLoss = Math.min(leastLoss, loss);
  }
  return plane;
}

export interface Unit {
  /** Base, bias, then the weights. */
  readonly plane: number[];
  readonly ramps: number[];
}

export function trainPerceptron(set: PoolRows, seed: number, member: number): Unit[] {
  const { values, width, labels, classCount, folds } = set;
  const random = new Random(seed, member);
  const draws = folds.map((fold) => Number(fold === EVERY_FOLD));
  for (let draw = 0; draw < draws.length; draw++) draws[random.below(draws.length)]++;
  const all = sequence(labels.length);
  const positives = classCount === 2 ? [1] : [...sequence(classCount)];
  return [...sequence(FOLDS)].flatMap((fold) => {
    const training = all.filter((row) => folds[row] !== fold);
    const heldOut = all.filter((row) => draws[row] > 0 && (folds[row] === fold || folds[row] === EVERY_FOLD));
    return positives.map((positive) => {
      const plane = trainPlane(set, training, draws, positive, random);
      const { base, ramps } = calibrate(
        Array.from(heldOut, (row) => ({
          score: scoreOf(plane, values, row * width),
          weight: draws[row],
          isPositive: labels[row] === positive,
        })),
      );
      return { plane: [base, ...plane], ramps };
    });
  });
}

export function joinPerceptrons(members: readonly Unit[][], { width, classCount }: PoolRows): Perceptrons {
  const units = members.flat();
  const rampStarts = new Int32Array(units.length + 1);
  for (const [unit, { ramps }] of units.entries()) rampStarts[unit + 1] = rampStarts[unit] + ramps.length / 3;
  return {
    members: members.length,
    folds: FOLDS,
    classCount,
    axes: width - 1,
    planes: Float32Array.from(units.flatMap(({ plane }) => plane)),
    rampStarts,
    ramps: Float32Array.from(units.flatMap(({ ramps }) => ramps)),
  };
}

export const perceptronTask: Task<{ set: PoolRows; seed: number }, number, Unit[]> = {
  name: "perceptron",
  run: (_, { set, seed }, member) => trainPerceptron(set, seed, member),
};
