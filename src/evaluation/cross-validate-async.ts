import { checkOptions } from "../core/options";
import type { Label } from "../data/labels";
import type { Rows } from "../data/table";
import type { Estimator } from "../estimator/estimator";
import type { LabelIn } from "../fitted/typed";
import { selectKernel } from "../kernel/training";
import { estimatorNamed } from "../registry/catalog";
import { builtInWorker } from "../workers/built-in";
import { type AsyncOptions, asyncValidators, runAsync, workerPoolOf } from "../workers/run-async";
import { inParallel } from "../workers/steps";
import { foldTask } from "./fold-task";
import { type CrossValidationOptions, crossValidationValidators, makePlan } from "./plan";
import { type FoldAnswers, predictFoldInSlices } from "./predict-fold";
import { type CrossValidation, summarise } from "./summary";
import type { Targets } from "./targets";
import { checkTemplate } from "./template";

const validators = { ...crossValidationValidators, ...asyncValidators };

/** Whether a worker would get the value as it is. An instance of a class arrives without its methods. */
function isPlainData(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  if (Array.isArray(value)) return value.every(isPlainData);
  if (ArrayBuffer.isView(value) || value instanceof Date) return true;
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isPlainData);
}

/** As `crossValidate`, with the folds on workers. A subclass, an outside pool or a database driver's objects cannot be sent, and runs in slices. */
export async function crossValidateAsync<
  L extends Label,
  Form extends Rows = Rows,
  Y extends Targets<L> | string = Targets<L>,
>(
  estimator: Estimator,
  X: Form,
  y: Y & (Targets<L> | string),
  given: CrossValidationOptions & AsyncOptions = {},
): Promise<CrossValidation<LabelIn<Form, Y, L>>> {
  const owner = "crossValidateAsync";
  checkTemplate(owner, estimator);
  const options = checkOptions<CrossValidationOptions & AsyncOptions>(owner, given, validators);
  const plan = makePlan<LabelIn<Form, Y, L>>(owner, X, y as Targets<LabelIn<Form, Y, L>>, options);
  const context = { kind: estimator.kind, options: estimator.options, plan: { ...plan, folds: [] } };
  const canBeSent =
    Object.is(estimatorNamed(context.kind), estimator.constructor) &&
    !("pool" in context.options) &&
    isPlainData(plan.X);
  const work = {
    kernel: selectKernel(estimator.options.backend),
    workerCode: builtInWorker,
    expectedMs: canBeSent ? plan.folds.length * estimator.expectedFitMs(plan.y.length, plan.columns) : 0,
    steps: () => inParallel(foldTask, context, plan.folds, 1),
  };
  if (await workerPoolOf(work, options))
    return summarise(plan, (await runAsync(work, options)) as FoldAnswers<LabelIn<Form, Y, L>>[]);
  const answers: FoldAnswers<LabelIn<Form, Y, L>>[] = [];
  for (const [done, fold] of plan.folds.entries()) {
    const onProgress = (share: number) => options.onProgress?.((done + share) / plan.folds.length);
    answers.push(await predictFoldInSlices(estimator, plan, fold, options.signal, onProgress));
  }
  return summarise(plan, answers);
}
