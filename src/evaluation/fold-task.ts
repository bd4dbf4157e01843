import { optionError } from "../core/errors";
import { estimatorNamed } from "../registry/catalog";
import type { Task } from "../workers/steps";
import type { Fold } from "./folds";
import type { Plan } from "./plan";
import { type FoldAnswers, predictFold } from "./predict-fold";

export interface FoldContext {
  readonly kind: string;
  readonly options: object;
  readonly plan: Plan;
}

export const foldTask: Task<FoldContext, Fold, FoldAnswers> = {
  name: "fold",
  run({ backend }, { kind, options, plan }, fold) {
    const Kind = estimatorNamed(kind);
    if (!Kind) throw optionError(`The file at workerUrl has no ${kind}; copy it again`);
    return predictFold(new Kind({ ...options, backend }), plan, fold);
  },
};
