// What the entry points without training code share: their kernels, and the way from a file to a model.

import { checkOptions } from "../core/options";
import { bytesOf } from "../file/container";
import { selectorOf } from "../kernel/backend";
import type { Kernel } from "../kernel/contract/prediction";
import { jsKernel } from "../kernel/js/kernel";
import { WasmKernel } from "../kernel/wasm/kernel";
import type { Steps } from "../workers/steps";
import type { Runtime } from "./classifier";
import { type LoadOptions, loadValidators } from "./load-options";
import { type ModelFile, openFile } from "./model-file";
import type { Scorer } from "./scorer";

export function kernelSelectorOf(binary: string) {
  return selectorOf<Kernel>(binary, jsKernel, (module) => new WasmKernel(module));
}

export function openPredictor(
  selectKernel: ReturnType<typeof kernelSelectorOf>,
  source: Uint8Array | ArrayBuffer,
  options: LoadOptions,
): { file: ModelFile; runtime: Runtime<Scorer> } {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const file = openFile(source, pool);
  const copy = bytesOf(source).slice();
  function* fileOf(): Steps<Uint8Array> {
    yield;
    return copy;
  }
  return { file, runtime: { kernel: () => selectKernel(backend), workerCode: null, fileOf } };
}
