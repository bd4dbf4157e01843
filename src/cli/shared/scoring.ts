// Scores for `evaluate` and `report`, each with a statement of what it was measured on.

import {
  accuracy,
  type ClassScore,
  classScores,
  confusionMatrix,
  crossValidateAsync,
  HyperboxesError,
  type Model,
  weightedF1,
} from "../../index";
import type { Scores } from "../../report/findings";
import { inputError } from "../errors";
import type { LabelledData } from "../input/labelled-input";
import { withProgress } from "../progress";

export const USUAL_FOLDS = 5;
/** Most tables have a few equal rows, which move no score much. */
const NOTABLE_REPEATS = 0.05;

export interface ScoringOptions {
  readonly folds?: number;
  readonly seed?: number;
  readonly workers?: number;
}

export function isTrainingData(model: Model, { X, y }: LabelledData): boolean {
  return "wasTrainedOn" in model && model.wasTrainedOn(X, y);
}

function countsOf({ y, unlabelledRows }: LabelledData, scores: readonly ClassScore[]) {
  const baseline = Math.max(...scores.map(({ support }) => support)) / y.length;
  return { rows: y.length, unlabelledRows, baseline };
}

export async function scoreOnFile(
  model: Model,
  data: LabelledData,
  options: ScoringOptions,
): Promise<Scores> {
  const { X, y, table } = data;
  const predicted = await withProgress("Predicting", options, (run) => model.predictAsync(X, run));
  const unanswered = predicted.filter((label) => label === null).length;
  if (unanswered > 0) {
    throw new HyperboxesError(
      `The model answers ${unanswered} of the rows of ${table.source} with no label, since some of its boxes ` +
        "have none; expected a class for each. Give it more labelled rows with update",
    );
  }
  const isSeen = isTrainingData(model, data);
  const byClass = classScores(y, predicted);
  return {
    method: isSeen ? "training rows" : "test file",
    measuredOn: isSeen
      ? `the rows that the model was trained on (${table.source}), so they are too high for new rows`
      : `the rows of ${table.source}; they hold for new rows only if the model never trained on these`,
    ...countsOf(data, byClass),
    accuracy: accuracy(y, predicted),
    weightedF1: weightedF1(y, predicted),
    deviations: null,
    classScores: byClass,
    confusionMatrix: confusionMatrix(y, predicted),
  };
}

/** Stratified folds can part a row from its repeats. */
function noteRepeats({ row, y, table }: LabelledData): void {
  const repeats = y.length - new Set(y.map((label, at) => JSON.stringify([row(at), label]))).size;
  if (repeats <= NOTABLE_REPEATS * y.length) return;
  table.notes.add(
    `Found repeats of an earlier row in ${repeats} of ${y.length} rows. ` +
      "If they are copies and not separate cases, the cross-validated scores are too high",
  );
}

/** Trains new models with the options of `template`. */
export async function scoreByFolds(
  template: Model,
  data: LabelledData,
  options: ScoringOptions,
  featureNames?: readonly string[],
): Promise<Scores> {
  const { X, y, table } = data;
  const { folds = Math.max(2, Math.min(USUAL_FOLDS, y.length)), seed } = options;
  if (folds > y.length) {
    const problem = `${folds} folds need as many labelled rows; found ${y.length}`;
    throw inputError(table.source, "cross-validation", problem);
  }
  noteRepeats(data);
  const result = await withProgress("Cross-validating", options, (run) =>
    crossValidateAsync(template, X, y, { ...run, folds, seed, featureNames }),
  );
  return {
    method: "cross-validation",
    measuredOn: `held-out rows, by ${folds}-fold cross-validation of ${table.source}`,
    ...countsOf(data, result.classScores),
    accuracy: result.accuracy.mean,
    weightedF1: result.weightedF1.mean,
    deviations: { accuracy: result.accuracy.deviation, weightedF1: result.weightedF1.deviation },
    classScores: result.classScores,
    confusionMatrix: result.confusionMatrix,
  };
}
