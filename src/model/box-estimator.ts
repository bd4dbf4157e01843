import type { Rows } from "../data/table";
import type { BoxScorer } from "./box-scorer";
import { Estimator, type EstimatorOptions } from "./estimator";

/** An estimator whose boxes each have a class. */
export abstract class BoxEstimator<
  Options extends EstimatorOptions,
  Core extends BoxScorer,
> extends Estimator<Options, Core> {
  /** Each class's highest box membership, from 0 to 1. For an ensemble, the mean over its members. */
  memberships(X: Rows): number[][] {
    return this.nestedScores(X, undefined, (samples) => this.fitted.scorer.memberships(this.kernel, samples));
  }
}
