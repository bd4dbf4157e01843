import { MAX_GAMMA, MIN_GAMMA } from "../limits";
import { type EstimatorOptions, estimatorRules } from "../model/estimator";
import { either, listOf, numberIn, type Rules } from "../options";
import type { Gamma } from "./axes";
import { thetaRule } from "./catalog";

export interface BoxOptions extends EstimatorOptions {
  /** The greatest width of a box on any axis, in scaled units. */
  readonly theta?: number;
  /** How fast membership falls with distance: one value, or one for each column. Default 1. */
  readonly gamma?: Gamma;
}

export const PAPER_THETA = 0.1;

const sensitivity = numberIn(MIN_GAMMA, MAX_GAMMA);

export const boxRules: Rules<BoxOptions> = {
  theta: thetaRule,
  gamma: either(sensitivity, listOf(sensitivity)),
  ...estimatorRules,
};
