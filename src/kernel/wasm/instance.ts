import { instantiateSync } from "@assemblyscript/loader";
import { HyperboxesError } from "../../core/errors";
import type { Exports } from "./exports.generated";

/** An address in the instance's memory. Above 2 GiB it arrives negative. */
export type Pointer = number;

function outOfMemory(bytes: number): never {
  throw new HyperboxesError(
    `Out of memory: this call needs at least ${Math.ceil(bytes / 2 ** 20)} MiB of WebAssembly memory, ` +
      "which the engine refused (the most is 4096 MiB). Use fewer rows, columns or members",
    { code: "out-of-memory" },
  );
}

/** From hexadecimal digits. Throws where WebAssembly SIMD is absent or forbidden. */
export function compile(binary: string): WebAssembly.Module {
  // The last four bits of a digit's code are its value, and those of a to f are 9 short of it.
  const digit = (at: number) => (binary.charCodeAt(at) & 15) + 9 * (binary.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(binary.length / 2).map((_, at) => 16 * digit(2 * at) + digit(2 * at + 1));
  return new WebAssembly.Module(bytes);
}

export function instantiate(module: WebAssembly.Module): Exports {
  // The loader's own `exports` wrap every call, which costs as much as a short search.
  const exports = instantiateSync(module, { workspace: { outOfMemory } }).instance.exports;
  if (!("sumScores" in exports)) throw new Error("it lacks the kernels");
  return exports as unknown as Exports;
}
