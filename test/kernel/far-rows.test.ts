import { describe, expect, test } from "vitest";
import * as exported from "../../src/index";
import { BACKENDS } from "../support/backends";

const library = { ...exported };
const SINGLE = [
  "IolGfmm",
  "OnlineGfmm",
  "Agglo2",
  "AggloSm",
  "OnlineAgglo2",
  "Fmnn",
  "Efmnn",
  "Knefmnn",
  "Rfmnn",
];
const MODELS = [
  ...SINGLE.flatMap((kind) => [
    [kind, {}],
    [kind, { gamma: 8 }],
    [kind, { scale: false }],
  ]),
  ["RandomHyperboxes", { preset: "paper", estimators: 9 }],
  ["RandomHyperboxes", { preset: "paper", estimators: 9, gamma: 8 }],
  ["RandomHyperboxes", { estimators: 9 }],
  ["HyperboxBagging", { estimators: 9 }],
  ["HyperboxBagging", { level: "model" }],
  ["FhDes", { estimators: 9 }],
];

// Neither end belongs to the largest class, nor to the first.
const X = Array.from({ length: 201 }, (_, row) => [row / 20]);
const y = X.map(([value]) => (value < 3 ? "low" : value > 7 ? "top" : "inner"));
const DISTANCES = [3, 10, 15, 1e3, 1e6, 1e9, 1e18, 1e30, 1e300];

describe.each(BACKENDS)("far from all boxes on %s", (backend) => {
  test.each(MODELS)("%s %j answers with the nearer class", (kind, options) => {
    const model = new library[kind]({ ...options, backend }).fit(X, y);
    const rows = DISTANCES.flatMap((distance) => [[-distance], [10 + distance]]);
    // The first rows are scanned; later ones go through the indexes.
    for (let pass = 0; pass < 25; pass++)
      expect(model.predict(rows)).toEqual(DISTANCES.flatMap(() => ["low", "top"]));
    for (const [row, shares] of model.predictProba(rows).entries())
      expect(shares[model.classes.indexOf(row % 2 ? "top" : "low")]).toBe(Math.max(...shares));
  });

  test("the memberships stay 0", () => {
    expect(new library.IolGfmm({ backend }).fit(X, y).memberships([[-15]])).toEqual([[0, 0, 0]]);
  });

  test("among boxes that reach equally far towards a row, the other columns decide", () => {
    const flagged = [0, 1].flatMap((flag) => X.map(([value]) => [flag, value]));
    const model = new library.IolGfmm({ backend }).fit(flagged, [...y, ...y]);
    expect(
      model.predict([
        [-5, 1],
        [1e9, 5],
        [7, 9],
      ]),
    ).toEqual(["low", "inner", "top"]);
  });
});
