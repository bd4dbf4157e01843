// The pool of the FH-DES paper: bagged perceptrons, each calibrated by five-fold cross-validation.

import { pick, sequence } from "../../core/arrays";
import { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import type { Perceptrons, Samples } from "../../kernel/contract/prediction";
import { EPOCH_LANES, type Epoch, type TrainingKernel } from "../../kernel/contract/training";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { type Calibration, calibrate, type Observations } from "./calibration";

const FOLDS = 5;
const MOST_EPOCHS = 100;
const STALE_EPOCHS = 5;
/** An epoch is stale unless it lowers the loss by this much for each row. */
const TOLERANCE = 0.01;
const EVERY_FOLD = -1;

export interface PoolRows {
  /** Row by row, each starting with a 1 for the bias. */
  readonly values: Float32Array;
  readonly width: number;
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly folds: Int32Array;
}

/** A class too small to be in every fold is both trained and calibrated on in all of them. */
export function poolRowsOf(points: Samples, labels: Int32Array, classCount: number): PoolRows {
  const width = points.lower.length / points.rows + 1;
  const values = new Float32Array(points.rows * width).map((_, cell) =>
    cell % width === 0 ? 1 : points.lower[((cell % width) - 1) * points.rows + Math.floor(cell / width)],
  );
  const folds = new Int32Array(points.rows);
  for (const rows of rowsByClass(labels, classCount)) {
    for (const [place, row] of rows.entries())
      folds[row] = rows.length < FOLDS ? EVERY_FOLD : Math.floor((place * FOLDS) / rows.length);
  }
  return { values, width, labels, classCount, folds };
}

/** The rows on which one member's fold is calibrated. */
interface HeldOut extends Observations {
  readonly rows: Int32Array;
}

function heldOutOf({ labels, folds }: PoolRows, draws: Float32Array, fold: number, lane: number): HeldOut {
  const drawsOf = (row: number) => draws[row * EPOCH_LANES + lane];
  const rows = sequence(labels.length).filter(
    (row) => (folds[row] === fold || folds[row] === EVERY_FOLD) && drawsOf(row) > 0,
  );
  const weights = new Float32Array(rows.length).map((_, place) => drawsOf(rows[place]));
  return { rows, weights, labels: pick(labels, rows), scores: new Float64Array(rows.length) };
}

function fillScores({ rows, scores }: HeldOut, plane: readonly number[], values: Float32Array): void {
  const width = plane.length;
  for (let place = 0; place < rows.length; place++) {
    let score = 0;
    for (let axis = 0, cell = rows[place] * width; axis < width; axis++)
      score += plane[axis] * values[cell++];
    scores[place] = score;
  }
}

/** Each lane's plane as it stood when its loss stopped falling. */
function trainPlanes(
  kernel: TrainingKernel,
  epoch: Epoch,
  width: number,
  lanes: number,
  random: Random,
): number[][] {
  const planes = new Array<number[]>(lanes);
  const leastLosses = new Float64Array(lanes).fill(Infinity);
  const stale = new Int32Array(lanes);
  let state: Float32Array = new Float32Array((width + 1) * EPOCH_LANES);
  for (let count = 1, running = lanes; running > 0; count++) {
    random.shuffle(epoch.order);
    state = kernel.selection.perceptronEpoch(epoch, state.fill(0, 0, EPOCH_LANES));
    for (let lane = 0; lane < lanes; lane++) {
      stale[lane] = state[lane] > leastLosses[lane] - TOLERANCE * epoch.order.length ? stale[lane] + 1 : 0;
      leastLosses[lane] = Math.min(leastLosses[lane], state[lane]);
      if (planes[lane] || (stale[lane] < STALE_EPOCHS && count < MOST_EPOCHS)) continue;
      planes[lane] = [];
      for (let axis = 0; axis < width; axis++) planes[lane][axis] = state[(axis + 1) * EPOCH_LANES + lane];
      running--;
    }
  }
  return planes;
}

export interface Unit extends Calibration {
  /** The bias, then the weights. */
  readonly plane: number[];
}

/** How often each lane's bootstrap sample holds each row. */
function bootstraps({ folds }: PoolRows, random: Random): Float32Array {
  const draws = new Float32Array(folds.length * EPOCH_LANES).map((_, cell) =>
    Number(folds[Math.floor(cell / EPOCH_LANES)] === EVERY_FOLD),
  );
  for (let cell = 0; cell < draws.length; cell++)
    draws[random.below(folds.length) * EPOCH_LANES + (cell % EPOCH_LANES)]++;
  return draws;
}

/** Trains up to 16 members together. They share the order of their rows, and nothing else. */
export const perceptronTask: Task<
  { set: PoolRows; seed: number },
  { first: number; lanes: number },
  Unit[][]
> = {
  name: "perceptrons",
  run(kernel, { set, seed }, { first, lanes }) {
    const { values, width, labels, classCount, folds } = set;
    const random = new Random(seed, first);
    const draws = bootstraps(set, random);
    const all = sequence(labels.length);
    const targets = new Float32Array(labels.length);
    const members = Array.from({ length: lanes }, (): Unit[] => []);
    for (let fold = 0; fold < FOLDS; fold++) {
      const order = all.filter((row) => folds[row] !== fold);
      const heldOut = members.map((_, lane) => heldOutOf(set, draws, fold, lane));
      for (let positive = Number(classCount === 2); positive < classCount; positive++) {
        for (let row = 0; row < labels.length; row++) targets[row] = labels[row] === positive ? 1 : -1;
        const planes = trainPlanes(kernel, { values, targets, draws, order }, width, lanes, random);
        for (const [lane, plane] of planes.entries()) {
          fillScores(heldOut[lane], plane, values);
          members[lane].push({ plane, ...calibrate(heldOut[lane], positive) });
        }
      }
    }
    return members;
  },
};

export function* trainPerceptrons(
  set: PoolRows,
  size: number,
  seed: number,
  reaches: number,
): Steps<Perceptrons> {
  const jobs = Array.from({ length: Math.ceil(size / EPOCH_LANES) }, (_, group) => ({
    first: group * EPOCH_LANES,
    lanes: Math.min(EPOCH_LANES, size - group * EPOCH_LANES),
  }));
  return joinPerceptrons((yield* inParallel(perceptronTask, { set, seed }, jobs, reaches)).flat(), set);
}

function joinPerceptrons(members: readonly Unit[][], { width, classCount }: PoolRows): Perceptrons {
  const units = members.flat();
  const rampStarts = new Int32Array(units.length + 1);
  for (const [unit, { ramps }] of units.entries()) rampStarts[unit + 1] = rampStarts[unit] + ramps.length / 3;
  const planes = new Float32Array(units.length * (width + 1));
  const ramps = new Float32Array(3 * rampStarts[units.length]);
  for (const [at, unit] of units.entries()) {
    planes[at * (width + 1)] = unit.base;
    planes.set(unit.plane, at * (width + 1) + 1);
    ramps.set(unit.ramps, 3 * rampStarts[at]);
  }
  return { members: members.length, folds: FOLDS, classCount, axes: width - 1, planes, rampStarts, ramps };
}
