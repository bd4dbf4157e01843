// `hyperboxes/predict`: opens saved models and predicts, with no training code.

import { checkOptions } from "./core/options";
import { bytesOf } from "./file/container";
import { Classifier } from "./fitted/classifier";
import { type LoadOptions, loadValidators } from "./fitted/load-options";
import { openFile, readFitted } from "./fitted/model-file";
import type { Scorer } from "./fitted/scorer";
import { selectorOf } from "./kernel/backend";
import type { Kernel } from "./kernel/contract/prediction";
import { jsKernel } from "./kernel/js/kernel";
import { WasmKernel } from "./kernel/wasm/kernel";
import { binary } from "./kernel/wasm/predicting.generated";
import type { PoolAnswers } from "./models/selection/fitted/outside-pool";
import { readScorer } from "./registry/scorers";
import type { Steps } from "./workers/steps";

export { type ErrorCode, HyperboxesError } from "./core/errors";
export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Row, Rows } from "./data/table";
export { useWasmModule } from "./kernel/backend";
export type { AsyncOptions } from "./workers/run-async";
export type { LoadOptions };

const selectKernel = /* @__PURE__ */ selectorOf<Kernel>(binary, jsKernel, (module) => new WasmKernel(module));

/** A model that can only predict. Its asynchronous calls use workers only if they are given a `workerUrl`. */
export type Predictor = Classifier<Scorer, PoolAnswers>;

/** Opens what `save` returned, for any kind of model. */
export function load(source: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Predictor {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const file = openFile(source, pool);
  const copy = bytesOf(source).slice();
  function* fileOf(): Steps<Uint8Array> {
    yield;
    return copy;
  }
  const runtime = { kernel: () => selectKernel(backend), workerCode: null, fileOf };
  return new Classifier(file.kind, runtime, readFitted(file, readScorer));
}
