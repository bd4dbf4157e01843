export { type ErrorCode, HyperboxesError } from "./core/errors";
export type { Category } from "./data/columns";
export type {
  ArrowTable,
  ArrowVector,
  Cell,
  Columns,
  ColumnValues,
  DateColumn,
  DictionaryColumn,
  FlatMatrix,
  Intervals,
  Labels,
  Row,
  Rows,
} from "./data/inputs";
export type { Label } from "./data/labels";
export type { Drift } from "./estimator/algorithm";
export type { EstimatorOptions, FitOptions, SaveOptions } from "./estimator/options";
export * from "./evaluation/index";
export type { Labelled, ModelSummary } from "./fitted/classifier";
export type { ColumnSummary } from "./fitted/column-summary";
export type { Box, Extent } from "./fitted/describe-boxes";
export type { OutOfBagScore } from "./fitted/fit-record";
export type { LoadOptions, PoolMember } from "./fitted/load-options";
export * from "./inspect/index";
export { useWasmModule } from "./kernel/backend";
export type { Backend } from "./kernel/contract/prediction";
export type { PruneOptions } from "./learning/pruning";
export type { LearnerChoice, LearnerName } from "./learning/rules/catalog";
export type { BoostedBox } from "./models/blend/describe";
export type { PartSummary } from "./models/blend/estimators";
export type { BlendExplanation, PartShares } from "./models/blend/explain";
export type { BlendOptions } from "./models/blend/options";
export type {
  ExamineOptions,
  MemberSummary,
  RandomHyperboxesOptions,
} from "./models/random-hyperboxes/estimator";
export type { DynamicSelectionOptions } from "./models/selection/dynamic-selection";
export type { Selection } from "./models/selection/estimator";
export type { SelectedMember, SelectionExplanation } from "./models/selection/explain";
export type { FhDesOptions } from "./models/selection/fh-des";
export type { SelectionMethod } from "./models/selection/fitted/methods";
export type { PoolAnswers } from "./models/selection/fitted/outside-pool";
export type { HyperboxBaggingOptions } from "./models/voting/hyperbox-bagging";
export type { MemberPlan } from "./models/voting/options";
export { type Model, namedModels } from "./registry/catalog";
export * from "./registry/estimators";
export { type LoadedModel, load } from "./registry/load";
export type { AsyncOptions } from "./workers/run-async";
