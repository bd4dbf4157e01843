import { HyperboxesError, show } from "../core/errors";
import { isList } from "../core/options";
import { classesOf, classNumbers, type Label, readLabels, rowsByClass } from "../data/labels";
import { rewordErrors } from "./reword";

/** `null` marks an unlabelled row, which always trains and is never scored. */
export type Targets<L extends Label = Label> = ArrayLike<L | null>;

/** Checks a list of labels that the caller knows as `name`. With `rows`, it must be as long as X. */
export function readTargets<L extends Label>(y: Targets<L>, rows?: number, name = "y"): (L | null)[] {
  if (!isList(y)) throw new HyperboxesError(`${name} is ${show(y)}; expected an array of labels`);
  const targets = Array.from(y);
  const first = targets.findIndex((label) => label !== null);
  if (first < 0) throw new HyperboxesError(`${name} has no labels; expected at least one that is not null`);
  const filled = targets.map((label) => (label === null ? targets[first] : label));
  rewordErrors(
    () => readLabels(filled, rows ?? targets.length),
    (message) =>
      message.replace(/^y row 0\b|(?<=like )row 0$/, (at) => at.replace("0", `${first}`)).replace(/^y/, name),
  );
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
