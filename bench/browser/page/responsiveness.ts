// How long the asynchronous calls hold up the main thread, and how soon they obey an abort.

import type { AsyncOptions } from "hyperboxes";
import { MODELS } from "../../peers/ours";
import { resized } from "../../peers/predictors";
import { timed } from "../../support/stopwatch";
import { fetchPart } from "./data";

const PREDICTED_ROWS = 200_000;
const CONTROL_MS = 80;
const ABORT_AT_SHARES = [0.1, 0.4, 0.7];

export interface Trial {
  readonly set: string;
  readonly title: keyof typeof MODELS;
  readonly workers: number;
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The observer reports only tasks over 50 ms. The heartbeat sees any, but also counts time given to other threads. */
async function watchMainThread(call: () => unknown) {
  await sleep(100);
  let [longTaskMs, gapMs, lastBeat] = [0, 0, performance.now()];
  const observer = new PerformanceObserver((list) => {
    longTaskMs = Math.max(longTaskMs, ...list.getEntries().map(({ duration }) => duration));
  });
  observer.observe({ type: "longtask" });
  const beat = () => {
    const now = performance.now();
    [gapMs, lastBeat] = [Math.max(gapMs, now - lastBeat), now];
  };
  // A timer, because a heartbeat of messages never rests and would take a core from the workers.
  const heartbeat = setInterval(beat);
  await sleep(0);
  const { ms } = await timed(call);
  await sleep(100);
  clearInterval(heartbeat);
  observer.disconnect();
  return { ms, gapMs, longTaskMs };
}

/** The longest wait from the moment an abort is due, as a click would be, until the call rejects. */
async function slowestAbortMs(call: (options: AsyncOptions) => Promise<unknown>, wholeMs: number) {
  const waits: number[] = [];
  for (const share of ABORT_AT_SHARES) {
    const [controller, start] = [new AbortController(), performance.now()];
    setTimeout(() => controller.abort(), share * wholeMs);
    await call({ signal: controller.signal }).catch((error) => {
      if (error !== controller.signal.reason) throw error;
    });
    // A call that ignored the abort counts until it finished.
    if (controller.signal.aborted) waits.push(performance.now() - start - share * wholeMs);
  }
  return waits.length > 0 ? Math.max(...waits) : Number.NaN;
}

export async function measureResponsiveness({ set, title, workers }: Trial) {
  const [train, test] = await Promise.all([fetchPart(set, "train"), fetchPart(set, "test")]);
  const many = resized(test.flat, PREDICTED_ROWS);
  const model = MODELS[title]();
  const fit = (options = {}) => model.fitAsync(train.flat, train.y, { workers, ...options });
  const predict = (options = {}) => model.predictAsync(many, { workers, ...options });
  const [fitting, predicting] = [await watchMainThread(fit), await watchMainThread(predict)];
  return {
    fitAsync: { ...fitting, abortMs: await slowestAbortMs(fit, fitting.ms) },
    predictAsync: { ...predicting, abortMs: await slowestAbortMs(predict, predicting.ms) },
  };
}

/** Proves that both instruments notice a long task. */
export async function checkInstruments(): Promise<void> {
  const { gapMs, longTaskMs } = await watchMainThread(() => {
    for (const end = performance.now() + CONTROL_MS + 1; performance.now() < end; );
  });
  if (Math.min(gapMs, longTaskMs) < CONTROL_MS)
    throw new Error(
      `A task of ${CONTROL_MS} ms showed as a gap of ${gapMs} and a long task of ${longTaskMs}`,
    );
}
