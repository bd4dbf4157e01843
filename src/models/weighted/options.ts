import type { EnsembleOptions } from "../../estimator/options";
import type { ClassWeight } from "../../learning/class-weights";

export interface WeightedOptions extends EnsembleOptions {
  /** The most features that a member may have. */
  readonly maxFeatures?: number;
  /** A budget for the boxes of all members together, for models that are downloaded. */
  readonly maxBoxes?: number;
  /** How much a row of each class counts. `"balanced"` makes all classes count equally. */
  readonly classWeight?: ClassWeight;
}
