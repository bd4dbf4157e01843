import { tableFromArrays } from "apache-arrow";
import { expect, test } from "vitest";
import {
  accuracy,
  crossValidate,
  crossValidateAsync,
  dpsFolds,
  gridSearch,
  IolGfmm,
  stratifiedFolds,
  trainTestSplit,
} from "../../src/index";
import { randomTable } from "../support/tables";

const table = randomTable(3, { rows: 60, columns: 2 });
const y = table.y.map((label) => `class ${label}`);
const X = table.X.map(([u, v], row) => ({ u, v, plan: ["a", "b", "c"][row % 3] }));
const columns = {
  u: Float64Array.from(X, ({ u }) => u),
  churn: y,
  v: X.map(({ v }) => v),
  plan: X.map(({ plan }) => plan),
};
const arrow = tableFromArrays(columns);

test.each([
  ["records", X.map((record, row) => ({ churn: y[row], ...record }))],
  ["columns", columns],
  ["a dictionary", { ...columns, plan: { codes: y.map((_, row) => row % 3), values: ["a", "b", "c"] } }],
  ["an Arrow table", arrow],
  ["Arrow's rows", arrow.toArray()],
])("%s with y by name give the results of records and a list", async (_, form) => {
  const model = new IolGfmm();
  const expected = crossValidate(model, X, y);
  expect(crossValidate(model, form, "churn")).toEqual(expected);
  expect(await crossValidateAsync(model, form, "churn", { workers: 1 })).toEqual(expected);
  expect(dpsFolds(form, "churn")).toEqual(dpsFolds(X, y));
  const search = gridSearch(model, form, "churn", { theta: [0.1] });
  expect([search.best.logLoss, search.model.targetName]).toEqual([expected.logLoss, "churn"]);
  const { train, test } = trainTestSplit(form, "churn");
  const { X: _rows, ...labelled } = trainTestSplit(X, y).test;
  expect(test).toMatchObject(labelled);
  expect(model.fit(train.X, train.y).columns.map(({ name }) => name)).toEqual(["u", "v", "plan"]);
});

test("a target among lists is no feature", () => {
  const lists = X.map(({ u, v, plan }, row) => [u, v, plan, y[row]]);
  const result = crossValidate(new IolGfmm(), lists, "churn", { featureNames: ["u", "v", "plan", "churn"] });
  expect(result).toEqual(crossValidate(new IolGfmm(), X, y));
});

test("the papers' scaling finds the numbers that follow a column of dates", () => {
  const seen = [];
  class Spy extends IolGfmm {
    fit(rows, ...rest) {
      seen.push(...rows.map(([, count]) => count));
      return super.fit(rows, ...rest);
    }
  }
  const rows = y.map((_, row) => [new Date(1e8 * row), BigInt(10 + 5 * (row % 3))]);
  crossValidate(new Spy(), rows, y, { scaling: "paper" });
  expect(new Set(seen)).toEqual(new Set([0, 0.5, 1]));
});

test("labels may be an Arrow vector", () => {
  expect(stratifiedFolds(arrow.getChild("churn"))).toEqual(stratifiedFolds(y));
  expect(accuracy(arrow.getChild("churn"), y)).toBe(1);
});
