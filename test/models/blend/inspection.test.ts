import { describe, expect, test } from "vitest";
import { BoostedHyperboxes, HyperboxClassifier, load } from "../../../src/index";
import { customers, normal, pairedCategories, table } from "./support";

/** Reads a rule's text as a person would. */
function meets(rule, row) {
  const passes = (condition) => {
    const orMissing = condition.match(/^\((.*?(age|spend|noise).*) or missing\)$/);
    if (orMissing) return row[orMissing[2]] === null || passes(orMissing[1]);
    const set = condition.match(/^(\w+) (?:is )?(not )?(?:in \{(.*)\}|(\w+))$/);
    if (set) return (set[3] ?? set[4]).split(", ").includes(row[set[1]] ?? "missing") !== Boolean(set[2]);
    const [, low = -Infinity, name, sign, bound] = condition.match(/^(?:(\S+) < )?(\w+) ([≤>]) (\S+)$/);
    return row[name] !== null && row[name] > Number(low) && row[name] <= Number(bound) === (sign === "≤");
  };
  return rule === "any row" || (!rule.includes("no row") && rule.split(" and ").every(passes));
}

test("a row meets the rule of one box in each round, and their values add up to its score", () => {
  const { X, y } = customers(1, 1500, 3);
  const rows = X.map(({ zip, ...row }) => row);
  const model = new BoostedHyperboxes().fit(rows, y);
  const rounds = Array.from({ length: model.roundCount }, (_, round) => model.roundBoxes(round));
  expect(rounds.flat()).toHaveLength(model.boxCount);
  for (const boxes of rounds)
    expect(boxes.reduce((total, { share }) => total + share, 0)).toBeCloseTo(1, 0.8);
  const gaps = rows.slice(0, 20).map((row) => {
    const met = rounds.map((boxes) => boxes.filter(({ rule }) => meets(rule, row)));
    expect(met.every(({ length }) => length === 1)).toBe(true);
    const total = met.reduce((all, [{ values }]) => all + values[1], 0);
    return Math.abs(total - model.explain(row).parts[0].shares[1]);
  });
  // A bound is rounded for reading, which now and then moves a row across it.
  expect(gaps.filter((gap) => gap < 1e-9).length).toBeGreaterThanOrEqual(16);
  expect(() => model.roundBoxes(model.roundCount)).toThrow(`below roundCount, which is ${model.roundCount}`);
});

test("rules on whole numbers have whole bounds, which put every row on its true side", () => {
  const { X, y } = table(1, 1500, (random) => {
    const row = { months: random.below(60), calls: random.below(9) };
    return [row, row.months / 10 - row.calls + normal(random) > 0];
  });
  const model = new BoostedHyperboxes().fit(X, y);
  const rounds = Array.from({ length: model.roundCount }, (_, round) => model.roundBoxes(round));
  for (const { rule } of rounds.flat()) expect(rule).not.toContain(".");
  for (const row of X.slice(0, 100)) {
    const met = rounds.flat().filter(({ rule }) => meets(rule, row));
    const { parts, text } = model.explain(row, { label: true });
    expect(met.reduce((all, { values }) => all + values[1], 0)).toBeCloseTo(parts[0].shares[1], 9);
    expect(text).not.toMatch(/\+0\.00 .* of rows/);
  }
});

test("a box on a pair of columns names both", () => {
  const { X, y } = pairedCategories(1, 4000);
  const model = new BoostedHyperboxes().fit(X, y);
  expect(model.roundBoxes(0)[0].rule).toMatch(/\(second, first\) (not )?in \{\(b\d+, a\d+\)/);
  expect(model.explain(X[0]).boxes[0].rule).toContain(
    `(second, first) is like (${X[0].second}, ${X[0].first})`,
  );
});

describe.each([
  ["HyperboxClassifier", 2, HyperboxClassifier],
  ["HyperboxClassifier", 3, HyperboxClassifier],
  ["BoostedHyperboxes", 2, BoostedHyperboxes],
])("%s with %i classes", (_, classes, Estimator) => {
  const { X, y } = customers(1, 1200, classes);
  const held = customers(2, 1000, classes);
  const model = load(new Estimator().fit(X, y).save());

  test("an explanation's scores give the probabilities, and it names the deciding column", () => {
    const row = { age: 70, spend: 0.5, plan: "basic", zip: "z1", noise: 0.5 };
    const { label, classes: evidence, features, boxes, text } = model.explain(row);
    const odds = evidence.map(({ score }) => Math.exp(score));
    for (const [at, share] of model.predictProba([row])[0].entries())
      expect(odds[at] / odds.reduce((a, b) => a + b)).toBeCloseTo(share, 9);
    expect(label).toBe(1);
    expect(features[0]).toMatchObject({ name: "age", value: 70 });
    expect(boxes[0].rule).toContain("age");
    expect(text).toContain("age = 70");
  });

  test.each([
    ["training", { X, y }],
    ["held-out", held],
  ])("importances on %s rows leave the noise near 0", (_, rows) => {
    const ranked = model.featureImportances(rows.X, rows.y);
    expect(
      ranked
        .slice(0, 3)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["age", "plan", "spend"]);
    expect(ranked[3].importance).toBeLessThan(0.01);
    expect(model.wasTrainedOn(rows.X, rows.y)).toBe(rows.X === X);
  });

  test("a rule list imitates it, with and without rows", () => {
    for (const options of [{}, { X }]) {
      const answers = model.rules(options).predict(held.X);
      expect(model.score(held.X, answers)).toBeGreaterThan(0.93);
    }
  });
});

test("an explanation's rules hold for numbers that 32 bits cannot tell apart", () => {
  const { X, y } = table(3, 300, (random, row) => [
    { time: 1.7e12 + Math.round(1e5 * (normal(random) + (row % 2))) },
    row % 2,
  ]);
  const model = new BoostedHyperboxes({ scale: false }).fit(X, y);
  const checks = X.flatMap((row) => model.explain(row).boxes.map(({ rule }) => meets(rule, row)));
  expect(checks.length).toBeGreaterThan(200);
  expect(checks).not.toContain(false);
});

test("an explanation names the column in which a row is unlike the training rows", () => {
  const { X, y } = customers(1, 600);
  const model = new HyperboxClassifier().fit(X, y);
  expect(model.explain({ ...X[0], age: 400 }).novelty.place.name).toBe("age");
  expect(model.explain({ ...X[0], age: 40, spend: 1, noise: 0.5 }).novelty.distance).toBe(0);
});

test("a blend that kept its nearest part explains by that part's boxes too", () => {
  const { X, y } = table(1, 3000, (random) => {
    const row = [random.next(), random.next(), random.next()];
    return [row, row.reduce((total, value) => total + Math.floor(5 * value), 0) % 2];
  });
  const model = new HyperboxClassifier().fit(X, y);
  expect(model.parts.map(({ name }) => name)).toContain("nearest");
  const { label, rival, nearestBoxes, rivalBox, text } = model.explain(X[0], { maxBoxes: 2 });
  expect(nearestBoxes.map((box) => box.label)).toEqual([label, label]);
  expect(rivalBox.label).toBe(rival);
  expect(text).toContain("Nearest boxes:");
});
