import type { Label } from "../data/labels";
import type { Rows } from "../data/table";
import { ESTIMATORS } from "../estimators";
import { selectKernel } from "../kernel/select";
import { Estimator } from "../model/estimator";
import { checkOptions } from "../options";
import { inParallel } from "../steps";
import { builtInWorker } from "../workers/built-in";
import { type AsyncOptions, asyncRules, crewOf, drive } from "../workers/drive";
import { type FoldContext, foldTask } from "./fold-task";
import { type CrossValidationOptions, crossValidationRules, makePlan } from "./plan";
import { predictFoldInSlices } from "./predict-fold";
import { type CrossValidation, summarise } from "./summary";
import type { Targets } from "./targets";
import { checkTemplate } from "./template";

/** As `crossValidate`, with the folds on workers. A subclass or an outside pool cannot be sent, and runs in slices. */
export async function crossValidateAsync<L extends Label>(
  estimator: Estimator,
  X: Rows,
  y: Targets<L>,
  given: CrossValidationOptions & AsyncOptions = {},
): Promise<CrossValidation<L>> {
  const owner = "crossValidateAsync";
  checkTemplate(owner, estimator);
  const options = checkOptions<CrossValidationOptions & AsyncOptions>(owner, given, {
    ...crossValidationRules,
    ...asyncRules,
  });
  const plan = makePlan(owner, X, y, options);
  const context = {
    kind: estimator.kind,
    options: estimator.options,
    plan: { ...plan, folds: [] },
  } as FoldContext;
  const canBeSent =
    Object.is(ESTIMATORS[context.kind], estimator.constructor) && !("pool" in estimator.options);
  const kernel = selectKernel(estimator.options.backend);
  const work = {
    kernel,
    workerCode: builtInWorker,
    expectedMs: canBeSent
      ? plan.folds.length * Estimator.expectedFitMs(estimator, plan.y.length, plan.columns)
      : 0,
  };
  if (await crewOf(work, options)) {
    return summarise(
      plan,
      (await drive({ ...work, steps: () => inParallel(foldTask, context, plan.folds, 1) }, options)) as L[][],
    );
  }
  const predictions: L[][] = [];
  for (const [done, fold] of plan.folds.entries()) {
    const onProgress = (share: number) => options.onProgress?.((done + share) / plan.folds.length);
    predictions.push(await predictFoldInSlices(estimator, plan, fold, options.signal, onProgress));
  }
  return summarise(plan, predictions);
}
