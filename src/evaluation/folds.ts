import { optionError, plural, show } from "../core/errors";
import { checkOptions, integerIn, listOf, seedValidator, type Validators } from "../core/options";
import { Random } from "../core/random";
import type { Label } from "../data/labels";
import { labelledGroups, readTargets, type Targets } from "./targets";

/** Row numbers, from 0. A model trains on its rows in this order. */
export interface Fold {
  /** The rows to train on. */
  readonly train: readonly number[];
  /** The rows to test on. */
  readonly test: readonly number[];
}

/** The options of `stratifiedFolds`. */
export interface StratifiedFoldOptions {
  /** The number of folds. Default 5. */
  readonly folds?: number;
  /** How many times the rows are shuffled and dealt. Default 1. */
  readonly repeats?: number;
  /** The same seed and rows give the same result. Default 0. */
  readonly seed?: number;
}

export const USUAL_FOLDS = 5;
export const MAX_FOLDS = 2 ** 14;
const MAX_REPEATS = 1000;

export const stratifiedValidators: Validators<StratifiedFoldOptions> = {
  folds: integerIn(2, MAX_FOLDS),
  repeats: integerIn(1, MAX_REPEATS),
  seed: seedValidator,
};

/** The fold that tests these rows and trains on all others. Both parts ascend. */
export function holdOut(testRows: Iterable<number>, rowCount: number): Fold {
  const isTest = new Uint8Array(rowCount);
  for (const row of testRows) isTest[row] = 1;
  const train: number[] = [];
  const test: number[] = [];
  for (let row = 0; row < rowCount; row++) (isTest[row] ? test : train).push(row);
  return { train, test };
}

export function requireRowPerFold(folds: number, groups: readonly Int32Array[]): void {
  const rows = groups.reduce((total, group) => total + group.length, 0);
  if (rows >= folds) return;
  throw optionError(
    `Option folds is ${folds}, with ${plural(rows, "row")} to test; expected at least one row for each fold`,
  );
}

/** Deals the rows into folds with equal shares of each class. With `repeats`, each repeat's folds follow the last one's. */
export function stratifiedFolds(y: Targets, options: StratifiedFoldOptions = {}): Fold[] {
  const {
    folds = USUAL_FOLDS,
    repeats = 1,
    seed = 0,
  } = checkOptions("stratifiedFolds", options, stratifiedValidators);
  const targets = readTargets(y);
  const groups = labelledGroups(targets);
  requireRowPerFold(folds, groups);
  return Array.from({ length: repeats }, (_, repeat) => {
    const random = new Random(seed, repeat);
    const tests = Array.from({ length: folds }, (): number[] => []);
    // Each class is dealt from where the last one stopped, so small classes do not crowd the first folds.
    let dealt = 0;
    for (const group of groups)
      for (const row of random.shuffle(group.slice())) tests[dealt++ % folds].push(row);
    return tests.map((test) => holdOut(test, targets.length));
  }).flat();
}

/** Checks the caller's own folds, and gives each of them every unlabelled row to train on. */
export function readFolds(owner: string, folds: readonly Fold[], y: readonly (Label | null)[]): Fold[] {
  const rows = listOf(integerIn(0, y.length - 1));
  const unlabelled = [...y.keys()].filter((row) => y[row] === null);
  return folds.map((fold, index) => {
    const place = `${owner}: folds[${index}]`;
    const { train, test } = checkOptions<Partial<Fold>>(place, fold, { train: rows, test: rows });
    if (!train || !test) throw optionError(`${place} has no ${train ? "test" : "train"}; expected both`);
    const trained = new Set(train);
    const scored = test.filter((row) => y[row] !== null);
    const leaked = scored.find((row) => trained.has(row));
    if (leaked !== undefined) {
      throw optionError(`${place} has row ${leaked} in both train and test; expected it in only one`);
    }
    if (scored.length === 0) throw optionError(`${place} tests ${show(test)}; expected a labelled row`);
    return { train: train.concat(unlabelled.filter((row) => !trained.has(row))), test: scored };
  });
}
