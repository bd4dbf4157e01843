import { log } from "../../core/math";
import type { TrainingSet } from "../../data/training-set";
import type { EstimatorOptions } from "../../estimator/options";
import { type ClassWeight, classWeightsOf } from "../../learning/class-weights";
import { toOutputs } from "../boosted/fitted/outputs";

export interface BlendOptions extends EstimatorOptions {
  /** A budget for the boxes of all parts together, for models that are downloaded. */
  readonly maxBoxes?: number;
  /** How much a row of each class counts. `"balanced"` makes all classes count equally. */
  readonly classWeight?: ClassWeight;
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

/** Weighting a class by w multiplies its odds by w. Adding ln w afterwards does the same, and costs no accuracy in ranking. */
export function shiftsOf(
  { classWeight }: BlendOptions,
  { classes }: TrainingSet,
  classSizes: readonly number[],
  willContinue: boolean,
): Float64Array {
  return toOutputs(classWeightsOf(classWeight, classes, classSizes, willContinue).map(log), classes.length);
}
