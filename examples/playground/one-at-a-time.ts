/** Requests that arrive during a run are served together by the next, so that a drag or fast typing never builds a queue. */
export function oneAtATime(run: () => Promise<void>): () => Promise<void> {
  let isRequested = false;
  let isRunning = false;
  return async () => {
    isRequested = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isRequested) {
        isRequested = false;
        await run();
      }
    } finally {
      isRunning = false;
    }
  };
}
