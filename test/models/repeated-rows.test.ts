import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { BoostedHyperboxes, HyperboxClassifier, load, RandomHyperboxes } from "../../src/index";
import { normal, table } from "./blend/support";

const thrice = (list) => [...list, ...list, ...list];

test.each([
  [12, 9, 1, false],
  [200, 9, 1, false],
  [40, 60, 40, false],
  [40, 9, 1, true],
])(
  "counts for %i shops, split %i:%i, teach the usual label (with a number: %s)",
  (shops, most, fewest, hasSize) => {
    const { X, y } = table(1, shops, (random, shop) => [[`k${shop}`, hasSize ? shop : 0], random.below(2)]);
    const sampleWeight = [...y.map(() => most), ...y.map(() => fewest)];
    // A nearest box is drawn from a sample of the rows, which can turn a close split.
    for (const [model, least] of [
      [new HyperboxClassifier(), 1],
      [new RandomHyperboxes(), 0.9],
    ]) {
      model.fit([...X, ...X], [...y, ...y.map((label) => 1 - label)], { sampleWeight });
      expect(load(model.save()).score(X, y)).toBeGreaterThanOrEqual(least);
      expect(Math.abs(model.outOfBag.accuracy - most / (most + fewest))).toBeLessThan(0.06);
    }
  },
);

describe.each(Object.entries({ BoostedHyperboxes, RandomHyperboxes }))("%s", (_, Estimator) => {
  test("learns cases that recur, though one column follows from another", () => {
    const { X, y } = table(1, 3000, (random) => {
      const city = random.below(60);
      return [[`k${city}`, 1000 * city], new Random(city).below(2)];
    });
    const model = new Estimator().fit(X, y);
    expect(model.score(X, y)).toBe(1);
    expect(model.outOfBag.accuracy).toBeGreaterThan(0.99);
  });

  test("one very heavy row leaves the others to be learnt", () => {
    const rowOf = (random) => {
      const [first, second] = [normal(random), normal(random)];
      return [[first, second], first ** 2 + second ** 2 > 1.386];
    };
    const [{ X, y }, fresh] = [table(1, 600, rowOf), table(2, 1000, rowOf)];
    const model = new Estimator().fit(X, y, { sampleWeight: y.map((_, row) => (row === 0 ? 1e6 : 1)) });
    expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.93);
  });

  test.each([
    [400, (random) => random.below(4), 0.6],
    [15, (random) => random.next(), 0.85],
  ])("tripling %i rows with random labels does not flatter it", (rows, cellOf, most) => {
    const { X, y } = table(1, rows, (random) => [
      Array.from({ length: 5 }, () => cellOf(random)),
      random.below(2),
    ]);
    expect(new Estimator().fit(thrice(X), thrice(y)).outOfBag.accuracy).toBeLessThan(most);
  });
});
