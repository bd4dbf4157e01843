import { checkOptions } from "../core/options";
import type { Label } from "../data/labels";
import type { Rows } from "../data/table";
import type { Estimator } from "../estimator/estimator";
import type { LabelIn } from "../fitted/typed";
import { type CrossValidationOptions, crossValidationValidators, makePlan } from "./plan";
import { predictFold } from "./predict-fold";
import { type CrossValidation, summarise } from "./summary";
import type { Targets } from "./targets";
import { checkTemplate } from "./template";

/** Scores a fresh copy of `estimator` on each fold. The estimator itself is left as it is. */
export function crossValidate<
  L extends Label,
  Form extends Rows = Rows,
  Y extends Targets<L> | string = Targets<L>,
>(
  estimator: Estimator,
  X: Form,
  y: Y & (Targets<L> | string),
  options: CrossValidationOptions = {},
): CrossValidation<LabelIn<Form, Y, L>> {
  checkTemplate("crossValidate", estimator);
  const checked = checkOptions("crossValidate", options, crossValidationValidators);
  const plan = makePlan<LabelIn<Form, Y, L>>("crossValidate", X, y as Targets<LabelIn<Form, Y, L>>, checked);
  const answers = plan.folds.map((fold) => predictFold(estimator, plan, fold));
  return summarise(plan, answers);
}
