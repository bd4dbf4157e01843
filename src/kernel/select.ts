import { HyperboxesError, show } from "../errors";
import { oneOf } from "../options";
import type { Backend, Kernel } from "./contract";
import { jsKernel } from "./js/kernel";
import { compile } from "./wasm/instance";
import { WasmKernel } from "./wasm/kernel";

export type BackendChoice = Backend | "auto";

export const backendRule = oneOf("auto", "wasm", "js");

let compiled: WebAssembly.Module | undefined;
/** This thread's one instance, or the reason why there can be none. */
let shared: { kernel: Kernel } | { failure: unknown } | undefined;

export function wasmModule(): WebAssembly.Module {
  compiled ??= compile();
  return compiled;
}

/** For hosts that forbid compiling at run time: hands in `hyperboxes/kernels.wasm`, compiled. Call it before any model is used. */
export function useWasmModule(module: WebAssembly.Module): void {
  try {
    shared = { kernel: new WasmKernel(module) };
    compiled = module;
  } catch (cause) {
    throw new HyperboxesError(
      `useWasmModule was given ${show(module)}; expected the compiled kernels.wasm of this release (${cause})`,
      { cause },
    );
  }
}

export function selectKernel(choice: BackendChoice = "auto"): Kernel {
  if (choice === "js") return jsKernel;
  try {
    shared ??= { kernel: new WasmKernel(wasmModule()) };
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
