import { HyperboxesError, show } from "../core/errors";
import { isList } from "../core/options";
import { classesOf, classNumbers, type Label, readLabels, rowsByClass } from "../data/labels";

/** `null` marks an unlabelled row, which always trains and is never scored. */
export type Targets<L extends Label = Label> = ArrayLike<L | null>;

/** Checks a list of labels that the caller knows as `name`. With `rows`, it must be as long as X. */
export function readTargets<L extends Label>(y: Targets<L>, rows?: number, name = "y"): (L | null)[] {
  if (!isList(y)) throw new HyperboxesError(`${name} is ${show(y)}; expected an array of labels`);
  const targets = Array.from(y);
  if (targets.every((label) => label === null))
    throw new HyperboxesError(`${name} has no labels; expected at least one that is not null`);
  readLabels(targets, rows ?? targets.length, undefined, true, name);
  return targets;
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
