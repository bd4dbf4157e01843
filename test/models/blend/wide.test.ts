import { describe, expect, test } from "vitest";
import { BoostedHyperboxes, HyperboxClassifier, load } from "../../../src/index";
import { normal, table } from "./support";

const wide = (seed, rows, columns) =>
  table(seed, rows, (random, row) => [
    Array.from({ length: columns }, (_, column) => random.next() + (column % 50 === 0 ? row % 2 : 0)),
    row % 2,
  ]);

describe.each([HyperboxClassifier, BoostedHyperboxes])("$name on a wide table", (Model) => {
  const { X, y } = wide(1, 40, 4200);
  const model = new Model().fit(X, y);
  const file = model.save();

  test("saves only the columns that it reads, and opens whole", () => {
    const opened = load(file);
    expect(file.length).toBeLessThan(400_000);
    expect(opened.predictProba(X)).toEqual(model.predictProba(X));
    expect(opened.wasTrainedOn(X, y)).toBe(true);
    expect(opened.explain(X[0])).toEqual(model.explain(X[0]));
  });

  test("goes on learning after it is opened, and alike from a checkpoint", () => {
    const more = wide(2, 20, 4200);
    const continued = load(file).partialFit(more.X, more.y);
    const [copy, own] = [load(model.save({ keptRows: true })), new Model().fit(X, y)].map((each) =>
      each.partialFit(more.X, more.y).save(),
    );
    expect(Buffer.compare(copy, own)).toBe(0);
    expect(load(continued.save()).score(X, y)).toBeGreaterThan(0.9);
  });
});

test("a class added to an opened model of a few long embeddings leaves the others their rows", () => {
  const centres = table(1, 5, (random) => [Array.from({ length: 1100 }, () => 0.3 * normal(random))]).X;
  const around = (seed, rows, labels) =>
    table(seed, rows, (random, row) => {
      const label = labels[row % labels.length];
      return [centres[label].map((centre) => centre + normal(random)), label];
    });
  const [old, late, held] = [around(2, 32, [0, 1, 2, 3]), around(3, 8, [4]), around(4, 100, [0, 1, 2, 3, 4])];
  const model = load(new HyperboxClassifier().fit(old.X, old.y).save()).partialFit(late.X, late.y);
  expect(model.score(held.X, held.y)).toBeGreaterThan(0.9);
});
