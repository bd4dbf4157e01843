import { describe, expect, test } from "vitest";
import { rocAucOf } from "../../src/core/probability-scores";
import { averagePrecision, brierScore, logLoss, RandomHyperboxes, rocAuc } from "../../src/index";
import { readJson } from "../support/golden";
import { randomTable } from "../support/tables";

const METRICS = { rocAuc, averagePrecision, logLoss, brierScore };

// The expected values are scikit-learn's, on generated probabilities. Two of the cases have many ties and zeros.
describe.each(readJson("probability-metrics"))("case %#", ({ y, probabilities, ...expected }) => {
  const classes = [...probabilities[0].keys()];

  test.each(Object.entries(METRICS))(
    "%s agrees with scikit-learn, and passes over unlabelled rows",
    (name, metric) => {
      expect(metric(y, probabilities, classes)).toBeCloseTo(expected[name], 10);
      const named = [null, ...y.map((label) => `class ${label}`)];
      const names = classes.map((label) => `class ${label}`);
      expect(metric(named, [probabilities[0], ...probabilities], names)).toBeCloseTo(expected[name], 10);
    },
  );

  test("a weight of 2 is a row given twice", () => {
    const weights = y.map((_, row) => (row < 10 ? 2 : 1));
    const twice = rocAuc(
      [...y, ...y.slice(0, 10)],
      [...probabilities, ...probabilities.slice(0, 10)],
      classes,
    );
    expect(
      rocAucOf({ probabilities: probabilities.flat(), classCount: classes.length, labels: y, weights }),
    ).toBeCloseTo(twice, 12);
  });
});

const sure = [
  [1, 0],
  [0, 1],
];

test("a label that the model does not know has probability 0", () => {
  expect(logLoss(["a", "c"], sure, ["a", "b"])).toBeCloseTo(-Math.log(Number.EPSILON) / 2, 9);
  expect(rocAuc(["a", "c"], sure, ["a", "b"])).toBe(0.75);
});

test.each([
  [() => rocAuc(["a", "a"], sure, ["a", "b"]), "y holds one class"],
  [() => averagePrecision(["a", "a"], sure, ["a", "b"]), 'y has no row of "b"'],
  [
    () => logLoss(["a", "b"], [0.2, 0.9], ["a", "b"]),
    "probabilities row 0 is 0.2; expected 2 numbers from 0 to 1",
  ],
  [() => logLoss(["a", "b"], sure.with(1, [0, Number.NaN]), ["a", "b"]), "probabilities row 1 is [0, NaN]"],
  [() => logLoss(["a"], sure, ["a", "b"]), "expected 1 row, one for each label of y"],
  [() => brierScore([0, 1], sure, ["0", "1"]), "y row 0 is 0; expected a string, like the model's classes"],
  [() => brierScore([0, 1], sure), "classes is undefined"],
])("error %#", (action, message) => {
  expect(action).toThrow(message);
});

test("the out-of-bag ROC AUC and log loss are near those on new rows", () => {
  const [train, fresh] = [1, 2].map((seed) => randomTable(seed, { rows: 3000, columns: 4 }));
  const model = new RandomHyperboxes().fit(train.X, train.y);
  const given = [fresh.y, model.predictProba(fresh.X), model.classes];
  expect(Math.abs(model.outOfBag.rocAuc - rocAuc(...given))).toBeLessThan(0.015);
  expect(Math.abs(model.outOfBag.logLoss - logLoss(...given))).toBeLessThan(0.06);
});
