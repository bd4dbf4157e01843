export type { Label } from "./data/labels";
export type { Cell, FlatMatrix, Row, Rows } from "./data/table";
export type { MarginReport } from "./ensemble/margins";
export type { MemberPlan, RandomHyperboxesOptions } from "./ensemble/options";
export {
  type ExamineOptions,
  type FeatureImportance,
  type MemberSummary,
  RandomHyperboxes,
} from "./ensemble/random-hyperboxes";
export { HyperboxesError } from "./errors";
export type { Backend } from "./kernel/contract";
export { IolGfmm, type IolGfmmOptions } from "./learners/iol-gfmm";
export { type LoadOptions, load, type Model } from "./load";
export type { ColumnSummary, Labelled } from "./model/classifier";
export type { OutOfBagScore } from "./model/ensembles";
export type { EstimatorOptions, FitOptions } from "./model/estimator";
export { DynamicSelection, type DynamicSelectionOptions } from "./selection/dynamic-selection";
export { FhDes, type FhDesOptions } from "./selection/fh-des";
export type { SelectionMethod } from "./selection/methods";
export type { PoolAnswers, PoolMember } from "./selection/outside-pool";
export type { Selection } from "./selection/selection-estimator";
