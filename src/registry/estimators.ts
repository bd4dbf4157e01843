// Every estimator, with its public types. The package exports all that is here, and `load` finds the classes by name.

export type { BoostedBox } from "../models/blend/describe";
export { BoostedHyperboxes, HyperboxClassifier, type PartSummary } from "../models/blend/estimators";
export type { BlendExplanation, PartShares } from "../models/blend/explain";
export type { BlendOptions } from "../models/blend/options";
export {
  type ExamineOptions,
  type MemberSummary,
  RandomHyperboxes,
  type RandomHyperboxesOptions,
} from "../models/random-hyperboxes/estimator";
export { DynamicSelection, type DynamicSelectionOptions } from "../models/selection/dynamic-selection";
export type { Selection } from "../models/selection/estimator";
export type { SelectedMember, SelectionExplanation } from "../models/selection/explain";
export { FhDes, type FhDesOptions } from "../models/selection/fh-des";
export type { SelectionMethod } from "../models/selection/fitted/methods";
export type { PoolAnswers } from "../models/selection/fitted/outside-pool";
export * from "../models/single/estimators";
export { HyperboxBagging, type HyperboxBaggingOptions } from "../models/voting/hyperbox-bagging";
export type { MemberPlan } from "../models/voting/options";
