// The worker's entry point.

import { HyperboxesError, optionError } from "./core/errors";
import { isRecord } from "./core/options";
import { foldTask } from "./evaluation/fold-task";
import { fields } from "./file/checks";
import { predictionTask } from "./fitted/prediction-task";
import { useWasmModule } from "./kernel/backend";
import { selectKernel } from "./kernel/training";
import { TRAINING_TASKS } from "./registry/catalog";
import { readScorer } from "./registry/scorers";
import { nodeModule, type Reply, type Request } from "./workers/messages";
import type { Task } from "./workers/steps";

const TASKS: readonly Task[] = [...TRAINING_TASKS, predictionTask(readScorer), foldTask];

const LEAST_TRANSFER_BYTES = 4096;

const port = (nodeModule("node:worker_threads")?.parentPort ?? globalThis) as unknown as Worker;
const contexts = new Map<number, object>();

function run({ id, task, backend, job }: Extract<Request, { kind: "run" }>): Reply {
  try {
    const found = TASKS.find(({ name }) => name === task);
    if (!found)
      throw optionError("The file at workerUrl is from another release of hyperboxes; copy it again");
    return {
      kind: "done",
      result: found.run(selectKernel(backend), contexts.get(id) as never, job as never),
    };
  } catch (error) {
    const details = error instanceof HyperboxesError ? fields(error, "code", "row", "column") : null;
    return { kind: "failed", message: error instanceof Error ? error.message : String(error), details };
  }
}

/** The large arrays in a result, which are handed over without a copy. No result shares one with a context. */
function largeBuffers(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value))
    return value.byteLength >= LEAST_TRANSFER_BYTES ? found.add(value.buffer as ArrayBuffer) : found;
  if (isRecord(value)) for (const part of Object.values(value)) largeBuffers(part, found);
  return found;
}

function answer(reply: Reply): void {
  port.postMessage(reply, [...largeBuffers(reply)]);
}

port.addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  if (request.kind === "wasm") useWasmModule(request.module);
  else if (request.kind === "keep") contexts.set(request.id, request.context);
  else if (request.kind === "drop") contexts.delete(request.id);
  else answer(run(request));
});
answer({ kind: "ready" });
