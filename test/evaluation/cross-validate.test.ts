import { describe, expect, test } from "vitest";
import { crossValidate, dpsFolds, gridSearch, stratifiedFolds } from "../../src/evaluation/index";
import { HyperboxesError, IolGfmm, RandomHyperboxes } from "../../src/index";
import { flatMatrix, randomTable, records } from "../support/tables";

const { X, y } = randomTable(1, { rows: 60, columns: 3 });
const names = ["u", "v", "w"];
const take = (values, rows) => rows.map((row) => values[row]);

/** An estimator that notes what it is fitted on, and learns from the labelled rows. */
function spy() {
  const fits = [];
  class Spy extends IolGfmm {
    fit(X, y, options) {
      fits.push({ X, y, ...options, ...this.options });
      const labelled = [...y.keys()].filter((row) => y[row] !== null);
      return super.fit(take(X, labelled), take(y, labelled), options);
    }
  }
  return { fits, estimator: new Spy() };
}

describe("crossValidate", () => {
  test.each([
    () => new IolGfmm({ theta: 0.3 }),
    () => new RandomHyperboxes({ preset: "paper", estimators: 5, seed: 3 }),
  ])("gives what a loop over the folds gives %#", (create) => {
    const options = { folds: 3, repeats: 2, seed: 4 };
    const scores = stratifiedFolds(y, options).map((fold) =>
      create().fit(take(X, fold.train), take(y, fold.train)).score(take(X, fold.test), take(y, fold.test)),
    );
    const result = crossValidate(create(), X, y, options);
    const mean = scores.reduce((a, b) => a + b) / 6;
    expect(result.folds.map((fold) => fold.accuracy)).toEqual(scores);
    expect(result.accuracy.mean).toBeCloseTo(mean, 12);
    expect(result.accuracy.deviation).toBeCloseTo(Math.hypot(...scores.map((s) => s - mean)) / 5 ** 0.5, 12);
    expect(result.confusionMatrix.counts.flat().reduce((a, b) => a + b)).toBe(120);
  });

  test("agrees on the three forms of X, and leaves the estimator alone", () => {
    const model = new IolGfmm().fit([[0], [1]], ["a", "b"]);
    const bytes = model.save();
    const expected = crossValidate(new IolGfmm(), X, y);
    for (const form of [X, flatMatrix(X), records(X, names)])
      expect(crossValidate(model, form, y)).toEqual(expected);
    expect(model.save()).toEqual(bytes);
  });

  test("shows a fold its training rows alone, unscaled and named", () => {
    const { fits, estimator } = spy();
    const folds = dpsFolds(X, y);
    crossValidate(estimator, records(X, names), y, { folds, featureNames: ["w", "u"] });
    const chosen = X.map(([u, , w]) => [w, u]);
    expect(fits).toEqual(
      folds.map(({ train }) => ({ X: take(chosen, train), y: take(y, train), featureNames: ["w", "u"] })),
    );
  });

  test("the papers' protocol scales numbers over the whole set", () => {
    const { fits, estimator } = spy();
    const table = [
      [10, "p", 7],
      [20, "q", 7],
      [null, "p", 7],
      [50, "q", 7],
    ];
    crossValidate(estimator, table, [0, 1, 0, 1], {
      folds: [{ train: [0, 1, 2], test: [3] }],
      scaling: "paper",
    });
    expect(fits).toEqual([
      {
        X: [
          [0, "p", 0],
          [0.25, "q", 0],
          [null, "p", 0],
        ],
        y: [0, 1, 0],
        scale: false,
      },
    ]);
  });

  test("unlabelled rows always train and are never scored", () => {
    for (const folds of [3, stratifiedFolds(y, { folds: 3 })]) {
      const { fits, estimator } = spy();
      const result = crossValidate(estimator, X, y.with(0, null).with(9, null), { folds });
      expect(fits.map((fit) => fit.y.filter((label) => label === null).length)).toEqual([2, 2, 2]);
      expect(result.folds.flatMap((fold) => fold.predicted)).toHaveLength(58);
    }
  });

  test("takes a class of one row, and keys that one record has or lacks", () => {
    const table = records(X, names).with(5, { u: 1, v: 1 }).with(8, { u: 1, v: 1, w: 1, rare: 2 });
    expect(crossValidate(new IolGfmm(), table, y.with(7, 9)).classScores.at(-1)).toEqual({
      label: 9,
      precision: 0,
      recall: 0,
      f1: 0,
      support: 1,
    });
  });

  test.each([
    { folds: [{ train: [50, 51, 57], test: [1] }] },
    { folds: [{ train: [50, 51], test: [1, 57] }] },
    { scaling: "paper" },
  ])("errors name the caller's row with %j", (options) => {
    const call = () =>
      crossValidate(new IolGfmm(), X.with(57, [1, "row 1", 1]), y, { ...options, featureNames: names });
    expect(call).toThrow(HyperboxesError);
    expect(call).toThrow('X row 57, column "v" is "row 1"');
  });

  test.each([
    [{ fold: 3 }, 'crossValidate: unknown option "fold"'],
    [{ folds: [{ train: [0, 1], test: [1] }] }, "folds[0] has row 1 in both train and test"],
    [{ folds: [{ train: [0], test: [60] }] }, "a whole number from 0 to 59"],
    [{ folds: [{ train: [0] }] }, "folds[0] has no test"],
    [{ folds: [{ train: [0], test: [1] }], seed: 1 }, "seed has no effect beside a list of folds"],
  ])("refuses %j", (options, message) => {
    expect(() => crossValidate(new IolGfmm(), X, y, options)).toThrow(message);
  });

  test("refuses a class in place of an estimator", () => {
    expect(() => crossValidate(IolGfmm, X, y)).toThrow(
      "the estimator is a function; expected a constructed one",
    );
  });
});

describe("gridSearch", () => {
  test.each(["accuracy", "weightedF1"])("tries every setting and trains the best by %s", (metric) => {
    const grid = { theta: [1, 0.1], gamma: [1, 4] };
    const { trials, best, model } = gridSearch(new IolGfmm({ backend: "js" }), X, y, grid, { metric });
    expect(trials.map(({ options }) => [options.theta, options.gamma])).toEqual([
      [1, 1],
      [1, 4],
      [0.1, 1],
      [0.1, 4],
    ]);
    const means = trials.map(({ options }) => crossValidate(new IolGfmm(options), X, y)[metric].mean);
    expect(trials.map((trial) => trial[metric].mean)).toEqual(means);
    expect(best).toBe(trials[means.indexOf(Math.max(...means))]);
    expect(model.backend).toBe("js");
    expect(model.save()).toEqual(new IolGfmm(best.options).fit(X, y).save());
  });

  test.each([
    [{ theta: [0.1, -1] }, {}, "option theta is -1"],
    [{ depth: [1] }, {}, 'unknown option "depth"'],
    [{ theta: 0.1 }, {}, "grid.theta is 0.1; expected a list"],
    [{ scale: [true] }, { scaling: "paper" }, "grid.scale has no effect"],
    [null, {}, "the grid is null"],
  ])("refuses %j before it trains", (grid, options, message) => {
    const { fits, estimator } = spy();
    expect(() => gridSearch(estimator, X, y, grid, options)).toThrow(message);
    expect(fits).toEqual([]);
  });
});
