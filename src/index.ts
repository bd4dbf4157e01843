export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Intervals, Row, Rows } from "./data/table";
export { HyperboxBagging, type HyperboxBaggingOptions } from "./ensemble/hyperbox-bagging";
export type { MarginReport } from "./ensemble/margins";
export type { MemberPlan, RandomHyperboxesOptions } from "./ensemble/options";
export {
  type ExamineOptions,
  type FeatureImportance,
  type MemberSummary,
  RandomHyperboxes,
} from "./ensemble/random-hyperboxes";
export { HyperboxesError } from "./errors";
export * from "./evaluation/index";
export * from "./explain/index";
export { useWasmModule } from "./kernel/choice";
export type { Backend } from "./kernel/contract";
export type { LearnerChoice, LearnerName } from "./learners/catalog";
export * from "./learners/estimators";
export type { PruneOptions } from "./learners/pruning";
export { load, type Model } from "./load";
export type { LoadOptions } from "./load-options";
export type { ColumnSummary, Labelled, ModelSummary } from "./model/classifier";
export type { Box, Extent } from "./model/describe-boxes";
export type { OutOfBagScore } from "./model/ensembles";
export type { EstimatorOptions, FitOptions, SaveOptions } from "./model/estimator";
export { DynamicSelection, type DynamicSelectionOptions } from "./selection/dynamic-selection";
export { FhDes, type FhDesOptions } from "./selection/fh-des";
export type { SelectionMethod } from "./selection/methods";
export type { PoolAnswers, PoolMember } from "./selection/outside-pool";
export type { Selection } from "./selection/selection-estimator";
export type { AsyncOptions } from "./workers/drive";
