import { RowError } from "../core/errors";
import type { Label } from "../data/labels";
import { takeRows } from "../data/take-rows";
import type { Estimator } from "../estimator/estimator";
import type { Fold } from "./folds";
import type { Plan } from "./plan";
import { freshEstimator } from "./template";

/** Throws an error that arose on a part of the table, with the row numbers of the whole. */
function rethrowWithin(rows: readonly number[], error: unknown): never {
  throw error instanceof RowError ? error.within(rows) : error;
}

function withOuterRows<Result>(rows: readonly number[], action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    rethrowWithin(rows, error);
  }
}

/** Trains a fresh estimator on one fold and predicts its test rows. It changes none of its arguments. */
export function predictFold<L extends Label>(template: Estimator, plan: Plan<L>, { train, test }: Fold): L[] {
  const { X, y, featureNames, overrides } = plan;
  const model = freshEstimator(template, overrides);
  // Whether it can learn from a null label is for the estimator to say.
  const labels = train.map((row) => y[row] as L);
  withOuterRows(train, () => model.fit(takeRows(X, train), labels, { featureNames }));
  return withOuterRows(test, () => model.predict(takeRows(X, test)) as L[]);
}

export async function predictFoldInSlices<L extends Label>(
  template: Estimator,
  plan: Plan<L>,
  { train, test }: Fold,
  signal: AbortSignal | undefined,
  onProgress: (share: number) => void,
): Promise<L[]> {
  const { X, y, featureNames, overrides } = plan;
  const model = freshEstimator(template, overrides);
  const labels = train.map((row) => y[row] as L);
  const fitting = model.fitAsync(takeRows(X, train), labels, {
    featureNames,
    workers: 0,
    signal,
    onProgress,
  });
  const fitted = await fitting.catch((error) => rethrowWithin(train, error));
  return fitted
    .predictAsync(takeRows(X, test), { workers: 0, signal })
    .catch((error) => rethrowWithin(test, error));
}
