// Runs steps without holding up the event loop: batches on workers where there are any, all else in slices.

import { MAX_WORKERS } from "../core/limits";
import { either, integerIn, text, type Validators } from "../core/options";
import type { Kernel } from "../kernel/contract/prediction";
import { nodeModule } from "./messages";
import { nextTurn } from "./next-turn";
import { WorkerPool } from "./pool";
import { type JobBatch, runJob, type Steps } from "./steps";

const SLICE_MS = 5;
const MOST_USUAL_WORKERS = 8;
/** Work expected to take less than this is done in slices, since starting workers takes as long. */
const LEAST_MS_FOR_WORKERS = 40;

/** The options of the asynchronous calls, such as `fitAsync`. */
export interface AsyncOptions {
  /** How many workers to use. With 0 the work runs in slices on this thread. By default one for each core, up to 8. */
  readonly workers?: number;
  /** An abort rejects with the signal's reason, and leaves the model as it was. */
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done, rising to 1. */
  readonly onProgress?: (share: number) => void;
  /** Where `hyperboxes/worker.js` is served, for pages whose policy forbids workers from a Blob. */
  readonly workerUrl?: string | URL;
}

export const asyncValidators: Validators<AsyncOptions> = {
  workers: integerIn(0, MAX_WORKERS),
  signal: {
    accepts: "an AbortSignal",
    test: (value) => typeof (value as AbortSignal | null)?.throwIfAborted === "function",
    isHeldAsGiven: true,
  },
  onProgress: { accepts: "a function", test: (value) => typeof value === "function" },
  workerUrl: {
    ...either(text, { accepts: "a URL", test: (value) => typeof (value as URL | null)?.href === "string" }),
    isHeldAsGiven: true,
  },
};

/** Gives the code of the built-in worker. An entry point that ships it sets this; without it there are only slices. */
export type WorkerCode = (() => Promise<string>) | null;

export interface Work<Result> {
  readonly kernel: Kernel;
  readonly workerCode: WorkerCode;
  /** A rough guess at its time on one thread. */
  readonly expectedMs: number;
  /** Whether workers should keep its contexts for later calls. */
  readonly isRepeated?: boolean;
  steps(hasWorkers: boolean): Steps<Result>;
}

const pools = new Map<string, WorkerPool>();

async function poolFor(workerCode: WorkerCode, url: string | URL | undefined): Promise<WorkerPool | null> {
  const source = url !== undefined ? { url } : workerCode && { code: await workerCode() };
  const key = String(url ?? "");
  if (source && !pools.has(key)) pools.set(key, new WorkerPool(source));
  return source ? (pools.get(key) ?? null) : null;
}

function usualWorkers(): number {
  const cores = globalThis.navigator?.hardwareConcurrency ?? nodeModule("node:os")?.availableParallelism();
  return Math.min(MOST_USUAL_WORKERS, cores ?? 1);
}

async function unlessAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  let onAbort = () => {};
  try {
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal?.reason);
      signal?.addEventListener("abort", onAbort);
      work.then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", onAbort);
  }
}

/** Reports progress, and pauses when a slice is used up. */
class Progress {
  done = 0;
  private sliceStart = performance.now();

  constructor(private readonly options: AsyncOptions) {}

  report(share: number): void {
    this.options.signal?.throwIfAborted();
    if (share <= this.done) return;
    this.done = share;
    this.options.onProgress?.(share);
  }

  get isDue(): boolean {
    return performance.now() - this.sliceStart > SLICE_MS;
  }

  async pause(): Promise<void> {
    await nextTurn();
    this.options.signal?.throwIfAborted();
    this.sliceStart = performance.now();
  }

  /** The function to call after each job of a batch. */
  counter({ count, reaches }: JobBatch): () => void {
    const from = this.done;
    let finished = 0;
    return () => this.report(reaches - ((reaches - from) * (count - ++finished)) / count);
  }
}

/** The pool for this work, or null if it is to run in slices. */
export async function workerPoolOf(
  work: Pick<Work<unknown>, "workerCode" | "expectedMs">,
  options: AsyncOptions,
): Promise<WorkerPool | null> {
  const { workers = usualWorkers(), workerUrl, signal } = options;
  signal?.throwIfAborted();
  if (workers === 0 || work.expectedMs < LEAST_MS_FOR_WORKERS) return null;
  const started = poolFor(work.workerCode, workerUrl).then(async (pool) =>
    (await pool?.start(workers)) ? pool : null,
  );
  return unlessAborted(started, signal);
}

export async function runAsync<Result>(work: Work<Result>, options: AsyncOptions): Promise<Result> {
  const { workers = usualWorkers(), signal } = options;
  const pool = await workerPoolOf(work, options);
  const progress = new Progress(options);
  const steps = work.steps(pool !== null);
  const sent = new Set<object>();
  let running: Promise<unknown> = Promise.resolve();
  try {
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) {
        progress.report(1);
        signal?.throwIfAborted();
        return step.value;
      }
      const batch = step.value;
      if (typeof batch === "number") progress.report(batch);
      if (typeof batch === "object" && pool) {
        sent.add(batch.context);
        const done = pool.run(work.kernel, batch, workers, signal, progress.counter(batch));
        running = Promise.all([running, done]);
        if (batch.runsAhead) running.catch(() => {});
        else await unlessAborted(running, signal);
      } else if (typeof batch === "object") {
        const onJob = progress.counter(batch);
        for (let index = 0; index < batch.count; index++) {
          if (progress.isDue) await progress.pause();
          runJob(work.kernel, batch, index);
          onJob();
        }
      }
      if (progress.isDue) await progress.pause();
    }
  } finally {
    for (const context of work.isRepeated ? [] : sent) pool?.forget(context);
  }
}
