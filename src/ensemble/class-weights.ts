import { sum } from "../arrays";
import type { Label } from "../data/labels";
import { HyperboxesError, show, showList } from "../errors";

/** By label as text. A class that is not named has weight 1. */
export type ClassWeight = "balanced" | Readonly<Record<string, number>>;

/** The weight of a row of each class, scaled so that the mean over the rows is 1. */
export function classWeightsOf(
  option: ClassWeight = {},
  classes: readonly Label[],
  groups: readonly Int32Array[],
): Float64Array {
  const names = classes.map(String);
  const given = new Map(option === "balanced" ? [] : Object.entries(option));
  for (const name of given.keys()) {
    if (!names.includes(name)) {
      throw new HyperboxesError(
        `Option classWeight names ${show(name)}; the classes of y are ${showList(classes)}`,
      );
    }
  }
  const weights = Float64Array.from(groups, ({ length }, label) =>
    option === "balanced" ? 1 / length : (given.get(names[label]) ?? 1),
  );
  const mean =
    sum(weights.map((weight, label) => weight * groups[label].length)) /
    sum(groups.map(({ length }) => length));
  return weights.map((weight) => weight / mean);
}
