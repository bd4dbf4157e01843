import { describe, expect, test } from "vitest";
import { BoostedHyperboxes, HyperboxClassifier, load } from "../../../src/index";
import { normal, table } from "./support";

const scoreOf = (model, { X, y }) => model.score(X, y);
const learn = (model, ...batches) => batches.reduce((own, { X, y }) => own.partialFit(X, y), model);

test.each([5, null])(
  "a column that was always %s comes into use beside the nearest part, and the model loads",
  (old) => {
    const centres = table(1, 30, (random) => [[0, 1, 2, 3].map(() => random.next())]).X;
    const { X, y } = table(2, 300, (random, row) => [
      [...centres[row % 30].map((value) => value + 0.03 * normal(random)), old],
      row % 3,
    ]);
    const model = new HyperboxClassifier().fit(X, y);
    expect(model.parts.map(({ name }) => name)).toContain("nearest");
    const later = [0, 1].map((at) => [...centres[at], at + 1]);
    model.partialFit(later, [0, 1]);
    expect(load(model.save()).predictProba(later)).toEqual(model.predictProba(later));
  },
);

describe.each(Object.entries({ HyperboxClassifier, BoostedHyperboxes }))("%s", (_, Estimator) => {
  const fitted = ({ X, y }) => new Estimator().fit(X, y);
  const regions = (seed, rows, names) =>
    table(seed, rows, (random, row) => {
      const [region, x] = [names[row % names.length], random.next()];
      return [{ region, x }, x > 0.5 !== (region === "E")];
    });
  const range = (seed, rows, start) =>
    table(seed, rows, (random) => {
      const x = random.next();
      return [[start + x, random.next()], x > 0.5];
    });

  test.each([
    ["one batch", [regions(2, 500, "E")]],
    ["a batch with a few rows of the others", [regions(2, 500, "E"), regions(3, 130, `${"E".repeat(60)}NS`)]],
    ["more rows than the fit had", [2, 3, 4, 5].map((seed) => regions(seed, 1500, "E"))],
  ])(
    "a category with the opposite rule is learnt from %s, and the others are not forgotten",
    (_, batches) => {
      const model = learn(fitted(regions(1, 2000, "NS")), ...batches);
      for (const names of ["NS", "E"]) expect(scoreOf(model, regions(9, 500, names))).toBeGreaterThan(0.95);
    },
  );

  test.each([2, -2])("a range from %d is learnt, and the earlier one is not forgotten", (start) => {
    const model = learn(fitted(range(1, 2000, 0)), range(2, 500, start));
    for (const own of [0, start]) expect(scoreOf(model, range(9, 500, own))).toBeGreaterThan(0.95);
  });

  test("a class that began with one row is learnt while the other rows far outnumber it", () => {
    const blobs = (seed, rows, labels) =>
      table(seed, rows, (random, row) => {
        const label = labels[row % labels.length];
        return [[normal(random) + 10 * label, normal(random)], label];
      });
    const model = learn(
      fitted(blobs(1, 1000, [0, 1])),
      blobs(2, 2000, [0, 1]),
      blobs(3, 1, [2]),
      blobs(4, 300, [2]),
    );
    for (const label of [0, 1, 2]) expect(scoreOf(model, blobs(9, 200, [label]))).toBeGreaterThan(0.95);
  });
});
