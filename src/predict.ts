// `hyperboxes/predict`: opens saved models and predicts, with no training code.

import { bytesOf } from "./file/container";
import { readModel } from "./file/read";
import { type BackendChoice, selectorOf } from "./kernel/choice";
import { binary } from "./kernel/wasm/predicting.generated";
import { type LoadOptions, loadRules } from "./load-options";
import { Classifier, type Fitted } from "./model/classifier";
import type { Scorer } from "./model/scorer";
import { checkOptions, type Rules } from "./options";
import { answerRules, type PoolAnswers } from "./selection/outside-pool";
import type { Steps } from "./steps";

export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Row, Rows } from "./data/table";
export { HyperboxesError } from "./errors";
export { useWasmModule } from "./kernel/choice";
export type { AsyncOptions } from "./workers/drive";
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

  protected override get callRules(): Partial<Rules<PoolAnswers>> {
    return this.fitted.scorer.readsSource ? answerRules : {};
  }

  protected *fileOf(): Steps<Uint8Array> {
    yield;
    return this.file;
  }
}

/** Opens what `save` returned, for any kind of model. */
export function load(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Predictor {
  const { backend, pool } = checkOptions("load", options, loadRules);
  const { kind, fitted } = readModel(bytes, pool);
  return new Predictor(kind, backend, fitted, bytesOf(bytes).slice());
}
