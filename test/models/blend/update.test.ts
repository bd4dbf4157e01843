import { describe, expect, test } from "vitest";
import { BoostedHyperboxes, HyperboxClassifier, load } from "../../../src/index";
import { customers, normal, table } from "./support";

function blobs(seed, rows, labels) {
  return table(seed, rows, (random, row) => {
    const label = labels[row % labels.length];
    return [[0, 1, 2, 3].map((column) => normal(random) + 4 * Number(column === label)), label];
  });
}

function feed(model, { X, y }, size) {
  for (let start = 0; start < X.length; start += size)
    model.partialFit(X.slice(start, start + size), y.slice(start, start + size));
  return model;
}

const fitted = (Estimator, { X, y }, options) => new Estimator(options).fit(X, y);
const scoreOf = (model, { X, y }) => model.score(X, y);

describe.each(Object.entries({ HyperboxClassifier, BoostedHyperboxes }))("%s", (_, Estimator) => {
  const held = customers(9, 2000);

  test("later batches improve a model that began on few rows", () => {
    const model = fitted(Estimator, customers(1, 30));
    const before = scoreOf(model, held);
    expect(scoreOf(feed(model, customers(2, 2000), 100), held)).toBeGreaterThan(
      Math.max(0.94, before + 0.05),
    );
  });

  test("a stream may begin with one row", () => {
    const stream = blobs(1, 150, [0, 1, 2]);
    expect(scoreOf(feed(new Estimator(), stream, 1), blobs(2, 600, [0, 1, 2]))).toBeGreaterThan(0.95);
  });

  test("a few more rows do no harm", () => {
    const model = fitted(Estimator, customers(1, 3000));
    const before = scoreOf(model, held);
    expect(scoreOf(feed(model, customers(2, 30), 1), held)).toBeGreaterThan(before - 0.005);
  });

  test.each([
    [[1], [0]],
    [[0, 2], [1]],
    [[1, 2, 3], [0]],
    [[0, 1], [1]],
  ])("after classes %j, a batch of %j alone is learnt and nothing is forgotten", (first, later) => {
    const model = feed(fitted(Estimator, blobs(1, 600, first)), blobs(2, 300, later), 100);
    for (const label of [...first, ...later])
      expect(scoreOf(model, blobs(3, 300, [label]))).toBeGreaterThan(0.9);
  });

  test("a new category is learnt", () => {
    const model = fitted(Estimator, customers(1, 1000));
    const withGold = ({ X, y }) => ({
      X: X.map((row, at) => (at % 3 ? row : { ...row, plan: "gold" })),
      y: y.map((label, at) => (at % 3 ? label : 1)),
    });
    expect(scoreOf(feed(model, withGold(customers(2, 900)), 300), withGold(held))).toBeGreaterThan(0.94);
  });

  test("a batch given again neither flatters it nor makes it surer", () => {
    const noise = (seed) =>
      table(seed, 400, (random) => [[random.next(), random.next(), random.next()], random.below(2)]);
    const model = fitted(Estimator, noise(1));
    for (let time = 0; time < 4; time++) feed(model, noise(2), 400);
    expect(model.outOfBag.accuracy).toBeLessThan(0.56);
    const sureness = model.predictProba(noise(3).X).map(([share]) => Math.abs(share - 0.5));
    expect(sureness.reduce((a, b) => a + b) / 400).toBeLessThan(0.1);
  });

  test("it goes on the same after save and load, and still learns without its kept rows", () => {
    const model = feed(fitted(Estimator, customers(1, 30)), customers(2, 230), 100);
    const [copy, bare] = [true, false].map((keptRows) => load(model.save({ keptRows })));
    for (const each of [model, copy, bare]) feed(each, customers(3, 1500), 500);
    expect(Buffer.compare(copy.save(), model.save())).toBe(0);
    expect(scoreOf(bare, held)).toBeGreaterThan(0.94);
  });

  test("it keeps to its budget, and still learns", () => {
    const model = fitted(Estimator, blobs(1, 600, [0, 1]), { maxBoxes: 200 });
    feed(model, blobs(2, 900, [0, 1, 2]), 300);
    expect(model.boxCount).toBeLessThanOrEqual(200);
    expect(scoreOf(model, blobs(3, 600, [0, 1, 2]))).toBeGreaterThan(0.95);
  });
});
