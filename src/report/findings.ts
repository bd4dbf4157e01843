// What a report shows.

import type {
  Cell,
  ClassScore,
  ConfusionMatrix,
  FeatureImportance,
  Label,
  MarginReport,
  Probabilities,
  RuleList,
  ThresholdScore,
} from "../index";

export interface Figures {
  readonly accuracy: number;
  readonly weightedF1: number;
  /** Null if the rows do not hold two classes to rank. */
  readonly rocAuc: number | null;
  readonly averagePrecision: number | null;
  readonly logLoss: number;
}

export interface Scores extends Figures {
  readonly method: "cross-validation" | "test file" | "training rows";
  /** The same in words. It completes "Scores on …". */
  readonly measuredOn: string;
  readonly rows: number;
  readonly unlabelledRows: number;
  /** The class that ROC AUC and average precision seek. Null if they take each class in turn. */
  readonly label: Label | null;
  /** The standard deviations over the folds. Null without folds. */
  readonly deviations: Figures | null;
  /** The accuracy of always answering the commonest class of these rows. */
  readonly baseline: number;
  readonly classScores: ClassScore[];
  readonly confusionMatrix: ConfusionMatrix;
}

/** The probabilities behind the scores, beside the true labels. */
export interface Predictions {
  readonly y: readonly Label[];
  readonly probabilities: Probabilities;
  readonly classes: readonly Label[];
  readonly sampleWeight?: readonly number[];
}

export interface ListedThreshold extends ThresholdScore {
  /** What it was chosen for, such as "recall 70%". */
  readonly goal: string;
}

/** What the kind of model cannot give is null. */
export interface Findings {
  readonly target: string | number | null;
  readonly facts: readonly (readonly [label: string, text: string])[];
  readonly notes: readonly string[];
  readonly scores: Scores;
  readonly predictions: Predictions;
  readonly thresholds: readonly ListedThreshold[];
  /** The cells of the row at this place in `predictions`. */
  readonly row: (row: number) => Cell[];
  /** Whether the importances, margins and rules were measured on the rows that the model was trained on. */
  readonly isSeen: boolean;
  readonly importances: readonly FeatureImportance[] | null;
  readonly margins: MarginReport | null;
  readonly rules: RuleList | null;
}
