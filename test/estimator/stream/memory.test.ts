import { describe, expect, test } from "vitest";
import { sum } from "../../../src/core/arrays";
import { keyOf, rowsToKeep } from "../../../src/estimator/stream/memory";
import { BoostedHyperboxes, RandomHyperboxes } from "../../../src/index";
import { normal, table } from "../../models/blend/support";
import { concept, FOLLOWERS, feed, reopened, scoreOf } from "./support";

test("thinning keeps the newest rows and a rare class, and samples all of the past evenly", () => {
  const labels = new Int32Array(100_000).map((_, row) => Number(row % 1000 === 0));
  const kept = rowsToKeep(labels, keyOf, [99_900, 100], 4000);
  expect(Math.abs(kept.length - 4000)).toBeLessThan(150);
  expect(kept.at(-1000)).toBe(99_000);
  expect(sum(kept.map((row) => labels[row]))).toBe(100);
  expect(Math.abs(kept.filter((row) => row < 33_000).length - 1000)).toBeLessThan(50);
});

test("the memory and the file level off", () => {
  const model = feed(new RandomHyperboxes({ estimators: 4 }), concept(1, 60_000, 0), 30_000);
  const size = model.save().length;
  feed(model, concept(2, 120_000, 0), 60_000);
  expect(model.fitted.stream.memory.length).toBeLessThanOrEqual(45_000);
  expect(model.save().length).toBeLessThan(1.3 * size);
});

test("a refit that fails takes its rows back", () => {
  const model = new RandomHyperboxes({ maxBoxes: 2 }).partialFit([[0], [1]], ["a", "b"]);
  const file = model.save({ keptRows: true });
  expect(() => model.partialFit([[2]], ["c"])).toThrow("maxBoxes is 2");
  expect(model.save({ keptRows: true })).toEqual(file);
});

test("sampleWeight counts in partialFit, and a row of weight 0 is left out", () => {
  const { X, y } = concept(1, 600, 0);
  const both = {
    X: [...X, ...X.map((row) => row.map((cell) => cell + 1e-3))],
    y: [...y, ...y.map((label) => !label)],
  };
  const sampleWeight = both.y.map((_, row) => (row < 600 ? 1 : 20));
  const model = new BoostedHyperboxes({ forget: false }).fit(X.slice(0, 10), y.slice(0, 10));
  expect(model.partialFit(both.X, both.y, { sampleWeight }).score(X, y)).toBeLessThan(0.2);
  const file = model.save();
  expect(model.partialFit([X[0]], [true], { sampleWeight: [0] }).save()).toEqual(file);
});

describe.each(FOLLOWERS)("%s", (_, Estimator) => {
  const starts = [
    ["fit", ({ X, y }, options?) => new Estimator().fit(X, y, options)],
    ["load", ({ X, y }, options?) => reopened(new Estimator().fit(X, y, options))],
  ];
  const shops = (seed, rows, more = (_record, _random) => {}) =>
    table(seed, rows, (random) => {
      const record = { price: random.next(), noise: random.next() };
      return [record, more(record, random) ?? (record.price > 0.5 ? "dear" : "cheap")];
    });

  test.each(starts)("after %s, a late class that shows only in a noise column is learnt", (_, start) => {
    const late = (seed, rows) => shops(seed, rows, ({ noise }) => (noise > 0.8 ? "late" : undefined));
    const first = shops(1, 1500);
    for (const record of first.X) record.noise *= 0.8;
    expect(scoreOf(feed(start(first), late(2, 600), 300), late(3, 1000))).toBeGreaterThan(0.95);
  });

  test.each(starts)(
    "after %s, a key that comes late is learnt, unless featureNames left it out",
    (_, start) => {
      const tagged = (seed, rows) =>
        shops(seed, rows, (record, random) => {
          Object.assign(record, { tag: ["x", "y"][random.below(2)], meta: { any: "object" } });
          return record.tag === "x" ? "dear" : undefined;
        });
      const model = feed(start(shops(1, 4000)), tagged(2, 900), 300);
      for (const rows of [tagged(3, 500), shops(4, 500)]) expect(scoreOf(model, rows)).toBeGreaterThan(0.95);
      const fixed = feed(start(shops(1, 100), { featureNames: ["price"] }), tagged(2, 100), 100);
      expect(fixed.columns.map(({ name }) => name)).toEqual(["price"]);
    },
  );

  test("a few rows from a new region have their effect at once", () => {
    const { X, y } = shops(1, 2000);
    const model = new Estimator().fit(X, y);
    const far = Array.from({ length: 12 }, (_, row) => ({ price: 3 + row / 12, noise: row / 12 }));
    expect(
      model
        .partialFit(
          far,
          far.map(() => "cheap"),
        )
        .predictOne({ price: 3.5, noise: 0.4 }),
    ).toBe("cheap");
  });

  test("a class added after a fit on long rows costs the others no more than in one fit", () => {
    const centres = table(1, 3, (random) => [Array.from({ length: 48 }, () => 0.3 * normal(random))]).X;
    const around = (seed, rows, labels) =>
      table(seed, rows, (random, row) => [
        centres[labels[row % labels.length]].map((at) => at + normal(random)),
        labels[row % labels.length],
      ]);
    const [old, late, held] = [around(2, 300, [0, 1]), around(3, 150, [2]), around(4, 1000, [0, 1])];
    const atOnce = new Estimator().fit([...old.X, ...late.X], [...old.y, ...late.y]);
    const model = new Estimator().fit(old.X, old.y).partialFit(late.X, late.y);
    expect(scoreOf(model, held)).toBeGreaterThan(scoreOf(atOnce, held) - 0.03);
  });
});

test("many small updates of a saved model keep its confidence", () => {
  const { X, y } = concept(1, 16_000, 0);
  const first = reopened(new BoostedHyperboxes().fit(X, y));
  const sureness = (model) => Math.abs(Math.log(model.predictProba([[0.9, 0.9, 0.5, 0.5]])[0][0]));
  const model = feed(reopened(first), concept(2, 24_000, 0), 4000, reopened);
  expect(model.fitted.scorer.parts.layers).toHaveLength(4);
  expect(sum(model.fitted.scorer.parts.layers.map(({ share }) => share))).toBeCloseTo(1);
  expect(sureness(model)).toBeGreaterThan(0.8 * sureness(first));
});
