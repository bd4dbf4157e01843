// Some rounds of boosting on one fold: the work that a thread does in one go.

import { log } from "../../core/math";
import { Random } from "../../core/random";
import type { Cuts } from "../../kernel/contract/boosting";
import {
  AXIS_GROUP,
  BIN_LANES,
  type CutSearch,
  type SearchSettings,
} from "../../kernel/contract/boosting-training";
import type { Task } from "../../workers/steps";
import { CutChooser } from "./choose-cuts";
import { type FoldedRows, objectiveOf } from "./examples";
import { COVER_STEPS } from "./fitted/boxes";
import { pruneCuts } from "./prune-cuts";
import { BOOSTING } from "./settings";

/** The logit that a value of 1 stands for. A value is one byte, and later rounds make up for its rounding. */
export const VALUE_UNIT = 1 / 64;
const LARGEST_STEP = 127 * VALUE_UNIT;
const COVER_SAMPLE_ROWS = 1024;

export interface Round extends Cuts {
  /** Box by box and output by output. */
  readonly values: Int8Array;
  readonly covers: Uint8Array;
}

export interface Plan extends FoldedRows {
  readonly seed: number;
  readonly rate: number;
  /** About how many rows a round draws. */
  readonly drawnRows: number;
}

/** What a fold carries from one stage to the next. */
export interface FoldState {
  readonly logits: Float32Array;
  /** All axes, those that were cut last first. */
  readonly pool: Int32Array;
}

export interface StageJob extends FoldState {
  readonly fold: number;
  readonly stream: number;
  readonly roundCount: number;
  readonly boxesARound: number;
  /** A bin of the search is 2 ** shift steps wide. */
  readonly shift: number;
}

export interface Stage extends FoldState {
  readonly rounds: Round[];
  readonly heldLoss: number;
}

/** Up to three gradients are searched as they are. More are projected on three random directions. */
function directionsFor(outputs: number, random: Random): Float32Array {
  return new Float32Array(BIN_LANES * outputs).map((_, at) => {
    const [output, lane] = [Math.floor(at / BIN_LANES), at % BIN_LANES];
    if (lane === BIN_LANES - 1) return outputs === 1 ? 1 : 0.5;
    return outputs < BIN_LANES ? Number(lane === output) : 2 * random.below(2) - 1;
  });
}

/** Newton steps, box by box and output by output. */
function valuesOf(sums: Float64Array, rate: number): Int8Array {
  const values = new Int8Array(sums.length / 2);
  for (let cell = 0; cell < values.length; cell++) {
    const step = (-rate * sums[2 * cell]) / (sums[2 * cell + 1] + BOOSTING.l2);
    values[cell] = Math.round(Math.max(-LARGEST_STEP, Math.min(LARGEST_STEP, step)) / VALUE_UNIT);
  }
  return values;
}

/** For each output, and each box as it was before pruning. */
function logitStepsOf(values: Int8Array, numbers: Uint8Array, outputs: number): Float32Array {
  const steps = new Float32Array(numbers.length * outputs);
  for (let box = 0; box < numbers.length; box++)
    for (let output = 0; output < outputs; output++)
      steps[output * numbers.length + box] = VALUE_UNIT * values[numbers[box] * outputs + output];
  return steps;
}

function coversOf(boxOfRow: Uint8Array, rows: number, numbers: Uint8Array, boxCount: number): Uint8Array {
  const skip = Math.floor(rows / COVER_SAMPLE_ROWS) | 1;
  const counts = new Int32Array(boxCount);
  for (let row = 0; row < rows; row += skip) counts[numbers[boxOfRow[row]]]++;
  const covers = new Uint8Array(boxCount);
  for (let box = 0; box < boxCount; box++)
    covers[box] = Math.round(
      (COVER_STEPS * log(Math.ceil(rows / skip) / Math.max(0.5, counts[box]))) / Math.LN2,
    );
  return covers;
}

/** Among many axes few may matter, so half of a round's are those that were cut last. */
function drawAxes(pool: Int32Array, count: number, random: Random): Int32Array {
  const kept = count < BOOSTING.sparseShare * pool.length ? count / 2 : 0;
  random.shuffle(pool.subarray(kept), Math.min(count, pool.length) - kept);
  return new Int32Array(count).map((_, at) => pool[at % pool.length]);
}

function moveToFront(pool: Int32Array, { axes }: Cuts): void {
  for (let cut = Math.min(BOOSTING.keptCuts, axes.length - 1); cut > 0; cut--) {
    pool.copyWithin(1, 0, pool.indexOf(axes[cut]));
    pool[0] = axes[cut];
  }
}

function searchSettingsOf(job: StageJob): SearchSettings {
  const { leastAxes, mostAxes, axesByRoot } = BOOSTING;
  const wanted = Math.min(
    job.pool.length,
    mostAxes,
    Math.max(leastAxes, axesByRoot * Math.sqrt(job.pool.length)),
  );
  return {
    axisCount: AXIS_GROUP * Math.ceil(wanted / AXIS_GROUP),
    histogramCount: job.boxesARound,
    shift: job.shift,
    l2: BOOSTING.l2,
    leastHessian: BOOSTING.leastHessian,
    importanceFloor: BOOSTING.importanceFloor,
  };
}

/** Rows with large errors are drawn more often, and count for less. The values come from all rows. */
function boostOnce(
  search: CutSearch,
  plan: Plan,
  job: StageJob,
  pool: Int32Array,
  axisCount: number,
  random: Random,
): Round {
  const { importance } = search.differentiate(false);
  const { count, squares } = search.drawRows({
    seed: random.below(2 ** 32) | 0,
    factor: importance > 0 ? plan.drawnRows / importance : 0,
    directions: directionsFor(plan.outputs, random),
  });
  const axes = drawAxes(pool, axisCount, random);
  const draw = { rowCount: count, squares, axes, shift: job.shift, offset: random.below(1 << job.shift) };
  const chosen = new CutChooser(search, random, draw).choose(job.boxesARound);
  moveToFront(pool, chosen);
  const boxOfRow = search.placeRows(chosen);
  const { cuts, numbers, sums } = pruneCuts(
    chosen,
    search.sumByBox(chosen.axes.length),
    plan.outputs,
    plan.rows.rows,
  );
  const covers = coversOf(boxOfRow, plan.rows.rows, numbers, cuts.axes.length);
  const values = valuesOf(sums, plan.rate);
  search.addToLogits(logitStepsOf(values, numbers, plan.outputs));
  return { ...cuts, values, covers };
}

export const boostingTask: Task<Plan, StageJob, Stage> = {
  name: "boosting",
  run(kernel, plan, job) {
    const { fold, stream, roundCount, logits } = job;
    const settings = searchSettingsOf(job);
    return kernel.boostingTrainer.searchCuts(objectiveOf(plan, fold), logits, settings, (search) => {
      const random = new Random(plan.seed, stream);
      const pool = job.pool.slice();
      const rounds = Array.from({ length: roundCount }, () =>
        boostOnce(search, plan, job, pool, settings.axisCount, random),
      );
      return { rounds, pool, logits: search.logits(), heldLoss: search.differentiate(true).heldLoss };
    });
  },
};
