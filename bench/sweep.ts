// npm run bench:sweep [-- PATTERN]: every estimator and method on many shapes of table, to find the slow corners.
// Each figure is one run, in µs a row (ms for save and load). PATTERN picks rows by estimator or table.

import {
  Agglo2,
  AggloSm,
  type Cell,
  crossValidate,
  DynamicSelection,
  Efmnn,
  FhDes,
  Fmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  load,
  type Model,
  OnlineAgglo2,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
  type Rows,
} from "../src/index";
import { Random } from "../src/random";
import { gaussian } from "./support/generated";
import { machine, printTable, rounded } from "./support/report";
import { secondsOnce } from "./support/timing";

interface Shape {
  readonly rows: number;
  readonly columns: number;
  readonly classes: number;
  readonly order?: "sorted" | "duplicated" | "discrete";
}

const SHAPES: Record<string, Shape> = {
  "1 row": { rows: 1, columns: 10, classes: 1 },
  "1k": { rows: 1000, columns: 10, classes: 2 },
  "1k wide": { rows: 1000, columns: 500, classes: 2 },
  "1k, 100 classes": { rows: 1000, columns: 10, classes: 100 },
  "100k": { rows: 100_000, columns: 10, classes: 2 },
  "100k sorted": { rows: 100_000, columns: 10, classes: 2, order: "sorted" },
  "100k duplicated": { rows: 100_000, columns: 10, classes: 2, order: "duplicated" },
  "100k discrete": { rows: 100_000, columns: 10, classes: 2, order: "discrete" },
  "100k, 100 classes": { rows: 100_000, columns: 10, classes: 100 },
};
const QUERY_ROWS = 2000;
const CROSS_VALIDATED_ROWS = 1000;

const CLASSES = {
  IolGfmm,
  OnlineGfmm,
  Fmnn,
  Efmnn,
  Knefmnn,
  Rfmnn,
  Agglo2,
  AggloSm,
  OnlineAgglo2,
  HyperboxBagging,
  FhDes,
  DynamicSelection,
};
const ESTIMATORS: Record<string, () => Model> = {
  default: () => new RandomHyperboxes(),
  paper: () => new RandomHyperboxes({ preset: "paper" }),
  ...Object.fromEntries(Object.entries(CLASSES).map(([name, Kind]) => [name, () => new Kind()])),
};

/** Gaussian clusters that overlap, and lie near a space of four dimensions, as real tables tend to. */
function generate({ rows, columns, classes, order }: Shape, seed: number): { X: number[][]; y: number[] } {
  const fixed = new Random(0);
  const [centres, mixture] = [classes, columns].map((length) =>
    Array.from({ length }, () => [0, 1, 2, 3].map(() => gaussian(fixed))),
  );
  const fresh = new Random(seed);
  const all = Array.from({ length: rows }, () => {
    const random = order === "duplicated" ? new Random(fresh.below(500)) : fresh;
    const label = random.below(classes);
    const hidden = centres[label].map((centre) => centre + 0.7 * gaussian(random));
    const cells = mixture.map((weights) =>
      weights.reduce((total, weight, at) => total + weight * hidden[at], 0.3 * gaussian(random)),
    );
    return { label, cells: order === "discrete" ? cells.map((cell) => Math.round(cell / 2)) : cells };
  });
  if (order === "sorted") all.sort((a, b) => a.label - b.label || a.cells[0] - b.cells[0]);
  return { X: all.map(({ cells }) => cells), y: all.map(({ label }) => label) };
}

async function sweep(create: () => Model, shape: Shape): Promise<string[]> {
  const { X, y } = generate(shape, 1);
  const queries = generate({ ...shape, rows: Math.min(QUERY_ROWS, shape.rows) }, 2);
  const count = queries.X.length;
  const featureNames = X[0].map((_, column) => `column ${column}`);
  const flat = { data: Float32Array.from(queries.X.flat()), rows: count, columns: shape.columns };
  const records = queries.X.map(
    (row): Record<string, Cell> => Object.fromEntries(row.map((cell, at) => [featureNames[at], cell])),
  );
  const perRow = (rows: number, call: () => unknown) => rounded((1e6 * secondsOnce(call)) / rows);
  const model = create();
  const fit = perRow(shape.rows, () => model.fit(X, y, { featureNames }));
  model.predict(flat);
  const predictions = [flat, queries.X, records].map((form: Rows) =>
    perRow(count, () => model.predict(form)),
  );
  const began = performance.now();
  await model.predictAsync(flat);
  const asynchronous = rounded((1e3 * (performance.now() - began)) / count);
  const one = perRow(20, () => Array.from({ length: 20 }, () => model.predictOne(queries.X[0])));
  const probabilities = perRow(count, () => model.predictProba(flat));
  const explain =
    "explain" in model
      ? perRow(1, () => (model as { explain(row: number[]): unknown }).explain(queries.X[0]))
      : "";
  const bytes = model.save();
  const [saving, loading] = [() => model.save(), () => load(bytes)].map((call) =>
    rounded(1e3 * secondsOnce(call)),
  );
  const batch = Math.min(count, 1000);
  const further =
    "partialFit" in model
      ? perRow(batch, () => (model as FhDes).partialFit(queries.X.slice(0, batch), queries.y.slice(0, batch)))
      : "";
  const crossed =
    shape.rows === CROSS_VALIDATED_ROWS
      ? perRow(shape.rows, () => crossValidate(create(), X, y, { folds: 2 }))
      : "";
  return [fit, further, ...predictions, asynchronous, one, probabilities, explain, saving, loading, crossed];
}

const pattern = new RegExp(process.argv[2] ?? "");
const rows: string[][] = [];
for (const [table, shape] of Object.entries(SHAPES)) {
  for (const [estimator, create] of Object.entries(ESTIMATORS)) {
    if (!pattern.test(`${estimator}, ${table}`)) continue;
    rows.push([`${estimator}, ${table}`, ...(await sweep(create, shape))]);
    console.error(rows.at(-1)?.join("  "));
  }
}
console.log(machine());
printTable(
  [
    "",
    "fit",
    "partialFit",
    "flat",
    "nested",
    "records",
    "async",
    "one row",
    "proba",
    "explain",
    "save",
    "load",
    "cross-validate",
  ],
  rows,
);
