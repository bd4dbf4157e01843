import type { ErrorDetails } from "../core/errors";
import type { Backend } from "../kernel/contract/prediction";

export type Request =
  | { readonly kind: "wasm"; readonly module: WebAssembly.Module }
  | { readonly kind: "keep"; readonly id: number; readonly context: object }
  | { readonly kind: "drop"; readonly id: number }
  | {
      readonly kind: "run";
      readonly id: number;
      readonly task: string;
      readonly backend: Backend;
      readonly job: unknown;
    };

/** A worker says "ready" once, and then answers each "run" in order. */
export type Reply =
  | { readonly kind: "ready" }
  | { readonly kind: "done"; readonly result: unknown }
  | { readonly kind: "failed"; readonly message: string; readonly details: ErrorDetails | null };

interface NodeModules {
  "node:worker_threads": typeof import("node:worker_threads");
  "node:os": typeof import("node:os");
}

/** Node's own module, without an import that a bundler would try to follow. Undefined on other hosts. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  try {
    return globalThis.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
  } catch {
    // The edge runtime of Next.js has the function, but it throws.
    return undefined;
  }
}
