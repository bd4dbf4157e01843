import { checkOptions } from "../core/options";
import type { Label } from "../data/labels";
import type { Rows } from "../data/table";
import type { Estimator } from "../estimator/estimator";
import { type CrossValidationOptions, crossValidationValidators, makePlan } from "./plan";
import { predictFold } from "./predict-fold";
import { type CrossValidation, summarise } from "./summary";
import type { Targets } from "./targets";
import { checkTemplate } from "./template";

/** Scores a fresh copy of `estimator` on each fold. The estimator itself is left as it is. */
export function crossValidate<L extends Label>(
  estimator: Estimator,
  X: Rows,
  y: Targets<L> | string,
  options: CrossValidationOptions = {},
): CrossValidation<L> {
  checkTemplate("crossValidate", estimator);
  const checked = checkOptions("crossValidate", options, crossValidationValidators);
  const plan = makePlan("crossValidate", X, y, checked);
  const answers = plan.folds.map((fold) => predictFold(estimator, plan, fold));
  return summarise(plan, answers);
}
