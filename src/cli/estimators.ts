import { type EstimatorOptions, IolGfmm, type Model, RandomHyperboxes } from "../index";

interface Settings extends EstimatorOptions {
  readonly seed?: number;
}

/** The choices of `--model`. */
export const ESTIMATORS = {
  "random-hyperboxes": (settings) => new RandomHyperboxes(settings),
  paper: (settings) => new RandomHyperboxes({ ...settings, preset: "paper" }),
  "iol-gfmm": ({ seed: _unused, ...settings }) => new IolGfmm(settings),
} satisfies Record<string, (settings: Settings) => Model>;

export type EstimatorName = keyof typeof ESTIMATORS;

export const DEFAULT_ESTIMATOR: EstimatorName = "random-hyperboxes";
