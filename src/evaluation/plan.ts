import { optionError } from "../core/errors";
import { either, isRecord, listOf, oneOf, text, type Validators } from "../core/options";
import type { Label } from "../data/labels";
import { holdsRecords, type Rows, readTrainingTable } from "../data/table";
import type { EstimatorOptions } from "../estimator/options";
import { type Fold, readFolds, stratifiedFolds, stratifiedValidators } from "./folds";
import { asLists } from "./rows";
import { readTargets, type Targets } from "./targets";

export interface CrossValidationOptions {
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
}

export const crossValidationValidators: Validators<CrossValidationOptions> = {
  ...stratifiedValidators,
  folds: either(stratifiedValidators.folds, listOf({ accepts: "{ train, test }", test: isRecord })),
  scaling: oneOf("per-fold", "paper"),
  featureNames: listOf(text),
};

/** All that the folds need besides an estimator. It is plain data, so it can be sent to a worker. */
export interface Plan<L extends Label = Label> {
  readonly X: Rows;
  readonly columns: number;
  readonly y: readonly (L | null)[];
  readonly featureNames: readonly string[] | undefined;
  /** Options that replace the estimator's own. */
  readonly overrides: EstimatorOptions;
  readonly folds: readonly Fold[];
}

function planFolds(owner: string, y: readonly (Label | null)[], options: CrossValidationOptions): Fold[] {
  const { folds, repeats, seed } = options;
  if (typeof folds !== "object") return stratifiedFolds(y, { folds, repeats, seed });
  const idle = ["repeats", "seed"].find((name) => name in options);
  if (idle) {
    throw optionError(`${owner}: option ${idle} has no effect beside a list of folds; give only one`);
  }
  return readFolds(owner, folds, y);
}

/** `options` have passed `crossValidationValidators`. */
export function makePlan<L extends Label>(
  owner: string,
  X: Rows,
  y: Targets<L>,
  options: CrossValidationOptions,
): Plan<L> {
  const table = readTrainingTable(X, options.featureNames ?? null);
  const targets = readTargets(y, table.rows);
  const folds = planFolds(owner, targets, options);
  const isPrescaled = options.scaling === "paper";
  return {
    // Records become lists, so that every fold has the same columns whichever keys its rows hold.
    X: isPrescaled || table.upper || holdsRecords(X) ? asLists(table, isPrescaled) : X,
    columns: table.columns,
    y: targets,
    featureNames: table.names ?? undefined,
    overrides: isPrescaled ? { scale: false } : {},
    folds,
  };
}
