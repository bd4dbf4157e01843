import { sequence } from "../core/arrays";
import { optionError } from "../core/errors";
import { either, isRecord, listOf, oneOf, text, type Validators } from "../core/options";
import { isArrowTable } from "../data/arrow";
import { classesOf, type Label } from "../data/labels";
import { checkRowWeights } from "../data/row-weights";
import { holdsRecords, type Rows, type Table } from "../data/table";
import { takeRows } from "../data/take-rows";
import type { EstimatorOptions } from "../estimator/options";
import { copyGroups } from "./copies";
import {
  type Fold,
  readFolds,
  requireRowPerFold,
  stratifiedFolds,
  stratifiedValidators,
  USUAL_FOLDS,
} from "./folds";
import { rankingValidators, requireClass } from "./forecasts";
import {
  foldsOfGroups,
  type GroupingOptions,
  groupFolds,
  groupingValidators,
  requireOneGrouping,
} from "./groups";
import { asLists } from "./rows";
import { labelledGroups, readLabelledTable, type Targets } from "./targets";
import { wholeKindsOf } from "./whole-kinds";

/** The options of `crossValidate`. */
export interface CrossValidationOptions extends GroupingOptions {
  /** A number of stratified folds, or the folds themselves. Default 5. */
  readonly folds?: number | readonly Fold[];
  /** How many times the stratified folds are drawn. Default 1. */
  readonly repeats?: number;
  /** The seed of the stratified folds. Default 0. */
  readonly seed?: number;
  /** `"paper"` min-max scales the whole set first, so test rows shape the scale. Default `"per-fold"`. */
  readonly scaling?: "per-fold" | "paper";
  /** Names for the columns of X. For records, the keys to use. */
  readonly featureNames?: readonly string[];
  /** As in `fit`. */
  readonly targetName?: string;
  /** How much each row counts, both in training and in the scores. A row of weight 0 is not tested. */
  readonly sampleWeight?: ArrayLike<number>;
  /** The class that ROC AUC and average precision seek. Default: the second of two classes, or each of more in turn. */
  readonly label?: Label;
}

export const crossValidationValidators: Validators<CrossValidationOptions> = {
  ...stratifiedValidators,
  folds: either(stratifiedValidators.folds, listOf({ accepts: "{ train, test }", test: isRecord })),
  scaling: oneOf("per-fold", "paper"),
  featureNames: listOf(text),
  targetName: text,
  ...groupingValidators,
  ...rankingValidators,
};

/** All that the folds need besides an estimator. It is plain data, so it can be sent to a worker. */
export interface Plan<L extends Label = Label> {
  readonly X: Rows;
  readonly columns: number;
  readonly y: readonly (L | null)[];
  readonly classes: readonly L[];
  readonly targetName: string | undefined;
  /** To be added to the estimator's option of this name. */
  readonly categorical: readonly (string | number)[];
  readonly label: Label | undefined;
  readonly weights: Float64Array | undefined;
  readonly featureNames: readonly string[] | undefined;
  /** Options that replace the estimator's own. */
  readonly overrides: EstimatorOptions;
  readonly folds: readonly Fold[];
}

function planFolds(
  owner: string,
  table: Table,
  y: readonly (Label | null)[],
  options: CrossValidationOptions,
): Fold[] {
  const { folds = USUAL_FOLDS, repeats, seed, groups, keepCopiesTogether = true } = options;
  if (typeof folds === "object") {
    const idle = ["repeats", "seed", "groups", "keepCopiesTogether"].find((name) => name in options);
    if (!idle) return readFolds(owner, folds, y);
    throw optionError(`${owner}: option ${idle} has no effect beside a list of folds; give only one`);
  }
  requireOneGrouping(owner, options);
  if (groups) return groupFolds(groups, { folds, repeats, seed, y });
  const copies = keepCopiesTogether && copyGroups(table, y, options);
  if (!copies) return stratifiedFolds(y, { folds, repeats, seed });
  const classRows = labelledGroups(y);
  requireRowPerFold(folds, classRows);
  return foldsOfGroups(copies, classRows, { folds, repeats, seed });
}

/** An Arrow table cannot be sent to a worker, but its columns can. */
function withoutArrow(X: Rows, { rows }: Table): Rows {
  return isArrowTable(X) ? takeRows(X, sequence(rows)) : X;
}

/** `options` have passed `crossValidationValidators`. */
export function makePlan<L extends Label>(
  owner: string,
  X: Rows,
  y: Targets<L> | string,
  options: CrossValidationOptions,
): Plan<L> {
  const { table, targets, targetName } = readLabelledTable(X, y, options.featureNames, options.targetName);
  const { label, sampleWeight } = options;
  const classes = classesOf(targets.filter((target) => target !== null)) as L[];
  requireClass(owner, label, classes);
  const weights = sampleWeight && checkRowWeights(sampleWeight, table.rows);
  const scored = weights ? targets.map((target, row) => (weights[row] > 0 ? target : null)) : targets;
  const folds = planFolds(owner, table, scored, { ...options, targetName });
  const isPrescaled = options.scaling === "paper";
  return {
    // Records become lists, so that every fold has the same columns whichever keys its rows hold.
    X: isPrescaled || table.upper || holdsRecords(X) ? asLists(table, isPrescaled) : withoutArrow(X, table),
    columns: table.columns,
    y: targets,
    ...wholeKindsOf(table, classes, targetName),
    classes,
    label,
    weights,
    featureNames: table.names ?? undefined,
    overrides: isPrescaled ? { scale: false } : {},
    folds,
  };
}
