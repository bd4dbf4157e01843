// What a report shows.

import type { ClassScore, ConfusionMatrix, FeatureImportance, MarginReport, RuleList } from "../index";

export interface Scores {
  readonly method: "cross-validation" | "test file" | "training rows";
  /** The same in words. It completes "Scores on …". */
  readonly measuredOn: string;
  readonly rows: number;
  readonly unlabelledRows: number;
  readonly accuracy: number;
  readonly weightedF1: number;
  /** The standard deviations over the folds. Null without folds. */
  readonly deviations: { readonly accuracy: number; readonly weightedF1: number } | null;
  /** The accuracy of always answering the commonest class of these rows. */
  readonly baseline: number;
  readonly classScores: ClassScore[];
  readonly confusionMatrix: ConfusionMatrix;
}

/** What the kind of model cannot give is null. */
export interface Findings {
  readonly target: string | number | null;
  readonly facts: readonly (readonly [label: string, text: string])[];
  readonly notes: readonly string[];
  readonly scores: Scores;
  /** Whether the importances, margins and rules were measured on the rows that the model was trained on. */
  readonly isSeen: boolean;
  readonly importances: readonly FeatureImportance[] | null;
  readonly margins: MarginReport | null;
  readonly rules: RuleList | null;
}
