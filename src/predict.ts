// `hyperboxes/predict`: opens saved models and predicts, with no training code.

import { checkOptions, type Validators } from "./core/options";
import { bytesOf } from "./file/container";
import { Classifier, type Fitted } from "./fitted/classifier";
import { readModel } from "./fitted/model-file";
import type { Scorer } from "./fitted/scorer";
import { type BackendChoice, selectorOf } from "./kernel/backend";
import { binary } from "./kernel/wasm/predicting.generated";
import { type LoadOptions, loadValidators } from "./models/selection/fitted/load-options";
import { answerValidators, type PoolAnswers } from "./models/selection/fitted/outside-pool";
import type { Steps } from "./workers/steps";

export { HyperboxesError } from "./core/errors";
export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Row, Rows } from "./data/table";
export { useWasmModule } from "./kernel/backend";
export type { AsyncOptions } from "./workers/run-async";
export type { LoadOptions, Predictor };

const selectKernel = /* @__PURE__ */ selectorOf(binary);

/** A model that can only predict. Its asynchronous calls use workers only if they are given a `workerUrl`. */
class Predictor extends Classifier<Scorer, PoolAnswers> {
  protected readonly selectKernel = selectKernel;
  protected readonly workerCode = null;

  constructor(
    kind: string,
    backend: BackendChoice | undefined,
    fitted: Fitted,
    private readonly file: Uint8Array,
  ) {
    super(kind, backend);
    this.state = fitted;
  }

  protected override get takesUncertainRows(): boolean {
    return this.fitted.scorer.takesIntervals === true;
  }

  protected override get callValidators(): Partial<Validators<PoolAnswers>> {
    return this.fitted.scorer.readsSource ? answerValidators : {};
  }

  protected *fileOf(): Steps<Uint8Array> {
    yield;
    return this.file;
  }
}

/** Opens what `save` returned, for any kind of model. */
export function load(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Predictor {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const { kind, fitted } = readModel(bytes, pool);
  return new Predictor(kind, backend, fitted, bytesOf(bytes).slice());
}
