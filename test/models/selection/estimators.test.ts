import { describe, expect, test } from "vitest";
import { DynamicSelection, FhDes, load, RandomHyperboxes } from "../../../src/index";
import { calibrate } from "../../../src/models/selection/calibration";
import { METHODS } from "../../../src/models/selection/fitted/methods";
import { randomTable, records } from "../../support/tables";

const train = randomTable(1, { rows: 500, columns: 3 });
const fresh = randomTable(2, { rows: 300, columns: 3 });
const answering = (answer) => ({ predict: (X) => X.map(answer) });
const cuts = [0.5, 0.7, 0.9].flatMap((cut) =>
  [0, 1, 2].map((column) => answering((row) => (row[column] > cut ? 2 : column % 2))),
);
const SELECTORS = [
  ["FhDes", (options) => new FhDes(options)],
  ["FhDes on hits", (options) => new FhDes({ ...options, source: "correct", membership: "gabrys" })],
  ...Object.keys(METHODS).map((method) => [
    method,
    (options) => new DynamicSelection({ ...options, method }),
  ]),
];

describe.each(SELECTORS)("%s", (name, create) => {
  test.each([
    ["smooth values", { rows: 700, columns: 20, classes: 2 }],
    ["a grid full of ties", { rows: 700, columns: 3, shape: (value) => Math.round(value * 5) }],
  ])("is the same on both backends for %s", (_, shape) => {
    const { X, y } = randomTable(3, shape);
    const [wasm, js] = ["wasm", "js"].map((backend) => create({ backend, estimators: 19 }).fit(X, y));
    const queries = [
      ...randomTable(4, { ...shape, rows: 90 }).X,
      X[0].map(() => 1e300),
      X[0].map(() => null),
    ];
    expect(Buffer.compare(wasm.save(), js.save())).toBe(0);
    expect(wasm.select(queries)).toEqual(js.select(queries));
  });

  test("shows weights that reproduce its answers, also far outside the data", () => {
    const model = create({ estimators: 15 }).fit(train.X, train.y);
    const rows = [...fresh.X, [1e9, -1e9, 1e9]];
    const probabilities = model.predictProba(rows);
    for (const [row, { label, votes, weights, competence }] of model.select(rows).entries()) {
      const totals = model.classes.map((known) =>
        weights.reduce((sum, weight, member) => sum + (votes[member] === known) * weight, 0),
      );
      expect(label).toBe(model.classes[totals.indexOf(Math.max(...totals))]);
      expect(probabilities[row]).toEqual(
        totals.map((total) => expect.closeTo(total / totals.reduce((a, b) => a + b), 9)),
      );
      expect(competence.every(Number.isFinite)).toBe(true);
    }
  });

  test("takes a fitted ensemble as its pool, and saves it", () => {
    const names = ["a", "b", "c"];
    const pool = new RandomHyperboxes({ estimators: 9 }).fit(records(train.X, names), train.y);
    const reversed = records(
      fresh.X.map((row) => row.toReversed()),
      names.toReversed(),
    );
    const model = create({ pool }).fit(reversed, fresh.y);
    const expected = model.select(reversed);
    pool.fit([[0]], [0]);
    expect(load(model.save()).select(reversed)).toEqual(expected);
    expect(model.score(records(train.X, names), train.y)).toBeGreaterThan(0.55);
  });

  test("learns classes of two rows with a pool of one", () => {
    const model = create({ estimators: 1 }).fit([[0], [0.1], [0.9], [1]], ["a", "a", "b", "b"]);
    expect(model.predict([[0], [1]])).toEqual(["a", "b"]);
  });

  test.skipIf(["majority", "knop", "meta-des"].includes(name))(
    "prefers a member with no errors to one with no hits",
    () => {
      const truth = ([value]) => value > 0.8;
      const pool = [answering((row) => !truth(row)), answering(truth)];
      expect(create({ pool }).fit(train.X, train.X.map(truth)).predict(fresh.X)).toEqual(fresh.X.map(truth));
    },
  );
});

test("META-DES takes its examples from 5,000 rows spread over a larger DSEL", () => {
  const X = Array.from({ length: 12_000 }, (_, row) => [row]);
  const y = X.map(([place]) => Number(place >= 9000));
  const sure = (label) => ({
    classes: [0, 1],
    predict: (rows) => rows.map(() => label),
    predictProba: (rows) => rows.map(() => [1 - label, label]),
  });
  const model = new DynamicSelection({ method: "meta-des", pool: [sure(0), sure(0), sure(1)] }).fit(X, y);
  const [[misses], [hits]] = model.fitted.scorer.state.metaTotals;
  expect(misses + hits).toBe(3 * 5000);
  // Two members are right on the first three quarters of the rows, and one on the rest.
  expect(hits / 5000).toBeCloseTo(1.75, 1);
  expect(model.predict([[100], [11_000]])).toEqual([0, 1]);
});

test("KNOP refuses a DSEL that is too large to keep before it trains a pool", async () => {
  const { X, y } = randomTable(1, { rows: 6000, columns: 2, classes: 100 });
  const shares = [];
  const onProgress = (share) => shares.push(share);
  const fitting = new DynamicSelection({ method: "knop", estimators: 1000 }).fitAsync(X, y, {
    workers: 0,
    onProgress,
  });
  await expect(fitting).rejects.toThrow(/answers for all \d+ rows, which is over 268435456 values/);
  expect(shares).toEqual([]);
});

test("partialFit gives the boxes of one pass, also across save and load", () => {
  const options = { pool: cuts, scale: false };
  let model = new FhDes(options);
  for (let start = 0; start < 500; start += 50) {
    model.partialFit(train.X.slice(start, start + 50), train.y.slice(start, start + 50));
    model = load(model.save(), { pool: cuts });
  }
  expect(model.fitted.scorer.cover).toEqual(new FhDes(options).fit(train.X, train.y).fitted.scorer.cover);
});

test("partialFit takes a new class, and changes nothing when it fails", () => {
  const model = new FhDes({ estimators: 9 }).fit(train.X, train.y);
  const before = model.predict(fresh.X);
  expect(() => model.partialFit([[0, 0, "x"]], [0])).toThrow("X row 0, column 2");
  expect(model.predict(fresh.X)).toEqual(before);
  expect(load(model.partialFit([[9, 9, 9]], [-1]).save()).classes).toEqual([-1, 0, 1, 2]);
  expect(model.predict(fresh.X)).toEqual(before);
});

test("a class that only the pool knows can still be the answer", () => {
  const pool = [
    answering(([value]) => (value > 1 ? "new" : "old")),
    answering(([value]) => (value > 5 ? "unheard of" : value > 1 ? "new" : "old")),
  ];
  const model = new FhDes({ pool }).fit(
    train.X,
    train.y.map(() => "old"),
  );
  expect(model.classes).toEqual(["new", "old"]);
  expect(model.select([[9, 0, 0]])[0]).toMatchObject({ label: "new", votes: ["new", null] });
});

test("precomputed predictions stand in for the members", () => {
  const answers = (X) => ({ predictions: X.map((row) => cuts.map((member) => member.predict([row])[0])) });
  const model = load(new FhDes({ pool: "precomputed" }).fit(train.X, train.y, answers(train.X)).save());
  expect(model.select(fresh.X, answers(fresh.X))).toEqual(
    new FhDes({ pool: cuts }).fit(train.X, train.y).select(fresh.X),
  );
  expect(() => model.predict(fresh.X)).toThrow("Option predictions: found undefined; expected 300 rows");
  expect(() => model.predictOne([0, 0, 0], { predictions: [[1]] })).toThrow(
    "predictions row 0: found 1 item; expected 9 labels",
  );
});

test.each([
  [
    () => load(new FhDes({ pool: cuts }).fit(train.X, train.y).save()),
    "outside pool of 9 members, but load was given none",
  ],
  [
    () => load(new FhDes({ pool: cuts }).fit(train.X, train.y).save(), { pool: cuts.slice(1) }),
    "but load was given 8",
  ],
  [() => new FhDes({ pool: [{}] }), "option pool is an array of 1 item; expected a fitted RandomHyperboxes"],
  [
    () => new FhDes({ pool: new RandomHyperboxes() }).fit(train.X, train.y),
    "This RandomHyperboxes is not fitted",
  ],
  [
    () => new FhDes({ pool: [{ predict: async () => [] }] }).fit(train.X, train.y),
    'asynchronous pool, use pool: "precomputed"',
  ],
  [
    () => new FhDes({ pool: [answering(() => "1")] }).fit(train.X, train.y),
    'Pool member 0 answered "1" for row 0; expected a number',
  ],
  [
    () => new DynamicSelection({ pool: cuts, method: "knop" }).fit(train.X, train.y),
    "Pool member 0 has no predictProba",
  ],
  [() => new FhDes().partialFit(train.X, train.y), "partialFit does not train the built-in pool"],
  [() => new FhDes({ mu: 1.5 }), "option mu is 1.5; expected a number from 0 to 1"],
])("error %#", (act, message) => {
  expect(act).toThrow(message);
});

test("calibration pools adjacent violators and equal scores", () => {
  const observations = {
    scores: Float64Array.of(5, 1, 7, 3, 2, 5, 0.5),
    labels: Int32Array.of(1, 0, 1, 2, 1, 0, 2),
    weights: Float32Array.of(2, 1, 1, 3, 1, 2, 4),
  };
  const calibration = calibrate(observations, 1);
  expect(calibration).toEqual({ base: 0, ramps: [1, 0.25, 0.25, 3, 0.125, 0.25, 5, 0.25, 0.5] });
});
