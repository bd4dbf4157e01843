import type { EstimatorOptions } from "../estimator/options";
import { learnerTask } from "../learning/rules/catalog";
import { linearTask } from "../models/blend/train-linear";
import { boostingTask } from "../models/boosted/rounds";
import { METHODS, type SelectionMethod } from "../models/selection/fitted/methods";
import { perceptronTask } from "../models/selection/train-perceptrons";
import { mergerTask } from "../models/voting/hyperbox-bagging";
import { voterTask } from "../models/voting/voters";
import { candidateTask } from "../models/weighted/candidate";
import type { Task } from "../workers/steps";
import * as estimators from "./estimators";

/** A model of any of the package's classes. */
export type Model = InstanceType<(typeof estimators)[keyof typeof estimators]>;

/** The class that is saved under this `kind`, if this release has one. */
export function estimatorNamed(kind: string): (new (options: object) => Model) | undefined {
  return Object.entries(estimators).find(([name]) => name === kind)?.[1];
}

/** The work that estimators send to workers. */
export const TRAINING_TASKS: readonly Task[] = [
  boostingTask,
  linearTask,
  candidateTask,
  voterTask,
  learnerTask,
  mergerTask,
  perceptronTask,
];

type Maker = (settings: EstimatorOptions & { readonly seed?: number }) => Model;

/** A single learner draws nothing at random, and takes no seed. */
function unseeded(Learner: new (options: EstimatorOptions) => Model): Maker {
  return ({ seed: _unused, ...settings }) => new Learner(settings);
}

function selector(method: SelectionMethod): [string, Maker] {
  return [method, (settings) => new estimators.DynamicSelection({ ...settings, method })];
}

/** Each model by a short name, as the command line's `--model` takes it. */
export function namedModels(): Record<string, Maker> {
  return {
    "hyperbox-classifier": (settings) => new estimators.HyperboxClassifier(settings),
    boosted: (settings) => new estimators.BoostedHyperboxes(settings),
    "random-hyperboxes": (settings) => new estimators.RandomHyperboxes(settings),
    paper: (settings) => new estimators.RandomHyperboxes({ ...settings, preset: "paper" }),
    "iol-gfmm": unseeded(estimators.IolGfmm),
    "online-gfmm": unseeded(estimators.OnlineGfmm),
    fmnn: unseeded(estimators.Fmnn),
    efmnn: unseeded(estimators.Efmnn),
    knefmnn: unseeded(estimators.Knefmnn),
    rfmnn: unseeded(estimators.Rfmnn),
    "agglo-2": unseeded(estimators.Agglo2),
    "agglo-sm": unseeded(estimators.AggloSm),
    "online-agglo-2": unseeded(estimators.OnlineAgglo2),
    bagging: (settings) => new estimators.HyperboxBagging(settings),
    "merged-bagging": (settings) => new estimators.HyperboxBagging({ ...settings, level: "model" }),
    "fh-des": (settings) => new estimators.FhDes(settings),
    ...Object.fromEntries((Object.keys(METHODS) as SelectionMethod[]).map(selector)),
  };
}
