import { expect, test } from "vitest";
import { stratifiedFolds, trainTestSplit } from "../../src/evaluation/index";
import { flatMatrix, records } from "../support/tables";

const y = [...Array(23).fill("a"), ...Array(12).fill("b"), "c", "c", "d", null, null];
const X = y.map((_, row) => [row, -row]);
const rows = [...y.keys()];
const ascending = (values) => values.toSorted((a, b) => a - b);
const range = (values) => Math.max(...values) - Math.min(...values);

test("each repeat tests every labelled row once, evenly by fold and by class", () => {
  const all = stratifiedFolds(y, { folds: 4, repeats: 2 });
  expect(all).toHaveLength(8);
  expect(all.slice(0, 4)).not.toEqual(all.slice(4));
  for (const folds of [all.slice(0, 4), all.slice(4)]) {
    expect(ascending(folds.flatMap((fold) => fold.test))).toEqual(rows.slice(0, -2));
    expect(range(folds.map((fold) => fold.test.length))).toBeLessThan(2);
    for (const label of "abcd") {
      expect(range(folds.map((fold) => fold.test.filter((row) => y[row] === label).length))).toBeLessThan(2);
    }
    for (const fold of folds) expect(ascending([...fold.train, ...fold.test])).toEqual(rows);
  }
});

test("the seed decides folds and splits", () => {
  for (const draw of [(seed) => stratifiedFolds(y, { seed }), (seed) => trainTestSplit(X, y, { seed })]) {
    expect(draw(undefined)).toEqual(draw(0));
    expect(draw(1)).not.toEqual(draw(0));
  }
});

test("a split is stratified, and trains on every class and every unlabelled row", () => {
  const { train, test: held } = trainTestSplit(X, y);
  expect(held.y).toEqual([..."aaaaaabbbc"]);
  expect(ascending([...train.rows, ...held.rows])).toEqual(rows);
  expect(train.X).toEqual(train.rows.map((row) => X[row]));
  expect(trainTestSplit(X, y, { testShare: 0.99 }).train.y).toEqual([..."abcd", null, null]);
  expect(trainTestSplit(X, y, { testShare: 0.001 }).test.y).toEqual(["a"]);
});

test("a split keeps the form of X", () => {
  const lists = trainTestSplit(X, y).test.X;
  expect(trainTestSplit(flatMatrix(X, Float32Array), y).test.X).toEqual(flatMatrix(lists, Float32Array));
  expect(trainTestSplit(records(X, ["u", "v"]), y).test.X).toEqual(records(lists, ["u", "v"]));
});

test.each([
  [() => stratifiedFolds([1, 2, null], { folds: 3 }), "folds is 3, with 2 rows to test"],
  [() => stratifiedFolds(y, { k: 3 }), 'unknown option "k"'],
  [() => trainTestSplit(X, y, { testShare: 1 }), "testShare is 1; expected a number above 0 and below 1"],
  [() => trainTestSplit(X, [1]), "X has 40 rows but y has 1 label"],
  [() => trainTestSplit([[1], [2]], [1, 2]), "y has one row of each class"],
])("refuses bad input %#", (call, message) => {
  expect(call).toThrow(message);
});
