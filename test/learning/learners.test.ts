import { expect, test } from "vitest";
import { Agglo2, Fmnn, HyperboxBagging, IolGfmm, load, RandomHyperboxes } from "../../src/index";
import { randomTable } from "../support/tables";

test("AGGLO-2 passes over boxes that found no partner, and loses no merge by it", () => {
  for (const seed of [1, 2, 3]) {
    const { X, y } = randomTable(seed, { rows: 600, columns: 3 });
    // No pair that fits θ is too far apart for either, but only the first is far enough from that to pass over boxes.
    const [passing, sweeping] = [0.5, 0.7999].map((minSimilarity) =>
      new Agglo2({ theta: 0.2, minSimilarity }).fit(X, y),
    );
    expect(passing.boxCount).toBeLessThan(400);
    expect(passing.fitted.scorer.members).toEqual(sweeping.fitted.scorer.members);
  }
});

test("boxes read in the units and categories of the training rows", () => {
  const X = [
    { at: 1.7e12, size: 0.31, city: "Oslo" },
    { at: 1.7e12 + 500, size: 0.33, city: "Oslo" },
    { at: 1.7e12 + 9000, size: null, city: "Rome" },
    { at: 1.7e12, size: 7, city: "Rome" },
  ];
  expect(new IolGfmm().fit(X, ["a", "a", "b", "b"]).boxes().slice(0, 2)).toEqual([
    {
      label: "a",
      count: 2,
      extents: [
        { column: 0, name: "at", lower: 1.7e12, upper: 1.7e12 + 500 },
        { column: 1, name: "size", lower: 0.31, upper: 0.33 },
        { column: 2, name: "city", categories: ["Oslo"] },
      ],
    },
    {
      label: "b",
      count: 1,
      extents: [
        { column: 0, name: "at", lower: 1.7e12 + 9000, upper: 1.7e12 + 9000 },
        { column: 2, name: "city", categories: ["Rome"] },
      ],
    },
  ]);
});

test("each training row of a default member lies in one of its boxes, as they are read", () => {
  const { X, y } = randomTable(1, { rows: 300, columns: 4, shape: (value) => Math.exp(3 * value) });
  const model = new RandomHyperboxes({ estimators: 5 }).fit(X, y);
  for (const [member, { rows }] of model.members.entries()) {
    const boxes = model.boxes(member);
    const holds = ({ extents }, row) =>
      extents.every(
        ({ column, lower, upper }) => lower <= X[row][column] + 1e-4 && X[row][column] <= upper + 1e-4,
      );
    expect(rows.filter((row) => !boxes.some((box) => box.label === y[row] && holds(box, row)))).toEqual([]);
  }
});

test("an unlabelled cluster answers null until a label reaches it", () => {
  const model = load(new IolGfmm({ scale: false }).fit([[0.1], [0.12], [0.9]], [null, null, "b"]).save());
  expect([model.classes, model.predict([[0.11], [0.8]])]).toEqual([
    [null, "b"],
    [null, "b"],
  ]);
  model.partialFit([[0.11]], ["a"]);
  expect([model.classes, model.predictOne([0.1])]).toEqual([["a", "b"], "a"]);
});

test("intervals are scaled by both bounds", () => {
  const model = new IolGfmm().fit({ lower: [[100], [180]], upper: [[105], [200]] }, ["a", "b"]);
  expect(model.memberships({ lower: [[101], [90]], upper: [[104], [115]] }).map(([first]) => first)).toEqual([
    1,
    expect.closeTo(0.9, 6),
  ]);
});

test("pruning an ensemble thins every member", () => {
  const [train, validation] = [1, 2].map((seed) => randomTable(seed, { rows: 400, columns: 3 }));
  for (const preset of ["paper", "default"]) {
    const model = new RandomHyperboxes({ preset }).fit(train.X, train.y);
    const before = model.boxCount;
    expect(load(model.prune(validation.X, validation.y).save()).boxCount).toBeLessThan(0.8 * before);
    expect(model.score(validation.X, validation.y)).toBeGreaterThan(0.7);
  }
});

test.each([
  [() => new IolGfmm().fit({ lower: [[2]], upper: [[1]] }, ["a"]), "X row 0, column 0 runs from 2 to 1"],
  [
    () => new IolGfmm().fit({ lower: [[1], [2]], upper: [[1]] }, ["a", "b"]),
    "X.lower has 2 rows and X.upper has 1",
  ],
  [
    () => new Fmnn().fit({ lower: [[1]], upper: [[2]] }, ["a"]),
    "only the single GFMM learners take; Fmnn expects points",
  ],
  [() => new Fmnn().fit([[1]], [null]), "y row 0 is null"],
  [() => new Fmnn({ tieRule: "count" }), 'Fmnn: unknown option "tieRule"'],
  [() => new RandomHyperboxes({ learner: { name: "fmnn", k: 2 } }), 'learner fmnn: unknown option "k"'],
  [() => new HyperboxBagging({ merge: {} }), 'option merge needs level "model"'],
  [() => new IolGfmm().fit([[1]], ["a"]).boxes(1), "the member is 1; expected a whole number from 0 to 0"],
])("error %#", (act, message) => {
  expect(act).toThrow(message);
});

test("pruning spares a class that the validation rows lack", () => {
  const X = Array.from({ length: 90 }, (_, row) => [row / 10 + 0.05]);
  const y = X.map(([value]) => Math.floor(value / 3));
  expect(new IolGfmm().fit(X, y).prune(X.slice(0, 60), y.slice(0, 60)).score(X, y)).toBe(1);
});
