import { HyperboxesError } from "../errors";
import type { Backend, Kernel } from "./contract";
import { jsKernel } from "./js/kernel";
import { WasmKernel } from "./wasm/kernel";

export type BackendChoice = Backend | "auto";

/** This thread's one instance, or the reason why there can be none. */
let shared: { kernel: Kernel } | { failure: unknown } | undefined;

export function selectKernel(choice: BackendChoice = "auto"): Kernel {
  if (choice === "js") return jsKernel;
  try {
    shared ??= { kernel: new WasmKernel() };
  } catch (failure) {
    shared = { failure };
  }
  if ("kernel" in shared) return shared.kernel;
  if (choice === "auto") return jsKernel;
  throw new HyperboxesError(
    `Option backend is "wasm", but WebAssembly SIMD cannot be compiled here (${shared.failure}); use "auto" or "js"`,
    { cause: shared.failure },
  );
}
