// `hyperboxes/predict`: opens saved models and predicts, with no training code.

import type { Label } from "./data/labels";
import { Classifier } from "./fitted/classifier";
import type { LoadOptions } from "./fitted/load-options";
import { readFitted } from "./fitted/model-file";
import { kernelSelectorOf, openPredictor } from "./fitted/open-predictor";
import type { Scorer } from "./fitted/scorer";
import type { Labelled } from "./fitted/typed";
import { binary } from "./kernel/wasm/predicting.generated";
import type { PoolAnswers } from "./models/selection/fitted/outside-pool";
import { readScorer } from "./registry/scorers";

export { type ErrorCode, HyperboxesError } from "./core/errors";
export type { Cell, Columns, FlatMatrix, Row, Rows } from "./data/inputs";
export { useWasmModule } from "./kernel/backend";
export type { AsyncOptions } from "./workers/run-async";
export type { Label, LoadOptions };

const selectKernel = /* @__PURE__ */ kernelSelectorOf(binary);

/** A model that can only predict. Its asynchronous calls use workers only if they are given a `workerUrl`. */
export type Predictor<R = unknown, L extends Label | null = Label> = Labelled<L, PoolAnswers, R> &
  Classifier<Scorer, PoolAnswers>;

/** Opens what `save` returned, for any kind of model. `R` and `L` are the types of its records and labels. */
export function load<R = unknown, L extends Label | null = Label>(
  source: Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Predictor<R, L> {
  const { file, runtime } = openPredictor(selectKernel, source, options);
  const model = new Classifier<Scorer, PoolAnswers>(file.kind, runtime, readFitted(file, readScorer));
  return model as Predictor<R, L>;
}
