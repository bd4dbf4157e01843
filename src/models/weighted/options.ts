import type { EnsembleOptions } from "../../estimator/options";
import type { StreamOptions } from "../../estimator/stream/state";

export interface WeightedOptions extends EnsembleOptions, StreamOptions {
  /** The most features that a member may have. */
  readonly maxFeatures?: number;
}
