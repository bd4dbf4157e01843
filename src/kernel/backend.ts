import { HyperboxesError, show } from "../core/errors";
import { oneOf } from "../core/options";
import type { Backend, Kernel } from "./contract/prediction";
import { jsKernel } from "./js/kernel";
import { checked } from "./known-answer";
import { compile } from "./wasm/instance";
import { WasmKernel } from "./wasm/kernel";

export type BackendChoice = Backend | "auto";

export const backendValidator = oneOf("auto", "wasm", "js");

export type KernelSelector = (choice?: BackendChoice) => Kernel;

let given: Kernel | undefined;

/** For hosts that forbid compiling at run time: hands in `hyperboxes/kernels.wasm`, compiled. Call it before any model is used. */
export function useWasmModule(module: WebAssembly.Module): void {
  try {
    given = checked(new WasmKernel(module));
  } catch (cause) {
    throw new HyperboxesError(
      `useWasmModule was given ${show(module)}; expected the compiled kernels.wasm of this release (${cause})`,
      { cause },
    );
  }
}

/** Each binary has one instance on a thread, made on first use. */
export function selectorOf(binary: string): KernelSelector {
  let outcome: { kernel: Kernel } | { failure: unknown } | undefined;
  return (choice = "auto") => {
    if (choice === "js") return jsKernel;
    if (given) return given;
    try {
      outcome ??= { kernel: checked(new WasmKernel(compile(binary))) };
    } catch (failure) {
      outcome = { failure };
    }
    if ("kernel" in outcome) return outcome.kernel;
    if (choice === "auto") return jsKernel;
    throw new HyperboxesError(
      `Option backend is "wasm", but WebAssembly SIMD cannot be used here (${outcome.failure}); use "auto" or "js"`,
      { cause: outcome.failure },
    );
  };
}
