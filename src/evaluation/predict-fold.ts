import { RowError } from "../core/errors";
import { classNumbers, type Label } from "../data/labels";
import { takeRows } from "../data/take-rows";
import type { Estimator } from "../estimator/estimator";
import type { Fold } from "./folds";
import type { Plan } from "./plan";
import { freshEstimator } from "./template";

/** What a fold's model says of its test rows. */
export interface FoldAnswers<L extends Label = Label> {
  readonly predicted: L[];
  /** Row by row, for the classes of the plan. */
  readonly probabilities: Float64Array;
}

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

function estimatorFor(template: Estimator, { overrides, categorical }: Plan): Estimator {
  const listed = [...(template.options.categorical ?? []), ...categorical];
  return freshEstimator(template, { ...overrides, categorical: listed.length > 0 ? listed : undefined });
}

function trainingPart<L extends Label>(
  { X, y, featureNames, targetName, weights }: Plan<L>,
  rows: readonly number[],
) {
  return {
    X: takeRows(X, rows),
    // Whether it can learn from a null label is for the estimator to say.
    y: rows.map((row) => y[row] as L),
    options: {
      featureNames,
      targetName,
      ...(weights && { sampleWeight: Float64Array.from(rows, (row) => weights[row]) }),
    },
  };
}

/** A class that the fold's training rows lack has probability 0. */
function alignedWith({ classes }: Plan, model: Estimator, rows: readonly number[][]): Float64Array {
  const places = classNumbers(classes, model.classes);
  const probabilities = new Float64Array(rows.length * classes.length);
  let cell = 0;
  for (const shares of rows)
    for (const place of places) probabilities[cell++] = place < 0 ? 0 : shares[place];
  return probabilities;
}

/** Trains a fresh estimator on one fold and predicts its test rows. It changes none of its arguments. */
export function predictFold<L extends Label>(
  template: Estimator,
  plan: Plan<L>,
  { train, test }: Fold,
): FoldAnswers<L> {
  const model = estimatorFor(template, plan);
  const { X, y, options } = trainingPart(plan, train);
  withOuterRows(train, () => model.fit(X, y, options));
  const tested = takeRows(plan.X, test);
  return withOuterRows(test, () => ({
    predicted: model.predict(tested) as L[],
    probabilities: alignedWith(plan, model, model.predictProba(tested)),
  }));
}

export async function predictFoldInSlices<L extends Label>(
  template: Estimator,
  plan: Plan<L>,
  { train, test }: Fold,
  signal: AbortSignal | undefined,
  onProgress: (share: number) => void,
): Promise<FoldAnswers<L>> {
  const run = { workers: 0, signal };
  const { X, y, options } = trainingPart(plan, train);
  const model = await estimatorFor(template, plan)
    .fitAsync(X, y, { ...options, ...run, onProgress })
    .catch((error) => rethrowWithin(train, error));
  const tested = takeRows(plan.X, test);
  const predicted = await model.predictAsync(tested, run).catch((error) => rethrowWithin(test, error));
  return { predicted, probabilities: alignedWith(plan, model, await model.predictProbaAsync(tested, run)) };
}
