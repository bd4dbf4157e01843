import { sum } from "../core/arrays";
import { HyperboxesError, plural, RowError, show } from "../core/errors";
import { anyList } from "../core/options";
import { extremesOf } from "./scaling";
import type { TrainingSet } from "./training-set";

export const sampleWeightValidator = anyList;

/** Checks the option `sampleWeight`, and scales it to a mean of 1. Null if all rows count equally. */
export function readRowWeights(given: ArrayLike<unknown> | undefined, rows: number): Float64Array | null {
  if (!given) return null;
  if (given.length !== rows)
    throw new HyperboxesError(
      `X has ${plural(rows, "row")} but sampleWeight has ${plural(given.length, "weight")}; expected one each`,
    );
  const weights = Float64Array.from(given, (weight, row) => {
    if (typeof weight === "number" && weight >= 0 && weight < Infinity) return weight;
    const problem = `is ${show(weight)}; expected a finite number, 0 or more`;
    throw new RowError(row, (number) => `sampleWeight row ${number(row)} ${problem}`);
  });
  const [least, greatest] = extremesOf(weights);
  if (greatest === 0)
    throw new HyperboxesError("sampleWeight is 0 for every row; expected at least one weight above 0");
  if (least === greatest) return null;
  const shares = weights.map((weight) => weight / greatest);
  const mean = sum(shares) / rows;
  return shares.map((share) => share / mean);
}

/** The total weight of each class. */
export function weightedClassSizes({ labels, classCount, rowWeights }: TrainingSet): number[] {
  const sizes = new Array<number>(classCount).fill(0);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]] += rowWeights ? rowWeights[row] : 1;
  return sizes;
}
