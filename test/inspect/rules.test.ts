import { describe, expect, test } from "vitest";
import { sum } from "../../src/core/arrays";
import {
  accuracy,
  HyperboxBagging,
  HyperboxClassifier,
  IolGfmm,
  load,
  RandomHyperboxes,
  Rfmnn,
} from "../../src/index";
import { table } from "../models/blend/support";
import { birds } from "./support";

const { X, y } = birds(1, 400);
const fresh = birds(2, 300);
const model = new RandomHyperboxes().fit(X, y);

test.each([
  ["default", model],
  ["paper", new RandomHyperboxes({ preset: "paper", estimators: 25 }).fit(X, y)],
  ["bagging", new HyperboxBagging({ estimators: 5 }).fit(X, y)],
  ["IolGfmm", new IolGfmm().fit(X, y)],
  ["Rfmnn", new Rfmnn().fit(X, y)],
])("%s: the boxes alone give a list that agrees on new rows", (_, fitted) => {
  const list = load(fitted.save()).rules();
  const measured = list.measure(fresh.X, fresh.y);
  expect(list.measuredOn.source).toBe("stand-in rows");
  expect(list.rules.length).toBeLessThanOrEqual(20);
  expect(measured.agreement).toBeGreaterThan(0.85);
  expect(measured.agreement).toBe(accuracy(fitted.predict(fresh.X), list.predict(fresh.X)));
  expect(measured.accuracy).toBe(accuracy(fresh.y, list.predict(fresh.X)));
  expect(sum(measured.rules.map(({ coverage }) => coverage))).toBeCloseTo(1);
});

describe("the default model's list", () => {
  test("finds the plain rules behind the data", () => {
    const { text } = model.rules({ X, maxRules: 3 });
    expect(text.split("\n")).toHaveLength(4);
    expect(text).toMatch(/length [>≤] (6|5\.9\d?|6\.\d)\b/);
    expect(text).toMatch(/island is (not )?north/);
    expect(text).not.toContain("noise");
  });

  test("is the same after load and on the other backend", () => {
    expect(load(model.save(), { backend: "js" }).rules().text).toBe(model.rules().text);
  });

  test("is measured on a part of the given rows only", () => {
    const list = model.rules({ X: fresh.X, y: fresh.y });
    expect(list.measuredOn).toEqual({ source: "held-out rows", rows: 100 });
    expect(list.accuracy).toBeGreaterThan(0.9);
  });

  test("answers rows with missing cells and unseen categories", () => {
    const list = model.rules();
    const rows = [
      { length: null, island: null, noise: null },
      { length: 9, island: "west", noise: 1 },
    ];
    expect(list.predict(rows)).toEqual([expect.any(String), "long"]);
  });

  test("refuses bad input", () => {
    expect(() => model.rules({ y })).toThrow(/y has no effect without X/);
    expect(() => model.rules({ maxRules: 0 })).toThrow(/maxRules is 0/);
    expect(() => model.rules({ X: [X[0]] })).toThrow(/X has 1 row/);
    expect(() => model.rules({ X, y: [] })).toThrow(/400 rows but y has 0/);
    expect(() => model.rules({ X: [X[0], { ...X[0], length: "x" }] })).toThrow(/row 1, column "length"/);
  });
});

test("a rule can ask whether a number is missing", () => {
  const gappy = X.map(({ noise }, at) => ({ noise: y[at] === "long" ? null : noise }));
  const labels = y.map((label) => label === "long");
  const list = new RandomHyperboxes().fit(gappy, labels).rules();
  expect(list.rules[0].text).toMatch(/^noise is (not )?missing$/);
  expect(list.predict(gappy)).toEqual(labels);
});

test("a model of one class has one rule", () => {
  expect(new IolGfmm().fit([[1]], ["a"]).rules().rules).toMatchObject([{ label: "a", text: "any row" }]);
});

describe.each([HyperboxClassifier, RandomHyperboxes])("%o beside a zip code", (Estimator) => {
  const customers = (seed, rows, zips, riskyZips = 0) =>
    table(seed, rows, (random) => {
      const [months, spend, zip] = [random.next(), random.next(), random.below(1500) % zips];
      return [
        { months, spend, zip: `z${zip}` },
        zip < riskyZips || spend - months + 0.6 * random.next() > 0.55,
      ];
    });
  const listsOf = (zips, riskyZips) => {
    const { X, y } = customers(1, 5000, zips, riskyZips);
    const model = new Estimator().fit(X, y);
    return [model.rules(), model.rules({ X })].map((list) =>
      list.measure(customers(2, 2000, zips, riskyZips).X),
    );
  };

  test("no rule tests one of pure noise", () => {
    for (const { text, agreement } of listsOf(1500)) {
      expect(text).not.toContain("zip");
      expect(agreement).toBeGreaterThan(0.92);
    }
  });

  test("a rule tests one that matters", () => {
    const [, { text, agreement }] = listsOf(100, 20);
    expect(text).toContain("zip");
    expect(agreement).toBeGreaterThan(0.9);
  });
});

test("the printed precision is against the labels if they are given", () => {
  const list = model.rules({ maxRules: 3 });
  const wrong = list.measure(
    fresh.X,
    fresh.y.map(() => "none of them"),
  );
  expect(wrong.text.split("\n")[0]).toMatch(/precision 0\.0%, agreement (9\d|100)\.\d%/);
  expect(wrong.text).toContain("against the labels, of which it gets 0.0% right");
  expect(list.measure(fresh.X).text.split("\n")[0]).toMatch(/precision (9\d|100)\.\d%\)/);
});
