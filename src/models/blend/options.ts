import { log } from "../../core/math";
import type { TrainingSet } from "../../data/training-set";
import type { StreamOptions } from "../../estimator/stream/state";
import { classWeightsOf } from "../../learning/class-weights";
import { toOutputs } from "../boosted/fitted/outputs";

/** The options of `HyperboxClassifier` and `BoostedHyperboxes`. */
export type BlendOptions = StreamOptions;

/** Weighting a class by w multiplies its odds by w. Adding ln w afterwards does the same, and costs no accuracy in ranking. */
export function shiftsOf(
  { classWeight }: BlendOptions,
  { classes }: TrainingSet,
  classSizes: readonly number[],
  willContinue: boolean,
): Float64Array {
  return toOutputs(classWeightsOf(classWeight, classes, classSizes, willContinue).map(log), classes.length);
}
