import type { TrainingSet } from "../data/training-set";
import { HyperboxesError, plural } from "../errors";
import type { Axes } from "../kernel/contract";
import { codeCategories } from "./category-codes";

/** One sensitivity for all columns, or one for each. */
export type Gamma = number | readonly number[];

/** The space of a learner that trains on these rows and columns. */
export function axesFor(set: TrainingSet, features: Int32Array, rows: Int32Array, gamma: Gamma): Axes {
  if (typeof gamma !== "number" && gamma.length !== set.columns.length) {
    throw new HyperboxesError(
      `Option gamma has ${plural(gamma.length, "value")}; expected ${set.columns.length}, one for each column of X`,
    );
  }
  const tables = Array.from(features, (feature) => {
    const column = set.columns[feature];
    return column.kind === "category"
      ? [...codeCategories(set, feature, rows, column.categories.length)]
      : [];
  });
  return {
    features,
    gamma: Float32Array.from(features, (feature) => (typeof gamma === "number" ? gamma : gamma[feature])),
    codeCounts: Int32Array.from(tables, (table) => table.length),
    codes: Float32Array.from(tables.flat()),
  };
}
