import { describe, expect, test } from "vitest";
import { Random } from "../../../src/core/random";
import { BoostedHyperboxes, HyperboxClassifier } from "../../../src/index";
import { customers, meanConfidence, normal, pairedCategories, table } from "./support";

const namesOf = (model) => model.parts.map(({ name }) => name);

function recallOf(model, { X, y }, label) {
  const rows = X.filter((_, row) => y[row] === label);
  return model.score(
    rows,
    rows.map(() => label),
  );
}

function embeddings(seed, rows, spread) {
  const centres = new Random(0);
  const means = Array.from({ length: 5 }, () => Array.from({ length: 384 }, () => spread * normal(centres)));
  return table(seed, rows, (random, row) => [means[row % 5].map((mean) => mean + normal(random)), row % 5]);
}

function nearestMeanAccuracy(train, held) {
  const means = [0, 1, 2, 3, 4].map((label) => {
    const rows = train.X.filter((_, row) => train.y[row] === label);
    return rows[0].map((_, column) => rows.reduce((total, row) => total + row[column], 0) / rows.length);
  });
  const isRight = (row, at) => {
    const distances = means.map((mean) =>
      mean.reduce((total, value, column) => total + (value - row[column]) ** 2, 0),
    );
    return distances.indexOf(Math.min(...distances)) === held.y[at];
  };
  return held.X.filter(isRight).length / held.X.length;
}

describe.each(Object.entries({ HyperboxClassifier, BoostedHyperboxes }))("%s", (_, Estimator) => {
  const held = customers(2, 3000);

  test("learns thresholds, categories and their interplay, and says out of bag how well", () => {
    const { X, y } = customers(1, 3000);
    const model = new Estimator().fit(X, y);
    expect(model.score(held.X, held.y)).toBeGreaterThan(0.955);
    expect(Math.abs(model.outOfBag.accuracy - model.score(held.X, held.y))).toBeLessThan(0.02);
  });

  test.each([
    ["as it is", (value) => value],
    ["mirrored", (value) => -value],
    ["shifted", (value) => 1000 + value],
  ])("finds the rare values of a mostly-zero column, %s", (_, shape) => {
    const rowOf = (random) => {
      const value = random.next() < 0.02 ? Math.exp(2 * normal(random)) : 0;
      return [[shape(value), random.next(), random.next()], value > 0];
    };
    const { X, y } = table(1, 5000, rowOf);
    expect(recallOf(new Estimator().fit(X, y), table(2, 20_000, rowOf), true)).toBeGreaterThanOrEqual(0.95);
  });

  test("learns from pairs of categories that say nothing alone", () => {
    const { X, y } = pairedCategories(1, 6000);
    const other = pairedCategories(2, 1000);
    expect(new Estimator().fit(X, y).score(other.X, other.y)).toBeGreaterThan(0.9);
  });

  test("many small categories of noise do not flatter it", () => {
    const { X, y } = table(1, 3000, (random) => [[`z${random.below(900)}`, random.next()], random.below(2)]);
    const model = new Estimator().fit(X, y);
    expect(model.outOfBag.accuracy).toBeLessThan(0.55);
    expect(meanConfidence(model, X)).toBeLessThan(0.58);
  });

  test("repeated rows do not flatter it", () => {
    const { X, y } = table(1, 1000, (random) => [
      [random.next(), random.next(), random.next()],
      random.below(2),
    ]);
    expect(new Estimator().fit([...X, ...X, ...X], [...y, ...y, ...y]).outOfBag.accuracy).toBeLessThan(0.55);
  });

  test.each([
    [25, 0.25],
    [100, 0.25],
    [25, 0],
  ])("is no surer than it is right on %i long embeddings with centres of σ %d", (rows, spread) => {
    const [train, other] = [embeddings(1, rows, spread), embeddings(2, 500, spread)];
    const model = new Estimator().fit(train.X, train.y);
    expect(meanConfidence(model, other.X) - model.score(other.X, other.y)).toBeLessThan(0.1);
  });

  test("a missing cell counts as a middling one where training had none", () => {
    const { X, y } = table(1, 600, (random, row) => [[(row % 3) + random.next() / 2], row % 3]);
    expect(new Estimator().fit(X, y).predict([[null]])).toEqual([1]);
  });

  test("sampleWeight decides between rows that disagree, and 0 leaves a row or a class out", () => {
    const { X, y } = table(1, 900, (random, row) => [[random.next(), random.next()], row % 3]);
    const sampleWeight = X.map(([first], row) => [first < 0.5 ? 9 : 1, first < 0.5 ? 1 : 9, 0][y[row]]);
    const [low, high] = new Estimator().fit(X, y, { sampleWeight }).predictProba([
      [0.2, 0.5],
      [0.8, 0.5],
    ]);
    for (const share of [low[0], high[1]]) expect(Math.abs(share - 0.9)).toBeLessThan(0.07);
    expect(low[2] + high[2]).toBeLessThan(0.01);
  });

  test("learns an interplay of two columns of few categories", () => {
    const rowOf = (random) => {
      const [first, second] = [random.below(8), random.below(10)];
      const row = [`a${first}`, `b${second}`, random.next(), random.next(), random.next()];
      return [row, normal(new Random(first, second)) + normal(random) > 0];
    };
    const { X, y } = table(1, 4000, rowOf);
    expect(new Estimator().fit(X, y).outOfBag.rocAuc).toBeGreaterThan(0.78);
  });

  test("classWeight multiplies the odds", () => {
    const { X, y } = customers(1, 500);
    const [[plain], [weighted]] = [undefined, { 1: 7 }].map((classWeight) =>
      new Estimator({ classWeight }).fit(X, y).predictProba([X[0]]),
    );
    expect(weighted[1] / weighted[0] / (plain[1] / plain[0])).toBeCloseTo(7, 6);
  });

  test.each([
    [1, 0.4],
    [40, 0.85],
    [500, 0.95],
  ])("keeps to a budget of %i boxes", (maxBoxes, accuracy) => {
    const { X, y } = customers(1, 2000);
    const model = new Estimator({ maxBoxes }).fit(X, y);
    expect(model.boxCount).toBeLessThanOrEqual(maxBoxes);
    expect(model.score(held.X, held.y)).toBeGreaterThan(accuracy);
  });

  test("answers with the largest class where no column varies", () => {
    const y = Array.from({ length: 40 }, (_, row) => row % 4 > 0);
    const model = new Estimator().fit(
      y.map(() => [7, null]),
      y,
    );
    expect(model.predictProba([[7, null]])[0][1]).toBeCloseTo(0.75, 1);
  });
});

test.each([25, 100])("the blend is near the nearest class mean on %i long embeddings", (rows) => {
  const [train, held] = [embeddings(1, rows, 0.25), embeddings(2, 1000, 0.25)];
  const model = new HyperboxClassifier().fit(train.X, train.y);
  expect(model.score(held.X, held.y)).toBeGreaterThan(nearestMeanAccuracy(train, held) - 0.05);
});

test("each part is kept where it is the one that can help", () => {
  const fitted = (rows, rowOf) => new HyperboxClassifier().fit(...Object.values(table(1, rows, rowOf)));
  const plane = fitted(2000, (random) => {
    const row = Array.from({ length: 12 }, () => normal(random));
    return [row, row.reduce((a, b) => a + b) + normal(random) > 0];
  });
  expect(namesOf(plane)).toContain("linear");
  expect(namesOf(plane)).not.toContain("nearest");
  const chequers = fitted(3000, (random) => {
    const row = [random.next(), random.next(), random.next()];
    return [row, row.reduce((total, value) => total + Math.floor(5 * value), 0) % 2];
  });
  expect(namesOf(chequers)).toContain("nearest");
  const { X, y } = customers(1, 3000);
  expect(namesOf(new HyperboxClassifier().fit(X, y))).toContain("boosted");
  expect(namesOf(new BoostedHyperboxes().fit(X, y))).toEqual(["boosted"]);
});
