import { describe, expect, test } from "vitest";
import { sum } from "../../src/core/arrays";
import {
  BoostedHyperboxes,
  FhDes,
  HyperboxClassifier,
  IolGfmm,
  load,
  RandomHyperboxes,
} from "../../src/index";
import { toSteps } from "../../src/kernel/js/step-grid";
import { customers, pairedCategories, table } from "../models/blend/support";
import { ESTIMATORS } from "../support/estimators";
import { bruteForceShapley, expectedValue } from "./shapley";
import { birds } from "./support";

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const totalsOf = ({ baseline, values }) => values.map((own) => baseline + sum(own));
const meanSizes = ({ names, values }) =>
  Object.fromEntries(
    names.map((name, at) => [name, sum(values.map((own) => Math.abs(own[at]))) / values.length]),
  );

function scoresOf(model, X, label) {
  const at = model.classes.indexOf(label);
  const isLogit = model.parts || (model.kind === "RandomHyperboxes" && model.options.preset !== "paper");
  return model.predictProba(X).map((shares) => {
    const others = shares.toSpliced(at, 1).map(Math.log);
    return isLogit ? Math.log(shares[at]) - sum(others) / others.length : shares[at];
  });
}

describe.each(ESTIMATORS.filter(({ Estimator }) => Estimator.prototype.explain))("$name", ({ create }) => {
  const { X, y } = birds(1, 150);
  const withLeftOut = (rows) => rows.map((row) => ({ same: 1, ...row }));
  const rows = withLeftOut([
    ...birds(2, 4).X,
    { length: null, island: null, noise: 3 },
    { ...X[0], island: "west" },
  ]);

  test("a row's values add up to its score, whatever the batch and the backend", () => {
    const model = create().fit(withLeftOut(X), y);
    for (const label of model.classes) {
      const found = model.contributions(rows, { label });
      expect(found).toMatchObject({ label, names: ["same", "length", "island", "noise"] });
      expect(totalsOf(found)).toEqual(closeTo(scoresOf(model, rows, label), 4));
      expect(found.values.map(([same]) => same)).toEqual(rows.map(() => 0));
    }
    const [label] = model.classes;
    const alone = load(model.save(), { backend: "js" }).contributions([rows[3]], { label });
    expect(alone.values[0]).toEqual(model.contributions(rows, { label }).values[3]);
    expect(model.contributions([], { label }).values).toEqual([]);
  });
});

test("a small boosted model's values are the Shapley values that brute force finds", () => {
  const { X, y } = table(1, 400, (random) => {
    const row = [random.next(), random.next(), random.next(), random.next()];
    return [row, row[0] * row[1] + 0.3 * row[2] > 0.4];
  });
  const model = new BoostedHyperboxes({ maxBoxes: 300 }).fit(X, y);
  const [{ grid, boosted }] = model.fitted.scorer.parts.layers;
  const { values } = model.contributions(X.slice(0, 5));
  for (const [row, own] of values.entries()) {
    const { steps, stride } = toSteps(grid, model.fitted.encoder.encode(model.read([X[row]])));
    const ownSteps = grid.map((_, axis) => steps[axis * stride]);
    const exact = bruteForceShapley(4, (known) =>
      expectedValue(boosted, ownSteps, (axis) => known(grid[axis].column)),
    );
    expect(own).toEqual(closeTo(exact, 10));
  }
});

test.each([
  ["HyperboxClassifier", HyperboxClassifier],
  ["BoostedHyperboxes", BoostedHyperboxes],
  ["RandomHyperboxes", RandomHyperboxes],
])("%s gives noise about 0, and the same top reason under another seed", (_, Estimator) => {
  const { X, y } = customers(1, 3000);
  const held = customers(2, 300).X;
  const [one, other] = [0, 1].map((seed) => new Estimator({ seed }).fit(X, y).contributions(held));
  const sizes = meanSizes(one);
  expect(sizes.noise).toBeLessThan(0.1 * sizes.age);
  const tops = ({ values }) => values.map((own) => own.map(Math.abs).indexOf(Math.max(...own.map(Math.abs))));
  const otherTops = tops(other);
  expect(tops(one).filter((top, row) => top === otherTops[row]).length).toBeGreaterThan(0.8 * held.length);
});

test("a pair of columns that decide together share the credit", () => {
  const { X, y } = pairedCategories(1, 4000);
  const model = new HyperboxClassifier().fit(X, y);
  const found = model.contributions(X.slice(0, 200));
  expect(totalsOf(found)).toEqual(closeTo(scoresOf(model, X.slice(0, 200), found.label), 4));
  const { first, second } = meanSizes(found);
  expect(first / second).toBeCloseTo(1, 0.5);
});

test("a blend adds up with a nearest part, class weights and later layers", () => {
  const { X, y } = table(1, 4000, (random) => {
    const row = [random.next(), random.next(), random.next()];
    return [row, row.reduce((total, value) => total + Math.floor(5 * value), 0) % 2];
  });
  const model = new HyperboxClassifier({ classWeight: { 1: 3 } }).fit(X.slice(0, 3000), y.slice(0, 3000));
  expect(model.parts.map(({ name }) => name)).toContain("nearest");
  const rows = X.slice(3000, 3050);
  expect(totalsOf(model.contributions(rows))).toEqual(closeTo(scoresOf(model, rows, 1), 4));
  model.partialFit(
    X.slice(3000),
    X.slice(3000).map(([first], row) => (first > 0.8 ? 2 : y[3000 + row])),
  );
  expect(totalsOf(model.contributions(rows, { label: 2 }))).toEqual(closeTo(scoresOf(model, rows, 2), 4));
});

test("a single learner's values add up for intervals", () => {
  const model = new IolGfmm().fit(
    [
      [0, 0],
      [1, 0.2],
      [0.1, 1],
    ],
    ["a", "b", "a"],
  );
  const X = { lower: [[0.5, 0.1]], upper: [[0.9, 0.3]] };
  expect(totalsOf(model.contributions(X))).toEqual(closeTo(scoresOf(model, X, "b"), 6));
});

test("FhDes asks an outside pool about rows in the form that they were given in", () => {
  const { X, y } = birds(1, 150);
  const pool = [3, 6].map((edge) => ({
    predict: (rows) =>
      rows.map(({ length }) => (length > edge ? "long" : y.find((label) => label !== "long"))),
  }));
  const model = new FhDes({ pool }).fit(X, y);
  const found = model.contributions(X.slice(0, 20), { label: "long" });
  expect(totalsOf(found)).toEqual(closeTo(scoresOf(model, X.slice(0, 20), "long"), 6));
  expect(meanSizes(found).length).toBeGreaterThan(0.2);
});

test("the class must be named above two, and be one of the model's", () => {
  const { X, y } = birds(1, 150);
  const model = new HyperboxClassifier().fit(X, y);
  expect(() => model.contributions(X)).toThrow(/has 3 classes, so it needs option label/);
  expect(() => model.contributions(X, { label: "owl" })).toThrow(
    /label is "owl"; expected one of the classes/,
  );
  expect(() => model.contributions([X[0], { ...X[0], length: "nine" }], { label: "long" })).toThrow(
    /row 1, column "length"/,
  );
  expect(() => new HyperboxClassifier().contributions(X)).toThrow(/not fitted/);
  expect(new HyperboxClassifier().fit([[1], [2]], ["a", "a"]).contributions([[1]]).values).toEqual([[0]]);
});
