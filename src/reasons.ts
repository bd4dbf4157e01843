// `hyperboxes/reasons`: all that `hyperboxes/predict` does, and also contributions and novelty. It cannot train.

import { HyperboxesError } from "./core/errors";
import type { Label } from "./data/labels";
import type { Rows, Table } from "./data/table";
import { Classifier, type Runtime } from "./fitted/classifier";
import type { LoadOptions } from "./fitted/load-options";
import { type ModelFile, readFitted } from "./fitted/model-file";
import { kernelSelectorOf, openPredictor } from "./fitted/open-predictor";
import type { Fitted, Scorer } from "./fitted/scorer";
import type { Labelled } from "./fitted/typed";
import {
  type Attributor,
  type ContributionOptions,
  type Contributions,
  contributionsOf,
} from "./inspect/explain/contributions";
import { attributeMembers } from "./inspect/explain/member-contributions";
import { noveltyOf } from "./inspect/novelty/novelty";
import { binary } from "./kernel/wasm/reasoning.generated";
import { attributeBlend } from "./models/blend/contributions";
import { attributeSelection } from "./models/selection/contributions";
import type { PoolAnswers } from "./models/selection/fitted/outside-pool";
import { readScorer } from "./registry/scorers";

export { type ErrorCode, HyperboxesError } from "./core/errors";
export type { Cell, Columns, FlatMatrix, Row, Rows } from "./data/inputs";
export { useWasmModule } from "./kernel/backend";
export type { AsyncOptions } from "./workers/run-async";
export type { ContributionOptions, Contributions, Label, LoadOptions };

const selectKernel = /* @__PURE__ */ kernelSelectorOf(binary);

/** For the kind of scorer that a file names, and that its reader has checked. */
function attributorOf(scorerKind: string, table: Table): Attributor<never> {
  if (scorerKind === "neighbour selector") {
    throw new HyperboxesError("contributions: DynamicSelection has no boxes to explain its answers by", {
      code: "unavailable",
    });
  }
  if (scorerKind === "cover selector") return attributeSelection(table);
  return scorerKind === "blend" ? attributeBlend : attributeMembers;
}

/** A model that can predict, give reasons and tell unfamiliar rows. */
class ReasoningPredictor extends Classifier<Scorer, PoolAnswers> {
  private readonly scorerKind: string;

  constructor(file: ModelFile, runtime: Runtime<Scorer>) {
    super(file.kind, runtime, readFitted(file, readScorer));
    this.scorerKind = file.scorer.kind;
  }

  /** Reason codes in bulk: what each column of X adds to each row's score for one class. */
  contributions(X: Rows, options: ContributionOptions = {}): Contributions {
    const table = this.read(X);
    const attributor = attributorOf(this.scorerKind, table) as Attributor<Fitted>;
    return contributionsOf(attributor, this.kernel, this.fitted, table, options);
  }

  /** How unfamiliar each row is, from 0 to 1. About 1 % of rows like the training rows are above 0.99. */
  novelty(X: Rows): number[] {
    return noveltyOf(this.kernel, this.fitted, this.read(X));
  }
}

export type { ReasoningPredictor };

/** Opens what `save` returned, for any kind of model. `R` and `L` are the types of its records and labels. */
export function load<R = unknown, L extends Label | null = Label>(
  source: Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Labelled<L, PoolAnswers, R> & ReasoningPredictor {
  const { file, runtime } = openPredictor(selectKernel, source, options);
  return new ReasoningPredictor(file, runtime) as Labelled<L, PoolAnswers, R> & ReasoningPredictor;
}
