import { HyperboxesError, show } from "../core/errors";
import { oneOf } from "../core/options";
import type { Backend, Kernel } from "./contract/prediction";
import { checked } from "./known-answer";
import { compile } from "./wasm/instance";
import { WasmKernel } from "./wasm/kernel";

export type BackendChoice = Backend | "auto";

export const backendValidator = oneOf("auto", "wasm", "js");

let given: WebAssembly.Module | undefined;

/** For hosts that forbid compiling at run time: hands in `hyperboxes/kernels.wasm`, compiled. Call it before any model is used. */
export function useWasmModule(module: WebAssembly.Module): void {
  try {
    checked(new WasmKernel(module));
    given = module;
  } catch (cause) {
    throw new HyperboxesError(
      `useWasmModule was given ${show(module)}; expected the compiled kernels.wasm of this release (${cause})`,
      { code: "invalid-option", cause },
    );
  }
}

/** Each binary has one instance on a thread, made on first use. */
export function selectorOf<Chosen extends Kernel>(
  binary: string,
  js: Chosen,
  instantiate: (module: WebAssembly.Module) => Chosen,
): (choice?: BackendChoice) => Chosen {
  let outcome: (({ kernel: Chosen } | { failure: unknown }) & { given: typeof given }) | undefined;
  return (choice = "auto") => {
    if (choice === "js") return js;
    try {
      if (!outcome || outcome.given !== given)
        outcome = { given, kernel: checked(instantiate(given ?? compile(binary))) };
    } catch (failure) {
      outcome = { given, failure };
    }
    if ("kernel" in outcome) return outcome.kernel;
    if (choice === "auto") return js;
    throw new HyperboxesError(
      `Option backend is "wasm", but WebAssembly SIMD cannot be used here (${outcome.failure}); use "auto" or "js"`,
      { code: "unavailable", cause: outcome.failure },
    );
  };
}
