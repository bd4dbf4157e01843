// One line of standard error that is rewritten as the work goes on, and only on a terminal.

import type { AsyncOptions } from "../index";

const LEAST_INTERVAL_MS = 100;
const CLEAR_LINE = "\r\u001b[K";

export class Progress {
  private shownAt: number | undefined;

  constructor(private readonly isWanted = true) {}

  show(text: string): void {
    if (!this.isWanted || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    if (this.shownAt !== undefined && performance.now() - this.shownAt < LEAST_INTERVAL_MS) return;
    this.shownAt = performance.now();
    process.stderr.write(CLEAR_LINE + text);
  }

  clear(): void {
    if (this.shownAt !== undefined) process.stderr.write(CLEAR_LINE);
  }
}

/** Runs one of the library's async calls, showing the share that is done. */
export async function withProgress<Result>(
  activity: string,
  { workers }: Pick<AsyncOptions, "workers">,
  work: (options: AsyncOptions) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress();
  try {
    progress.show(activity);
    return await work({
      workers,
      onProgress: (share) => progress.show(`${activity} ${Math.floor(100 * share)}%`),
    });
  } finally {
    progress.clear();
  }
}
