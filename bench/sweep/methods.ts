// Times each method of one estimator on one table. Node and the browser's page both run this.

import { ESTIMATORS } from "../../src/cli/estimators";
import { crossValidate, load, type RandomHyperboxes } from "../../src/index";
import { timed } from "../support/stopwatch";
import { CROSS_VALIDATED_ROWS, SHAPES, type Shape, tablesOf } from "./tables";

const WARM_UP: Shape = { rows: 200, columns: 10, classes: 2 };
const SINGLE_ROWS = 100;

export interface Case {
  readonly estimator: string;
  readonly table: string;
}

/** Milliseconds, by the title of the call. A call that the estimator lacks has none. */
export type Times = Record<string, number | undefined>;

async function timeMethods(estimator: string, shape: Shape): Promise<Times> {
  const { training, queries } = tablesOf(shape);
  const { X, y, names: featureNames } = training;
  const { length: rows } = queries.X;
  const matrix = { data: Float32Array.from(queries.X.flat(), Number), rows, columns: shape.columns };
  const flat = shape.categories ? queries.X : matrix;
  const records = queries.X.map((row) => Object.fromEntries(row.map((cell, at) => [featureNames[at], cell])));
  const create = () => ESTIMATORS[estimator]({});
  const model = create() as RandomHyperboxes;
  let bytes: Uint8Array;
  const calls = {
    fitAsync: () => create().fitAsync(X, y, { featureNames }),
    fit: () => model.fit(X, y, { featureNames }),
    "first predict": () => model.predict(flat),
    flat: () => model.predict(flat),
    nested: () => model.predict(queries.X),
    records: () => model.predict(records),
    async: () => model.predictAsync(flat),
    [`${SINGLE_ROWS} × one`]: () =>
      Array.from({ length: SINGLE_ROWS }, (_, row) => model.predictOne(queries.X[row % rows])),
    proba: () => model.predictProba(flat),
    "first explain": "explain" in model && (() => model.explain(queries.X[0])),
    explain: "explain" in model && (() => model.explain(queries.X[rows - 1])),
    [`${SINGLE_ROWS} contributions`]:
      "explain" in model && (() => model.contributions(queries.X.slice(0, SINGLE_ROWS), { label: y[0] })),
    novelty: "novelty" in model && (() => model.novelty(flat)),
    save: () => (bytes = model.save()),
    load: () => load(bytes),
    partialFit: "partialFit" in model && (() => model.partialFit(queries.X, queries.y)),
    "2 folds": shape.rows === CROSS_VALIDATED_ROWS && (() => crossValidate(create(), X, y, { folds: 2 })),
  };
  const times: Times = {};
  for (const [title, call] of Object.entries(calls))
    times[title] = call ? (await timed<unknown>(call)).ms : undefined;
  return times;
}

export async function timeCase({ estimator, table }: Case): Promise<Times> {
  await timeMethods(estimator, WARM_UP);
  return timeMethods(estimator, SHAPES[table]);
}
