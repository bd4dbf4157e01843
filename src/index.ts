export { HyperboxesError } from "./core/errors";
export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Intervals, Row, Rows } from "./data/table";
export type { MemberPlan, RandomHyperboxesOptions } from "./estimator/ensemble-options";
export type { EstimatorOptions, FitOptions, SaveOptions } from "./estimator/estimator";
export * from "./evaluation/index";
export type { ColumnSummary, Labelled, ModelSummary } from "./fitted/classifier";
export type { Box, Extent } from "./fitted/describe-boxes";
export type { OutOfBagScore } from "./fitted/fit-record";
export * from "./inspect/index";
export type { MarginReport } from "./inspect/margins";
export { useWasmModule } from "./kernel/backend";
export type { Backend } from "./kernel/contract/prediction";
export type { PruneOptions } from "./learning/pruning";
export type { LearnerChoice, LearnerName } from "./learning/rules/catalog";
export {
  type ExamineOptions,
  type FeatureImportance,
  type MemberSummary,
  RandomHyperboxes,
} from "./models/random-hyperboxes/estimator";
export { DynamicSelection, type DynamicSelectionOptions } from "./models/selection/dynamic-selection";
export type { Selection } from "./models/selection/estimator";
export { FhDes, type FhDesOptions } from "./models/selection/fh-des";
export type { LoadOptions } from "./models/selection/fitted/load-options";
export type { SelectionMethod } from "./models/selection/fitted/methods";
export type { PoolAnswers, PoolMember } from "./models/selection/fitted/outside-pool";
export * from "./models/single/estimators";
export { HyperboxBagging, type HyperboxBaggingOptions } from "./models/voting/hyperbox-bagging";
export { load, type Model } from "./registry/load";
export type { AsyncOptions } from "./workers/run-async";
