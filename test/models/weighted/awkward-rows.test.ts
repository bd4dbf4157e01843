import { describe, expect, test } from "vitest";
import { sum } from "../../../src/core/arrays";
import { Random } from "../../../src/core/random";
import { IolGfmm, load, RandomHyperboxes } from "../../../src/index";
import { randomTable } from "../../support/tables";

const mean = (values) => sum(values) / values.length;
const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());

test.each([
  ["as it is", (value) => value],
  ["mirrored", (value) => -value],
  ["shifted", (value) => value + 1000],
])("a mostly-zero column is seen, %s", (_, shape) => {
  const random = new Random(1);
  const rare = () => Math.exp(2 * normal(random));
  const values = Array.from({ length: 5000 }, () => (random.next() < 0.02 ? rare() : 0));
  const rowOf = (value) => [shape(value), random.next(), random.next()];
  const model = new RandomHyperboxes().fit(
    values.map(rowOf),
    values.map((value) => value > 0),
  );
  expect(mean(model.predict(Array.from({ length: 500 }, () => rowOf(rare()))))).toBeGreaterThan(0.95);
  expect(model.predict(Array.from({ length: 500 }, () => rowOf(0)))).not.toContain(true);
});

describe("with random labels", () => {
  const random = new Random(2);
  const X = Array.from({ length: 4000 }, () => Array.from({ length: 6 }, () => random.next()));
  const y = X.map(() => random.below(2));
  const thrice = (list) => [...list, ...list, ...list];

  test("tripled rows do not flatter the estimates, also after load", () => {
    const [rows, labels] = [thrice(X.slice(0, 600)), thrice(y.slice(0, 600))];
    const model = new RandomHyperboxes({ estimators: 4, maxFeatures: 1, sampleRate: 0.5 }).fit(rows, labels);
    expect(load(model.save()).margins(rows, labels)).toEqual(model.margins(rows, labels));
    const usual = new RandomHyperboxes().fit(rows, labels);
    expect(usual.outOfBag.accuracy).toBeLessThan(0.56);
    expect(Math.abs(load(usual.save()).margins(rows, labels).strength)).toBeLessThan(0.08);
    expect(usual.members.every((member) => Math.max(...member.rows) < 600)).toBe(true);
  });

  test.each(["fit", "partialFit"])("a batch given again after %s does not flatter them", (method) => {
    let model = new RandomHyperboxes()[method](X, y);
    for (const start of [0, 0, 1500, 3000]) {
      model = load(model.save()).partialFit(X.slice(start, start + 2000), y.slice(start, start + 2000));
      expect(model.outOfBag.accuracy).toBeLessThan(0.55);
    }
  });
});

test.each([0, 0.25])(
  "on a few long rows with centres of σ %d, confidence is not far above accuracy",
  (sigma) => {
    const excesses = [1, 2, 3].map((seed) => {
      const random = new Random(seed);
      const centres = Array.from({ length: 5 }, () =>
        Array.from({ length: 384 }, () => sigma * normal(random)),
      );
      const [train, fresh] = [25, 300].map((rows) => {
        const y = Array.from({ length: rows }, (_, row) => row % 5);
        return { y, X: y.map((label) => centres[label].map((centre) => centre + normal(random))) };
      });
      const model = new RandomHyperboxes().fit(train.X, train.y);
      return (
        mean(model.predictProba(fresh.X).map((shares) => Math.max(...shares))) - model.score(fresh.X, fresh.y)
      );
    });
    expect(mean(excesses)).toBeLessThan(0.1);
  },
);

describe("sampleWeight", () => {
  const { X, y } = randomTable(1, { rows: 1500, columns: 4, classes: 2 });
  const fresh = randomTable(2, { rows: 1500, columns: 4, classes: 2 });
  const weighted = (sampleWeight, labels = y) => new RandomHyperboxes().fit(X, labels, { sampleWeight });

  test("changes nothing when all weights are equal", () => {
    expect(Buffer.compare(weighted(y.map(() => 7)).save(), weighted(undefined).save())).toBe(0);
  });

  test.each([0, 0.001])("of %d keeps wrong labels from being learnt", (light) => {
    const isWrong = (row) => row % 3 > 0;
    const model = weighted(
      y.map((_, row) => (isWrong(row) ? light : 1)),
      y.map((label, row) => (isWrong(row) ? 1 - label : label)),
    );
    const clean = new RandomHyperboxes().fit(...[X, y].map((list) => list.filter((_, row) => !isWrong(row))));
    expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(clean.score(fresh.X, fresh.y) - 0.025);
    expect(Math.abs(model.outOfBag.accuracy - model.score(fresh.X, fresh.y))).toBeLessThan(0.05);
  });

  test("shifts the probabilities towards heavy rows, down to leaving a class out", () => {
    const shareOf = (weight) => mean(weighted(y.map((label) => (label === 1 ? weight : 1))).predict(fresh.X));
    expect(shareOf(10)).toBeGreaterThan(shareOf(1) + 0.08);
    expect(shareOf(0)).toBe(0);
  });

  test("gives the same bytes on workers", async () => {
    const sampleWeight = Float32Array.from(y, (_, row) => row % 4);
    const model = await new RandomHyperboxes().fitAsync(X, y, { sampleWeight, workers: 2 });
    expect(Buffer.compare(model.save(), weighted(sampleWeight).save())).toBe(0);
  });

  test.each([
    [() => weighted([1, 2]), "X has 1500 rows but sampleWeight has 2 weights"],
    [() => weighted(y.with(3, -1)), "sampleWeight row 3 is -1; expected a finite number, 0 or more"],
    [() => weighted(y.map(() => 0)), "sampleWeight is 0 for every row"],
    [() => new IolGfmm().fit(X, y, { sampleWeight: y }), 'unknown option "sampleWeight"'],
    [
      () => new RandomHyperboxes({ preset: "paper" }).fit(X, y, { sampleWeight: y }),
      'unknown option "sampleWeight"',
    ],
    [
      () => new RandomHyperboxes({ preset: "paper" }).partialFit(X, y, { sampleWeight: y }),
      'unknown option "sampleWeight"',
    ],
  ])("error %#", (action, message) => {
    expect(action).toThrow(message);
  });
});
