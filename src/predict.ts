// `hyperboxes/predict`: opens saved models and predicts, with no training code.

import { Classifier } from "./fitted/classifier";
import type { LoadOptions } from "./fitted/load-options";
import { readFitted } from "./fitted/model-file";
import { openPredictor } from "./fitted/open-predictor";
import type { Scorer } from "./fitted/scorer";
import type { PoolAnswers } from "./models/selection/fitted/outside-pool";
import { readScorer } from "./registry/scorers";

export { type ErrorCode, HyperboxesError } from "./core/errors";
export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Row, Rows } from "./data/table";
export { useWasmModule } from "./kernel/backend";
export type { AsyncOptions } from "./workers/run-async";
export type { LoadOptions };

/** A model that can only predict. Its asynchronous calls use workers only if they are given a `workerUrl`. */
export type Predictor = Classifier<Scorer, PoolAnswers>;

/** Opens what `save` returned, for any kind of model. */
export function load(source: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Predictor {
  const { file, runtime } = openPredictor(source, options);
  return new Classifier(file.kind, runtime, readFitted(file, readScorer));
}
