// Classes as the command line's options name them.

import { show, showList } from "../../core/errors";
import { spellingFinder } from "../../csv/spellings";
import { HyperboxesError, type Label } from "../../index";

/** The class that `text` names, in its exact spelling or else in the only other that fits. */
export function classNamed(text: string, classes: readonly (Label | null)[]): Label | undefined {
  const known = classes.filter((label) => label !== null);
  const exact = known.filter((label) => String(label) === text);
  const matches = exact.length > 0 ? exact : spellingFinder(known)(text);
  return matches.length === 1 ? matches[0] : undefined;
}

export function findClass(flag: string, text: string, classes: readonly (Label | null)[]): Label {
  const label = classNamed(text, classes);
  if (label !== undefined) return label;
  const known = classes.filter((own) => own !== null);
  throw new HyperboxesError(`${flag} names ${show(text)}; the classes are ${showList(known)}`);
}

/** The class of `--label`, if that is given. */
export function labelOf(
  { label }: { label?: string },
  classes: readonly (Label | null)[],
): Label | undefined {
  return label === undefined ? undefined : findClass("--label", label, classes);
}
