import {
  Agglo2,
  AggloSm,
  DynamicSelection,
  Efmnn,
  type EstimatorOptions,
  FhDes,
  Fmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  type LearnerName,
  type Model,
  OnlineAgglo2,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
  type SelectionMethod,
} from "../index";
import { METHODS } from "../models/selection/fitted/methods";

type Maker = (settings: EstimatorOptions & { readonly seed?: number }) => Model;

/** A single learner draws nothing at random, and takes no seed. */
function unseeded(Learner: new (options: EstimatorOptions) => Model): Maker {
  return ({ seed: _unused, ...settings }) => new Learner(settings);
}

const LEARNERS: Record<LearnerName, Maker> = {
  "iol-gfmm": unseeded(IolGfmm),
  "online-gfmm": unseeded(OnlineGfmm),
  fmnn: unseeded(Fmnn),
  efmnn: unseeded(Efmnn),
  knefmnn: unseeded(Knefmnn),
  rfmnn: unseeded(Rfmnn),
  "agglo-2": unseeded(Agglo2),
  "agglo-sm": unseeded(AggloSm),
  "online-agglo-2": unseeded(OnlineAgglo2),
};

const SELECTORS = (Object.keys(METHODS) as SelectionMethod[]).map((method): [string, Maker] => [
  method,
  (settings) => new DynamicSelection({ ...settings, method }),
]);

/** The choices of `--model`. */
export const ESTIMATORS: Record<string, Maker> = {
  "random-hyperboxes": (settings) => new RandomHyperboxes(settings),
  paper: (settings) => new RandomHyperboxes({ ...settings, preset: "paper" }),
  ...LEARNERS,
  bagging: (settings) => new HyperboxBagging(settings),
  "merged-bagging": (settings) => new HyperboxBagging({ ...settings, level: "model" }),
  "fh-des": (settings) => new FhDes(settings),
  ...Object.fromEntries(SELECTORS),
};

export const DEFAULT_ESTIMATOR = "random-hyperboxes";

/** The model's class, and the option that picks its variant. */
export function describeKind({ kind, options }: Model): string {
  const { preset, level, method } = options as Record<string, unknown>;
  const variant = preset ?? method ?? (level && `${level} level`);
  return variant ? `${kind} (${variant})` : kind;
}
