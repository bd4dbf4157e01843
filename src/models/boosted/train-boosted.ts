// Each fold boosts without its own share of the rows. All stop together once those rows gain no more, and are averaged.

import { sequence, sum } from "../../core/arrays";
import { power } from "../../core/math";
import { inParallel, type Steps } from "../../workers/steps";
import { EACH_FOLD, type FoldedRows, outOfFold } from "./examples";
import type { BoostedPart } from "./fitted/boxes";
import {
  boostingTask,
  type FoldState,
  type Plan,
  type Round,
  type Stage,
  type StageJob,
  VALUE_UNIT,
} from "./rounds";
import { BOOSTING, FOLDS } from "./settings";

/** Apart from the streams of the nearest-box members. */
const FIRST_STREAM = 2 ** 29;
/** Boosting stops by itself, so its progress can only be guessed: it is half done after this many stages. */
const TYPICAL_STAGES = 12;

export interface BoostingOptions {
  readonly seed: number;
  readonly maxBoxes: number;
}

export interface TrainedBoxes {
  /** Its logits are to be added to those that it started from. */
  readonly part: BoostedPart;
  /** With those that it started from, row by row and output by output. */
  readonly outOfBag: Float32Array;
}

interface Budget {
  readonly keptFolds: number;
  readonly boxesAFold: number;
  readonly rounds: number;
}

function budgetOf({ rows, outputs }: FoldedRows, maxBoxes: number): Budget {
  const boxes = Math.min(maxBoxes, BOOSTING.mostValues / outputs);
  const keptFolds = Math.max(1, Math.min(FOLDS, Math.floor(boxes / BOOSTING.leastBoxesAFold)));
  const boxesAFold = Math.floor(boxes / keptFolds);
  const affordable = Math.max(BOOSTING.leastRounds, Math.floor(BOOSTING.mostWork / (rows.rows * outputs)));
  return { keptFolds, boxesAFold, rounds: Math.min(BOOSTING.mostRounds, affordable) };
}

function planOf(folded: FoldedRows, { boxesAFold, rounds }: Budget, seed: number): Plan {
  const { rate, highestRate, leastTotalRate, rowShare, leastDrawnRows, mostDrawnRows } = BOOSTING;
  const likelyRounds = Math.min(rounds, boxesAFold / (4 * BOOSTING.firstBoxes));
  return {
    ...folded,
    seed,
    rate: Math.max(rate, Math.min(highestRate, leastTotalRate / likelyRounds)),
    drawnRows: Math.max(
      leastDrawnRows,
      Math.min(mostDrawnRows, (rowShare * folded.rows.rows * (FOLDS - 1)) / FOLDS),
    ),
  };
}

/** The jobs of a stage, in which no fold makes more than `room` boxes. */
function jobsOf(
  { rows, rate }: Plan,
  { boxesAFold }: Budget,
  stage: number,
  room: number,
  states: readonly FoldState[],
): StageJob[] {
  const { firstBoxes, doubling, mostBoxesARound, roundsAStage, leastRounds } = BOOSTING;
  const grown = firstBoxes * power(2, ((stage - 1) * roundsAStage * rate) / doubling);
  const largest = Math.min(mostBoxesARound, room, Math.max(firstBoxes, boxesAFold / leastRounds));
  const boxesARound = Math.max(1, Math.round(Math.min(grown, largest)));
  return states.map(({ logits, pool }, fold) => ({
    fold,
    stream: FIRST_STREAM + FOLDS * stage + fold,
    roundCount: Math.min(roundsAStage, Math.floor(room / boxesARound)),
    boxesARound,
    shift: rows.rows >= BOOSTING.fineRows && (stage + fold) % BOOSTING.finePeriod === 0 ? 0 : BOOSTING.shift,
    logits,
    pool,
  }));
}

function joined(rounds: readonly Round[], outputs: number, unit: number): BoostedPart {
  const starts = new Int32Array(rounds.length + 1);
  for (const [at, { axes }] of rounds.entries()) starts[at + 1] = starts[at] + axes.length;
  const count = starts[rounds.length];
  const [parents, edges, covers] = [0, 1, 2].map(() => new Uint8Array(count));
  const part = {
    axes: new Int32Array(count),
    parents,
    edges,
    covers,
    values: new Int8Array(count * outputs),
  };
  for (const [at, round] of rounds.entries()) {
    for (const field of ["axes", "parents", "edges", "covers"] as const)
      part[field].set(round[field], starts[at]);
    part.values.set(round.values, starts[at] * outputs);
  }
  return { ...part, outputs, starts, unit };
}

function boxCountOf({ rounds }: Stage): number {
  return sum(rounds.map(({ axes }) => axes.length));
}

/** `start` holds the logits to improve on, output by output. */
export function* trainBoosted(
  folded: FoldedRows,
  start: Float32Array,
  options: BoostingOptions,
): Steps<TrainedBoxes> {
  const budget = budgetOf(folded, options.maxBoxes);
  const plan = planOf(folded, budget, options.seed);
  const rounds: Round[] = [];
  const pool = sequence(folded.rows.steps.length / folded.rows.stride);
  let states: FoldState[] = EACH_FOLD.map(() => ({ logits: start, pool }));
  let best = { stage: 0, loss: Infinity, states };
  let room = budget.boxesAFold;
  for (let stage = 1; stage <= best.stage + BOOSTING.patience; stage++) {
    const jobs = jobsOf(plan, budget, stage, room, states);
    const stages = yield* inParallel(boostingTask, plan, jobs, stage / (stage + TYPICAL_STAGES));
    rounds.push(...stages.slice(0, budget.keptFolds).flatMap((own) => own.rounds));
    states = stages;
    room -= Math.max(...stages.map(boxCountOf));
    const loss = sum(stages.map(({ heldLoss }) => heldLoss));
    if (
      stage === 1 ||
      loss < best.loss - BOOSTING.leastProgress * Math.max(BOOSTING.leastProgressRows, folded.rows.rows)
    )
      best = { stage, loss, states };
    if (room < 2 || stage * BOOSTING.roundsAStage >= budget.rounds) break;
  }
  // The average of the folds overfits later than each fold does, so the rounds past the best stage are kept too.
  const part = joined(rounds, folded.outputs, VALUE_UNIT / budget.keptFolds);
  return {
    part,
    outOfBag: outOfFold(
      folded,
      best.states.map(({ logits }) => logits),
    ),
  };
}
