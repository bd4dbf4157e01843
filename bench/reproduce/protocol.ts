// The protocol of "Random Hyperboxes": scaling on the whole set, four fixed folds, and weighted F1.

import { join } from "node:path";
import { crossValidate, type Fold, RandomHyperboxes, type RandomHyperboxesOptions } from "../../src/index";
import { type Dataset, FOLDS, findDataset, readCsv, scaledOnWhole } from "../support/dataset";

export interface PaperSet extends Dataset<number> {
  readonly folds: readonly Fold[];
}

export type Template = Parameters<typeof crossValidate>[0];

/** The sets of the paper's variance experiment. */
export const STUDY_SETS = [
  "plant_species_leaves_margin",
  "plant_species_leaves_shape",
  "heart",
  "vowel",
  "ringnorm",
  "connectionist_bench_sonar",
];

/** The value for empty cells that gives the paper's figures on breast_cancer_wisconsin. */
const FILL = 1;

export function paperSet(folder: string, name: string): PaperSet {
  const set = scaledOnWhole(findDataset(folder, `rh/${name}`), FILL);
  const foldOf = readCsv(join(folder, `rh/folds/${name}.csv`)).rows.map(([fold]) => Number(fold));
  if (foldOf.length !== set.X.length)
    throw new Error(`rh/folds/${name}.csv has ${foldOf.length} rows; expected ${set.X.length}`);
  const rows = [...foldOf.keys()];
  const folds = FOLDS.map((fold) => ({
    train: rows.filter((row) => foldOf[row] !== fold),
    test: rows.filter((row) => foldOf[row] === fold),
  }));
  return { ...set, folds };
}

/** Some rows of a set, with all its columns or only `columns`. */
export function subset(
  set: Dataset<number>,
  rows: readonly number[],
  columns?: readonly number[],
): Dataset<number> {
  return {
    name: set.name,
    X: rows.map((row) => columns?.map((column) => set.X[row][column]) ?? set.X[row]),
    y: rows.map((row) => set.y[row]),
  };
}

export function paperEnsemble(options: RandomHyperboxesOptions = {}): RandomHyperboxes {
  return new RandomHyperboxes({ preset: "paper", scale: false, ...options });
}

export function meanF1(template: Template, { X, y, folds }: PaperSet): number {
  return crossValidate(template, X, y, { folds }).weightedF1.mean;
}
