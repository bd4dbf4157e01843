import { expect, test } from "vitest";
import { unscaled } from "../../src/data/scaling";
import { readTrainingTable } from "../../src/data/table";
import { closestPairs } from "../../src/evaluation/closest-pairs";
import { dpsFolds } from "../../src/evaluation/index";
import { Points } from "../../src/evaluation/points";
import { goldenCases } from "../support/golden";
import { randomTable } from "../support/tables";

test.each(goldenCases("dps"))("$name", ({ train: { X, y }, params, expected }) => {
  const folds = dpsFolds(X, params.useLabels ? y : null, { folds: 2 ** params.levels, scale: false });
  expect(X.map((_, row) => folds.findIndex((fold) => fold.test.includes(row)))).toEqual(expected.fold);
});

test("pairs rows as a sort of all pairs does, among many ties", () => {
  const { X } = randomTable(1, { rows: 81, columns: 3, shape: (value) => Math.round(3 * value) });
  const points = new Points(readTrainingTable(X, null), unscaled);
  const rows = [...X.keys()].reverse();
  const free = new Set(rows);
  const pairs = rows
    .flatMap((a, at) => rows.slice(at + 1).map((b) => [a, b]))
    .sort((p, q) => points.distance(...p) - points.distance(...q))
    .filter(([a, b]) => free.has(a) && free.has(b) && free.delete(a) && free.delete(b));
  expect(closestPairs(points, rows)).toEqual({ pairs, leftover: [...free][0] });
});

test("does not depend on the units of a column", () => {
  const { X, y } = randomTable(2, { rows: 60, columns: 2 });
  const stretched = X.map(([a, b]) => [a, 1024 * b]);
  expect(dpsFolds(stretched, y)).toEqual(dpsFolds(X, y));
  expect(dpsFolds(stretched, y, { scale: false })).not.toEqual(dpsFolds(X, y));
});

test("takes categories, missing cells and unlabelled rows", () => {
  const X = [{ c: "p", n: 1 }, { c: "q" }, { c: "p", n: 2 }, { c: "q", n: 1.5 }, { c: "r", n: 1.5 }];
  expect(dpsFolds(X, [0, 0, 0, 0, null], { folds: 2 })).toEqual([
    { train: [2, 3, 4], test: [0, 1] },
    { train: [0, 1, 4], test: [2, 3] },
  ]);
});

test("refuses fold counts that halving cannot give", () => {
  expect(() => dpsFolds([[1], [2]], null, { folds: 3 })).toThrow("folds is 3; expected a power of two");
  expect(() => dpsFolds([[1], [2]], null)).toThrow("folds is 4, with 2 rows to test");
});
