import { HyperboxesError, show } from "../core/errors";
import { isList } from "../core/options";
import type { Labels } from "../data/inputs";
import { classesOf, classNumbers, type Label, readLabels, rowsByClass } from "../data/labels";
import { type Rows, readTrainingTable } from "../data/table";
import { labelList } from "../data/target";

/** `null` marks an unlabelled row, which always trains and is never scored. */
export type Targets<L extends Label = Label> = Labels<L | null>;

/** Checks a list of labels that the caller knows as `name`. With `rows`, it must be as long as X. */
export function readTargets<L extends Label>(y: Targets<L>, rows?: number, name = "y"): (L | null)[] {
  const list = typeof y === "string" ? y : labelList(null, y);
  if (!isList(list)) throw new HyperboxesError(`${name} is ${show(y)}; expected an array of labels`);
  const targets = Array.from(list) as (L | null)[];
  if (targets.every((label) => label === null))
    throw new HyperboxesError(`${name} has no labels; expected at least one that is not null`);
  readLabels(targets, rows ?? targets.length, undefined, true, name);
  return targets;
}

/** Checks X beside its labels. A `y` that names a column is the target, which is no feature. */
export function readLabelledTable<L extends Label>(
  X: Rows,
  y: Targets<L> | string,
  featureNames?: readonly string[],
  givenName?: string,
) {
  const targetName = typeof y === "string" ? y : givenName;
  const labels = labelList(X, y, featureNames) as Targets<L>;
  const table = readTrainingTable(X, featureNames ?? null, targetName);
  return { table, targets: readTargets(labels, table.rows), targetName };
}

/** The rows of each class, with classes and rows ascending. Unlabelled rows are in none. */
export function labelledGroups(y: readonly (Label | null)[]): Int32Array[] {
  const rows = [...y.keys()].filter((row) => y[row] !== null);
  const labels = y.filter((label) => label !== null);
  const classes = classesOf(labels);
  return rowsByClass(classNumbers(labels, classes), classes.length).map((group) =>
    group.map((at) => rows[at]),
  );
}
