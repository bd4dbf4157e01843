// Every estimator. The package exports all that is here, and `load` finds the classes by name.

export { BoostedHyperboxes, HyperboxClassifier } from "../models/blend/estimators";
export { RandomHyperboxes } from "../models/random-hyperboxes/estimator";
export { DynamicSelection } from "../models/selection/dynamic-selection";
export { FhDes } from "../models/selection/fh-des";
export * from "../models/single/estimators";
export { HyperboxBagging } from "../models/voting/hyperbox-bagging";
