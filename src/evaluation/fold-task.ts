import type { Label } from "../data/labels";
import { ESTIMATORS } from "../registry/catalog";
import type { Task } from "../workers/steps";
import type { Fold } from "./folds";
import type { Plan } from "./plan";
import { predictFold } from "./predict-fold";

export interface FoldContext {
  readonly kind: keyof typeof ESTIMATORS;
  readonly options: object;
  readonly plan: Plan;
}

export const foldTask: Task<FoldContext, Fold, Label[]> = {
  name: "fold",
  run: ({ backend }, { kind, options, plan }, fold) =>
    predictFold(new ESTIMATORS[kind]({ ...options, backend }), plan, fold),
};
