export { crossValidate } from "./cross-validate";
export { crossValidateAsync } from "./cross-validate-async";
export { type DpsOptions, dpsFolds } from "./dps";
export { type Fold, type StratifiedFoldOptions, stratifiedFolds } from "./folds";
export type { Probabilities, RankingOptions } from "./forecasts";
export {
  type Grid,
  type GridSearch,
  type GridSearchOptions,
  type GridTrial,
  gridSearch,
} from "./grid-search";
export { type GroupFoldOptions, type GroupingOptions, type Groups, groupFolds } from "./groups";
export {
  accuracy,
  type ClassScore,
  type ConfusionMatrix,
  classScores,
  confusionMatrix,
  weightedF1,
} from "./metrics";
export type { CrossValidationOptions } from "./plan";
export { averagePrecision, brierScore, logLoss, rocAuc } from "./probability-metrics";
export { meanRanks, type RankOptions, type ScoreTable } from "./ranks";
export {
  type BonferroniDunnOptions,
  type BonferroniDunnResult,
  bonferroniDunnTest,
  type FriedmanResult,
  friedmanTest,
  type SignificanceOptions,
  type SignTestResult,
  signTest,
} from "./significance";
export { type Split, type SplitOptions, type SplitPart, trainTestSplit } from "./split";
export type { CrossValidation, FoldResult, FoldScores, Spread } from "./summary";
export type { Targets } from "./targets";
export {
  type ChosenThreshold,
  chooseThreshold,
  type ThresholdOptions,
  type ThresholdScore,
  thresholdCurve,
} from "./thresholds";
export { type TimeFoldOptions, timeFolds } from "./time-folds";
export type { ScoreOptions } from "./weights";
