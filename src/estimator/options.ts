import { MAX_GAMMA, MIN_GAMMA } from "../core/limits";
import { either, listOf, numberIn, type Validators } from "../core/options";
import type { Gamma } from "../learning/axes";
import { thetaValidator } from "../learning/rules/catalog";
import { type EstimatorOptions, estimatorValidators } from "./estimator";

export interface BoxOptions extends EstimatorOptions {
  /** The greatest width of a box on any axis, in scaled units. */
  readonly theta?: number;
  /** How fast membership falls with distance: one value, or one for each column. Default 1. */
  readonly gamma?: Gamma;
}

export const PAPER_THETA = 0.1;

const sensitivity = numberIn(MIN_GAMMA, MAX_GAMMA);

export const boxValidators: Validators<BoxOptions> = {
  theta: thetaValidator,
  gamma: either(sensitivity, listOf(sensitivity)),
  ...estimatorValidators,
};
