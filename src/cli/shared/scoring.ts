// Scores for `evaluate` and `report`, each with a statement of what it was measured on.

import { sum } from "../../core/arrays";
import { show } from "../../core/errors";
import {
  accuracy,
  averagePrecision,
  type ClassScore,
  type CrossValidationOptions,
  classScores,
  confusionMatrix,
  crossValidateAsync,
  HyperboxesError,
  type Label,
  logLoss,
  type Model,
  rocAuc,
  timeFolds,
  weightedF1,
} from "../../index";
import type { Predictions, Scores } from "../../report/findings";
import { inputError } from "../errors";
import type { LabelledData } from "../input/labelled-input";
import { withProgress } from "../progress";
import { labelOf } from "./classes";
import { groupsOf, type RowFactOptions, timesOf, weightingOf } from "./row-facts";

export const USUAL_FOLDS = 5;

export interface ScoringOptions extends RowFactOptions {
  readonly folds?: number;
  readonly seed?: number;
  readonly workers?: number;
  readonly label?: string;
}

export interface Scored {
  readonly scores: Scores;
  readonly predictions: Predictions;
}

export function isTrainingData(model: Model, { X, y }: Pick<LabelledData, "X" | "y">): boolean {
  return "wasTrainedOn" in model && model.wasTrainedOn(X, y);
}

/** The total weight of each class that has any. */
function classSizesOf(y: readonly Label[], sampleWeight?: readonly number[]): Map<Label, number> {
  const sizes = new Map<Label, number>();
  for (const [row, label] of y.entries()) {
    const weight = sampleWeight?.[row] ?? 1;
    if (weight > 0) sizes.set(label, (sizes.get(label) ?? 0) + weight);
  }
  return sizes;
}

/** The class of `--label`, or else the rarer of two. */
function soughtClass(
  classes: readonly Label[],
  sizes: ReadonlyMap<Label, number>,
  options: ScoringOptions,
): Label | undefined {
  const [first, second] = classes.map((label) => sizes.get(label) ?? 0);
  return labelOf(options, classes) ?? (classes.length === 2 ? classes[first < second ? 0 : 1] : undefined);
}

function baselineOf(scores: readonly ClassScore[]): number {
  const sizes = scores.map(({ support }) => support);
  return Math.max(...sizes) / sum(sizes);
}

function weightNote({ weight }: ScoringOptions): string {
  return weight === undefined ? "" : `, weighted by ${show(weight)}`;
}

export async function scoreOnFile(
  model: Model,
  data: LabelledData,
  options: ScoringOptions,
): Promise<Scored> {
  const { X, y, table, unlabelledRows } = data;
  const { classes } = model;
  const weighting = weightingOf(data);
  const sizes = classSizesOf(y, weighting.sampleWeight);
  const label = soughtClass(classes, sizes, options);
  const predicted = await withProgress("Predicting", options, (run) => model.predictAsync(X, run));
  const unanswered = predicted.filter((answer) => answer === null).length;
  if (unanswered > 0) {
    throw new HyperboxesError(
      `The model answers ${unanswered} of the rows of ${table.source} with no label, since some of its boxes ` +
        "have none; expected a class for each. Give it more labelled rows with update",
    );
  }
  const probabilities = await withProgress("Scoring", options, (run) => model.predictProbaAsync(X, run));
  const canRank = sizes.size > 1 && (label === undefined || sizes.has(label));
  const ranking = (score: typeof rocAuc) =>
    canRank ? score(y, probabilities, classes, { ...weighting, label }) : null;
  const isSeen = isTrainingData(model, data);
  const byClass = classScores(y, predicted, weighting);
  const source = table.source + weightNote(options);
  const scores: Scores = {
    method: isSeen ? "training rows" : "test file",
    measuredOn: isSeen
      ? `the rows that the model was trained on (${source}), so they are too high for new rows`
      : `the rows of ${source}; they hold for new rows only if the model never trained on these`,
    ...{ rows: y.length, unlabelledRows, baseline: baselineOf(byClass), label: label ?? null },
    accuracy: accuracy(y, predicted, weighting),
    weightedF1: weightedF1(y, predicted, weighting),
    rocAuc: ranking(rocAuc),
    averagePrecision: ranking(averagePrecision),
    logLoss: logLoss(y, probabilities, classes, weighting),
    deviations: null,
    classScores: byClass,
    confusionMatrix: confusionMatrix(y, predicted, weighting),
  };
  return { scores, predictions: { y, probabilities, classes, ...weighting } };
}

/** How the rows are dealt into folds: as options of `crossValidate`, and in words. */
function foldingOf(data: LabelledData, options: ScoringOptions): [CrossValidationOptions, string] {
  const { y, table } = data;
  const [groups, times] = [groupsOf(data), timesOf(data)];
  const [count, unit] = groups
    ? [new Set(groups).size, "group"]
    : times
      ? [new Set(times.map(Number)).size - 1, "later time"]
      : [y.length, "labelled row"];
  const { folds = Math.max(2, Math.min(USUAL_FOLDS, count)), seed } = options;
  if (folds > count)
    throw inputError(
      table.source,
      "cross-validation",
      `${folds} folds need as many ${unit}s; found ${count}`,
    );
  if (times) {
    const words = `, each tested on rows later in ${show(options.time)} than it trained on`;
    return [{ folds: timeFolds(y.length, { folds, times }) }, words];
  }
  return [
    { folds, seed, groups },
    groups ? `, with the rows of each ${show(options.group)} in one fold` : "",
  ];
}

/** Trains new models with the options of `template`. */
export async function scoreByFolds(
  template: Model,
  data: LabelledData,
  options: ScoringOptions,
  featureNames?: readonly string[],
): Promise<Scored> {
  const { X, y, table, unlabelledRows } = data;
  const weighting = weightingOf(data);
  const ascending = [...new Set(y)].sort((a, b) => (a < b ? -1 : 1));
  const label = soughtClass(ascending, classSizesOf(y, weighting.sampleWeight), options);
  const targetName = data.columns.find(({ role }) => role === "target")?.name;
  const [folding, foldingNote] = foldingOf(data, options);
  const result = await withProgress("Cross-validating", options, (run) =>
    crossValidateAsync(template, X, y, { ...run, ...folding, ...weighting, featureNames, targetName, label }),
  );
  const { probabilities, classes, folds } = result;
  const figures = (part: "mean" | "deviation") => ({
    accuracy: result.accuracy[part],
    weightedF1: result.weightedF1[part],
    rocAuc: result.rocAuc?.[part] ?? null,
    averagePrecision: result.averagePrecision?.[part] ?? null,
    logLoss: result.logLoss[part],
  });
  const scores: Scores = {
    method: "cross-validation",
    measuredOn: `held-out rows, by ${folds.length}-fold cross-validation of ${table.source}${foldingNote}${weightNote(options)}`,
    rows: sum(folds.map(({ test }) => test.length)),
    ...{ unlabelledRows, baseline: baselineOf(result.classScores), label: label ?? null },
    ...figures("mean"),
    deviations: figures("deviation"),
    classScores: result.classScores,
    confusionMatrix: result.confusionMatrix,
  };
  return { scores, predictions: { y, probabilities, classes, ...weighting } };
}
