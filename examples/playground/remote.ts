// Calls from the page to the functions of a worker.

/** How far a call has come, from 0 to 1, and what it is doing. */
export type Report = (share: number, stage: string) => void;

type Functions = Record<string, (input: never, report: Report) => unknown>;
type Request = { id: number; name: string; input: never };
type Reply = { id: number } & ({ progress: Parameters<Report> } | { result: unknown } | { error: string });

/** What a call rejects with if its worker is stopped. */
export class Stopped extends Error {}

/** In a worker: answers the page's calls. */
export function answerCalls(functions: Functions): void {
  const send = (reply: Reply) => postMessage(reply);
  self.onmessage = async ({ data: { id, name, input } }: MessageEvent<Request>) => {
    try {
      send({ id, result: await functions[name](input, (...progress) => send({ id, progress })) });
    } catch (error) {
      send({ id, error: error instanceof Error ? error.message : String(error) });
    }
  };
}

interface Call {
  resolve(result: unknown): void;
  reject(error: Error): void;
  report?: Report;
}

/** On the page: a worker that starts at the first call, and afresh after `stop`. */
export class Remote<Own extends Functions> {
  private worker: Worker | null = null;
  private readonly calls = new Map<number, Call>();
  private nextId = 0;

  constructor(private readonly start: () => Worker) {}

  get isBusy(): boolean {
    return this.calls.size > 0;
  }

  call<Name extends keyof Own>(name: Name, input: Parameters<Own[Name]>[0], report?: Report) {
    this.worker ??= this.connect();
    const id = this.nextId++;
    this.worker.postMessage({ id, name, input });
    return new Promise<Awaited<ReturnType<Own[Name]>>>((resolve, reject) => {
      this.calls.set(id, { resolve, reject, report });
    });
  }

  /** Takes effect at once, even in the middle of a synchronous step. All that the worker held is lost. */
  stop(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.calls.values()) reject(reason);
    this.calls.clear();
  }

  private connect(): Worker {
    const worker = this.start();
    worker.onerror = ({ message }) => this.stop(new Error(message ?? "The page's worker did not start."));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const call = this.calls.get(data.id);
      if ("progress" in data) return call?.report?.(...data.progress);
      this.calls.delete(data.id);
      if ("error" in data) call?.reject(new Error(data.error));
      else call?.resolve(data.result);
    };
    return worker;
  }
}
