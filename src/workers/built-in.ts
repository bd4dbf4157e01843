import type { WorkerCode } from "./run-async";

/** Loaded on first use, so that a bundler can leave it in a chunk of its own. */
export const builtInWorker: WorkerCode = async () => (await import("./code.generated")).code;
