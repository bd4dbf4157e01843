import { optionError, plural } from "../core/errors";
import { sourcesOf } from "../data/columns";
import { mediansOf } from "../data/fills";
import type { TrainingSet } from "../data/training-set";
import { packCodes } from "../kernel/contract/codes";
import type { Axes, Membership } from "../kernel/contract/prediction";
import { codeCategories } from "./category-codes";

/** One sensitivity for all columns, or one for each. */
export type Gamma = number | readonly number[];

export function checkGamma(gamma: Gamma, columnCount: number): void {
  if (typeof gamma !== "number" && gamma.length !== columnCount) {
    throw optionError(
      `Option gamma has ${plural(gamma.length, "value")}; expected ${columnCount}, one for each column of X`,
    );
  }
}

/** The space of a learner that trains on these rows and columns. For `setsAll`, see `codeCategories`. */
export function axesFor(
  set: TrainingSet,
  features: Int32Array,
  rows: Int32Array,
  gamma: Gamma,
  setsAll = false,
): Axes {
  const sources = typeof gamma === "number" ? [] : sourcesOf(set.columns);
  checkGamma(gamma, new Set(sources).size);
  const tables = Array.from(features, (feature) => {
    const column = set.columns[feature];
    return column.kind === "category"
      ? [...codeCategories(set, feature, rows, column.categories.length, setsAll)]
      : [];
  });
  return {
    features,
    gamma: Float32Array.from(features, (feature) =>
      typeof gamma === "number" ? gamma : gamma[sources[feature]],
    ),
    ...packCodes(tables),
  };
}

/** Learners with Simpson's membership need complete rows, and take the training medians for missing cells. */
export function fillsFor({ isSimpson }: Membership, { samples }: TrainingSet): Float32Array | null {
  return isSimpson ? mediansOf(samples) : null;
}
