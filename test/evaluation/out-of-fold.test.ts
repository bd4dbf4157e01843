import { expect, test } from "vitest";
import {
  accuracy,
  averagePrecision,
  BoostedHyperboxes,
  crossValidate,
  crossValidateAsync,
  gridSearch,
  IolGfmm,
  logLoss,
  rocAuc,
  timeFolds,
} from "../../src/index";
import { randomTable } from "../support/tables";

const { X, y } = randomTable(1, { rows: 90, columns: 3 });
const take = (values, rows) => rows.map((row) => values[row]);
const sampleWeight = y.map((_, row) => row % 4);

test("each fold's probabilities and scores are those of a weighted fit on its rows", async () => {
  const options = { folds: 3, sampleWeight, label: y[0] };
  const result = crossValidate(new BoostedHyperboxes(), X, y, options);
  for (const { train, test, ...fold } of result.folds) {
    const model = new BoostedHyperboxes();
    model.fit(take(X, train), take(y, train), { sampleWeight: take(sampleWeight, train) });
    const given = [take(y, test), model.predictProba(take(X, test)), model.classes];
    const weighted = { sampleWeight: take(sampleWeight, test) };
    expect(take(result.probabilities, test)).toEqual(given[1]);
    expect(fold).toMatchObject({
      accuracy: accuracy(given[0], fold.predicted, weighted),
      rocAuc: rocAuc(...given, { ...weighted, label: y[0] }),
      averagePrecision: averagePrecision(...given, { ...weighted, label: y[0] }),
      logLoss: logLoss(...given, weighted),
    });
  }
  expect(result.probabilities.map((shares) => shares === null)).toEqual(
    sampleWeight.map((weight) => weight === 0),
  );
  for (const workers of [0, 1])
    expect(await crossValidateAsync(new BoostedHyperboxes(), X, y, { ...options, workers })).toEqual(result);
});

test("a whole weight counts as that many rows in a score", () => {
  const predicted = y.toReversed();
  const rows = sampleWeight.flatMap((weight, row) => Array(weight).fill(row));
  expect(accuracy(y, predicted, { sampleWeight })).toBe(accuracy(take(y, rows), take(predicted, rows)));
});

test("repeats are averaged, untested rows are null, and a class that a fold lacks has probability 0", () => {
  const repeated = crossValidate(new IolGfmm(), X, y, { repeats: 2 });
  const [first, second] = [0, 5].map((start) => {
    const folds = repeated.folds.slice(start, start + 5).map(({ train, test }) => ({ train, test }));
    return crossValidate(new IolGfmm(), X, y, { folds }).probabilities;
  });
  expect(repeated.probabilities).toEqual(
    first.map((shares, row) => shares.map((p, at) => (p + second[row][at]) / 2)),
  );
  const late = crossValidate(new IolGfmm(), X, y.with(89, -1), { folds: timeFolds(90) });
  expect(late.probabilities.lastIndexOf(null)).toBe(14);
  expect([late.classes[0], late.probabilities[89][0]]).toEqual([-1, 0]);
});

test("folds of one class have no ranking scores, and cannot be searched by them", () => {
  const result = crossValidate(new IolGfmm(), X, y, { folds: 90 });
  expect([result.rocAuc, result.averagePrecision, result.folds[0].rocAuc]).toEqual([null, null, null]);
  const search = () => gridSearch(new IolGfmm(), X, y, { theta: [0.1] }, { folds: 90, metric: "rocAuc" });
  expect(search).toThrow("no fold tests two classes");
});

test.each([
  ["rocAuc", Math.max],
  ["averagePrecision", Math.max],
  ["logLoss", Math.min],
])("gridSearch chooses by %s", (metric, bestOf) => {
  const { trials, best } = gridSearch(new IolGfmm(), X, y, { theta: [1, 0.1], gamma: [1, 4] }, { metric });
  const means = trials.map((trial) => trial[metric].mean);
  expect(new Set(means).size).toBeGreaterThan(1);
  expect(best[metric].mean).toBe(bestOf(...means));
});

test("gridSearch trains the winner with the weights", () => {
  const { model } = gridSearch(new BoostedHyperboxes(), X, y, { seed: [1] }, { folds: 2, sampleWeight });
  expect(model.save()).toEqual(new BoostedHyperboxes({ seed: 1 }).fit(X, y, { sampleWeight }).save());
});
