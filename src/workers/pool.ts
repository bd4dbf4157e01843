// The workers that all calls share. They take one batch at a time, so that many calls cannot start many threads.

import { HyperboxesError } from "../core/errors";
import type { Kernel } from "../kernel/contract/prediction";
import { nextTurn } from "./next-turn";
import type { JobBatch } from "./steps";
import { Thread, type WorkerSource } from "./thread";

const IDLE_MS = 60_000;
/** A worker is sent its next job while it runs one, so that it never waits for the calling thread. */
const JOBS_IN_FLIGHT = 3;
/** Enough to last through a slice of the calling thread's own work. */
const JOBS_AHEAD = 8;

export class WorkerPool {
  private threads: Thread[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  /** Set if the last batch in the queue runs ahead. The next one of the same work shares its turn. */
  private ahead: { context: object; turn: Promise<unknown> } | null = null;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  /** Why workers cannot be started here, once that is known. */
  private refusal: { cause: unknown } | null = null;

  constructor(private readonly source: WorkerSource) {}

  /** Starts workers until there are `count`. False if the host forbids those of the built-in source. */
  async start(count: number): Promise<boolean> {
    if (this.refusal) return false;
    try {
      await this.ensureThreads(count);
      return true;
    } catch (cause) {
      if ("url" in this.source) {
        throw new HyperboxesError(
          `The worker at ${this.source.url} did not start (${cause instanceof Error ? cause.message : cause})`,
          { code: "unavailable", cause },
        );
      }
      this.refusal = { cause };
      if (this.threads.length === 0) clearTimeout(this.idleTimer);
      return false;
    }
  }

  run(
    kernel: Kernel,
    batch: JobBatch,
    count: number,
    signal: AbortSignal | undefined,
    onJob: () => void,
  ): Promise<void> {
    const turn = this.ahead?.context === batch.context ? this.ahead.turn : this.queue;
    const done = turn.then(() => this.work(kernel, batch, count, signal, onJob));
    this.ahead = batch.runsAhead ? { context: batch.context, turn } : null;
    this.queue = Promise.allSettled([this.queue, done]).then(() => {});
    return done;
  }

  forget(context: object): void {
    if (this.ahead?.context === context) this.ahead = null;
    for (const thread of this.threads) thread.forget(context);
  }

  private async ensureThreads(count: number): Promise<Thread[]> {
    this.restIfIdle();
    this.threads = this.threads.filter(({ isAlive }) => isAlive);
    while (this.threads.length < count) this.threads.push(new Thread(this.source));
    const threads = this.threads.slice(0, count);
    await Promise.all(threads.map(({ ready }) => ready));
    return threads;
  }

  private restIfIdle(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      if (this.threads.some(({ isBusy }) => isBusy)) this.restIfIdle();
      else for (const thread of this.threads) thread.stop();
    }, IDLE_MS);
    this.idleTimer.unref?.();
  }

  private async work(
    kernel: Kernel,
    batch: JobBatch,
    count: number,
    signal: AbortSignal | undefined,
    onJob: () => void,
  ): Promise<void> {
    signal?.throwIfAborted();
    const threads = await this.ensureThreads(count);
    signal?.throwIfAborted();
    let next = 0;
    // A job cannot be interrupted, so a worker that is in one is stopped, and replaced when it is next needed.
    const halt = (reason: unknown = signal?.reason) => {
      next = batch.count;
      for (const thread of threads) if (thread.isBusy) thread.stop(reason);
    };
    const onAbort = () => halt();
    let turn: Promise<unknown> = Promise.resolve();
    const feed = async (slot: number) => {
      const thread = threads[slot % count];
      // The last jobs are not queued behind others, but go to whichever worker is free first.
      const left = batch.runsAhead ? 0 : 2 * count * Math.floor(slot / count);
      // Copying the context and first jobs to every worker at once would be one long task.
      const ownTurn = turn;
      if (!batch.runsAhead && slot < batch.count - left) turn = turn.then(nextTurn);
      await ownTurn;
      while (next < batch.count - left) {
        const index = next++;
        batch.take(index, await thread.run(kernel, batch, batch.jobAt(index)));
        onJob();
      }
    };
    const depth = batch.runsAhead ? JOBS_AHEAD : JOBS_IN_FLIGHT;
    signal?.addEventListener("abort", onAbort);
    try {
      await Promise.all(Array.from({ length: depth * count }, (_, slot) => feed(slot)));
    } catch (error) {
      halt(error);
      throw error;
    } finally {
      signal?.removeEventListener("abort", onAbort);
      this.restIfIdle();
    }
  }
}
