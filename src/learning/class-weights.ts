import { sum } from "../core/arrays";
import { optionError, show, showList } from "../core/errors";
import { isRecord, numberIn, type Validator } from "../core/options";
import type { Label } from "../data/labels";

/** By label as text. A class that is not named has weight 1. */
export type ClassWeight = "balanced" | Readonly<Record<string, number>>;

/** The weight of a row of each class, scaled so that the mean over the rows is 1. */
export function classWeightsOf(
  option: ClassWeight | undefined,
  classes: readonly Label[],
  sizes: readonly number[],
  mayComeLater: boolean,
): Float64Array {
  const names = classes.map(String);
  const given = new Map(typeof option === "object" ? Object.entries(option) : []);
  const stranger = [...given.keys()].find((name) => !names.includes(name));
  if (stranger !== undefined && !mayComeLater) {
    throw optionError(
      `Option classWeight names ${show(stranger)}; the classes of y are ${showList(classes)}`,
    );
  }
  const weights = Float64Array.from(sizes, (size, label) =>
    option === "balanced" ? 1 / (size || 1) : (given.get(names[label]) ?? 1),
  );
  const mean = sum(weights.map((weight, label) => weight * sizes[label])) / sum(sizes);
  return weights.map((weight) => weight / mean);
}

export const classWeightValidator: Validator = {
  accepts: `"balanced", or an object that gives labels a weight from 1e-6 to 1e6`,
  test: (value) =>
    value === "balanced" || (isRecord(value) && Object.values(value).every(numberIn(1e-6, 1e6).test)),
};
