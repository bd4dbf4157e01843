// One worker, in Node or in a browser, as the calling thread sees it.

import { HyperboxesError } from "../core/errors";
import type { Kernel } from "../kernel/contract/prediction";
import { nodeModule, type Reply, type Request } from "./messages";
import type { JobBatch } from "./steps";

/** A worker keeps this many of the models and training sets that it was last sent. */
const KEPT_CONTEXTS = 8;

export type WorkerSource = { readonly url: string | URL } | { readonly code: string };

interface Handle {
  post(request: Request): void;
  stop(): void;
  /** Whether it keeps a Node process alive. */
  hold(isHeld: boolean): void;
}

function start(
  source: WorkerSource,
  onReply: (reply: Reply) => void,
  onDeath: (cause: unknown) => void,
): Handle {
  const threads = nodeModule("node:worker_threads");
  if (threads) {
    const file = "url" in source && /^file:/.test(String(source.url)) ? new URL(source.url) : null;
    // The parent's flags may name loaders or an input type that do not apply to this code.
    const worker = new threads.Worker("code" in source ? source.code : (file ?? source.url), {
      eval: "code" in source,
      execArgv: [],
    });
    worker
      .on("message", onReply)
      .on("error", onDeath)
      .on("exit", (code) => onDeath(`exit code ${code}`));
    return {
      post: (request) => worker.postMessage(request),
      stop: () => worker.terminate(),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    };
  }
  const url =
    "url" in source ? source.url : URL.createObjectURL(new Blob([source.code], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onmessageerror = worker.onerror = (event: Event) => {
    event.preventDefault();
    onDeath("message" in event && event.message ? event.message : "its script could not be loaded");
  };
  const stop = () => {
    worker.terminate();
    if ("code" in source) URL.revokeObjectURL(String(url));
  };
  return { post: (request) => worker.postMessage(request), stop, hold: () => {} };
}

const contextIds = new WeakMap<object, number>();
let lastContextId = 0;

export class Thread {
  readonly ready: Promise<unknown>;
  isAlive = true;
  private readonly handle: Handle;
  private readonly waiting: { resolve(result: unknown): void; reject(error: unknown): void }[] = [];
  /** Least recently used first. */
  private readonly contexts = new Set<number>();
  private module: WebAssembly.Module | null = null;

  constructor(source: WorkerSource) {
    const onDeath = (cause: unknown) =>
      this.stop(new HyperboxesError(`A worker stopped: ${cause}`, { code: "unavailable", cause }));
    this.handle = start(source, (reply) => this.receive(reply), onDeath);
    this.ready = this.nextReply();
  }

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  run(kernel: Kernel, { task, context }: JobBatch, job: unknown): Promise<unknown> {
    if (!this.isAlive)
      return Promise.reject(new HyperboxesError("A worker stopped", { code: "unavailable" }));
    if (kernel.module && kernel.module !== this.module) {
      this.handle.post({ kind: "wasm", module: kernel.module });
      this.module = kernel.module;
    }
    this.handle.post({ kind: "run", id: this.send(context), task: task.name, backend: kernel.backend, job });
    return this.nextReply();
  }

  /** Rejects whatever it was still doing. */
  stop(reason?: unknown): void {
    if (this.isAlive) this.handle.stop();
    this.isAlive = false;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }

  forget(context: object): void {
    const id = contextIds.get(context) ?? 0;
    if (this.isAlive && this.contexts.delete(id)) this.handle.post({ kind: "drop", id });
  }

  private send(context: object): number {
    const id = contextIds.get(context) ?? ++lastContextId;
    contextIds.set(context, id);
    if (!this.contexts.delete(id)) this.handle.post({ kind: "keep", id, context });
    const [oldest] = this.contexts.add(id);
    if (this.contexts.size > KEPT_CONTEXTS && this.contexts.delete(oldest))
      this.handle.post({ kind: "drop", id: oldest });
    return id;
  }

  private nextReply(): Promise<unknown> {
    this.handle.hold(true);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private receive(reply: Reply): void {
    const caller = this.waiting.shift();
    if (!this.isBusy) this.handle.hold(false);
    if (reply.kind === "failed")
      caller?.reject(
        reply.details ? new HyperboxesError(reply.message, reply.details) : new Error(reply.message),
      );
    else caller?.resolve(reply.kind === "done" ? reply.result : undefined);
  }
}
