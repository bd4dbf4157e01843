// Long work is written once, as a generator that says where it may pause and what may run in parallel.
// `finish` runs it at once; run-async.ts runs it on workers or in slices.

import type { Kernel } from "../kernel/contract/prediction";
import type { TrainingKernel } from "../kernel/contract/training";

/** Work that any thread can do. Its context, jobs and results must survive structured cloning. */
export interface Task<Context extends object = never, Job = never, Result = unknown> {
  readonly name: string;
  run(kernel: TrainingKernel, context: Context, job: Job): Result;
}

/** Independent jobs. A worker is sent their context only once. */
export interface JobBatch {
  readonly task: { readonly name: string; run(kernel: Kernel, context: never, job: never): unknown };
  readonly context: object;
  readonly count: number;
  /** The share of the whole work that is done when this batch is. */
  readonly reaches: number;
  /** If set, the steps may go on while it runs. It is done by the time that the next batch is. */
  readonly runsAhead?: boolean;
  jobAt(index: number): unknown;
  take(index: number, result: unknown): void;
}

/** Yields a batch, or nothing to allow a pause, or a number to report the share done as well. */
export type Steps<Result> = Generator<JobBatch | number | undefined, Result, void>;

/** With `runsAhead`, the returned list is only filled once a later batch is done. */
export function* inParallel<Context extends object, Job, Result>(
  task: Task<Context, Job, Result>,
  context: Context,
  jobs: readonly Job[],
  reaches: number,
  runsAhead = false,
): Steps<Result[]> {
  const results = new Array<Result>(jobs.length);
  const take = (index: number, result: unknown) => {
    results[index] = result as Result;
  };
  yield { task, context, count: jobs.length, reaches, runsAhead, jobAt: (index) => jobs[index], take };
  return results;
}

export function runJob(kernel: Kernel, batch: JobBatch, index: number): void {
  batch.take(index, batch.task.run(kernel, batch.context as never, batch.jobAt(index) as never));
}

/** Steps that yield no batch need no kernel. */
export function finish<Result>(steps: Steps<Result>, kernel?: Kernel): Result {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (typeof step.value !== "object") continue;
    for (let index = 0; index < step.value.count; index++) runJob(kernel as Kernel, step.value, index);
  }
}

/** The same steps as a part of longer work, which they take from one share of it to another. */
export function* withinShares<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  const shareOf = (own: number) => from + own * (to - from);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    const { value } = step;
    if (typeof value === "object") yield { ...value, reaches: shareOf(value.reaches) };
    else yield value === undefined ? value : shareOf(value);
  }
}
