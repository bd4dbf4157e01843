// Prediction block by block, at once or as steps.

import { encodeRows } from "../data/intervals";
import type { Table } from "../data/table";
import type { Kernel, Samples } from "../kernel/contract/prediction";
import type { Steps } from "../workers/steps";
import { type Fitted, type Scorer, wholeSource } from "./scorer";

/** Rows pass through the kernels in blocks, so that memory does not grow with the batch. */
const BLOCK_ROWS = 8192;
const BLOCK_CELLS = 2 ** 21;
/** Several jobs for each worker even out their load. */
const LEAST_JOBS = 16;
const LEAST_JOB_ROWS = 64;
const ROWS_TO_SEND_A_BOX = 20;

export const PREDICTION_TASK = "predict";

export interface PredictionJob {
  readonly samples: Samples;
  readonly wantsLabels: boolean;
}

export interface Call {
  readonly kernel: Kernel;
  readonly fitted: Fitted;
  readonly table: Table;
  readonly given: object;
}

/** Class numbers, or probabilities row by row. */
export type Answers = Int32Array | Float64Array;

export function answersFor(scorer: Scorer, kernel: Kernel, block: Samples, wantsLabels: boolean): Answers {
  return wantsLabels ? scorer.classify(kernel, block) : scorer.probabilities(kernel, block);
}

export function blockRowsOf({ fitted }: Call): number {
  return Math.min(
    BLOCK_ROWS,
    Math.ceil(BLOCK_CELLS / (fitted.encoder.columns.length + fitted.scorer.cellsPerRow)),
  );
}

export function blockOf({ kernel, fitted, table, given }: Call, start: number, end: number): Samples {
  return fitted.scorer.prepare(encodeRows(fitted.encoder, table, start, end), kernel, {
    table,
    start,
    end,
    given,
  });
}

/** `visit` must not keep its block. */
export function forEachBlock(call: Call, visit: (block: Samples, start: number) => void): void {
  const { kernel, fitted, table, given } = call;
  if (table.rows === 1 && !table.upper) {
    visit(fitted.scorer.prepare(fitted.encoder.encodeLoneRow(table), kernel, wholeSource(table, given)), 0);
    return;
  }
  const [rows, blockRows] = [table.rows, blockRowsOf(call)];
  for (let start = 0; start < rows; start += blockRows)
    visit(blockOf(call, start, Math.min(rows, start + blockRows)), start);
}

/**
 * A rough guess at the time that workers could save, after `rowsAsked` rows in all. Sending and indexing a model
 * takes time in proportion to its boxes, and a row about in proportion to their square root. So a large model
 * stays on this thread until its calls have cost about as much as sending it would.
 */
export function expectedWorkerMs({ kernel, fitted: { scorer }, table }: Call, rowsAsked: number): number {
  const isEarned = kernel.backend === "js" || rowsAsked >= ROWS_TO_SEND_A_BOX * Math.sqrt(scorer.boxCount);
  return isEarned ? table.rows * scorer.workerMsPerRow(kernel.backend) : 0;
}

/** The first row of each job, and then `rows`. The last jobs shrink, so that the workers finish together. */
function jobStarts(rows: number, blockRows: number): number[] {
  const usual = Math.min(blockRows, Math.max(LEAST_JOB_ROWS, Math.ceil(rows / LEAST_JOBS)));
  const least = Math.max(LEAST_JOB_ROWS, usual >> 3);
  const starts = [0];
  for (let left = rows; left > 0; starts.push(rows - left))
    left -= Math.min(left, usual, Math.max(least, left >> 2));
  return starts;
}

/** This thread checks and encodes the rows; workers that hold `model` do the rest. */
export function* predictOnWorkers(
  call: Call,
  model: object,
  wantsLabels: boolean,
  take: (answers: Answers, start: number) => void,
): Steps<void> {
  const { table, fitted } = call;
  const starts = jobStarts(table.rows, blockRowsOf(call));
  yield {
    // Only its name is used on this side.
    task: { name: PREDICTION_TASK, run: () => undefined },
    context: model,
    count: starts.length - 1,
    reaches: 1,
    jobAt: (index): PredictionJob => ({
      samples: encodeRows(fitted.encoder, table, starts[index], starts[index + 1]),
      wantsLabels,
    }),
    take: (index, answers) => take(answers as Answers, starts[index]),
  };
}
