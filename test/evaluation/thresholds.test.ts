import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { averagePrecision, chooseThreshold, classScores, rocAuc, thresholdCurve } from "../../src/index";

const classes = ["bad", "good"];

/** Probabilities of "bad" with many ties, and whole weights. */
function sample(seed) {
  const random = new Random(seed);
  const shares = Array.from({ length: 150 }, () => random.below(31) / 30);
  const y = shares.map((share) => (random.next() < share ** 2 ? "bad" : "good"));
  const options = { label: "bad", sampleWeight: shares.map(() => random.below(4)) };
  const scoreAt = (threshold) => {
    const predicted = shares.map((share) => (share >= threshold ? "bad" : "good"));
    return classScores(y, predicted, { sampleWeight: options.sampleWeight })[0];
  };
  return { y, shares, options, scoreAt, probabilities: shares.map((share) => [share, 1 - share]) };
}

test.each([1, 2, 3, 4])("each goal gets the threshold that a search of all finds %#", (seed) => {
  const { y, shares, probabilities, options, scoreAt } = sample(seed);
  const all = shares.map(scoreAt);
  const choose = (goal) => {
    const chosen = chooseThreshold(y, probabilities, classes, { ...options, ...goal });
    const { support, ...scores } = scoreAt(chosen.threshold);
    expect(chosen).toMatchObject(scores);
    return { ...scores, support };
  };
  expect(choose({}).f1).toBe(Math.max(...all.map(({ f1 }) => f1)));
  const recallsWhere = (holds) => all.filter(holds).map(({ recall }) => recall);
  expect(choose({ minRecall: 0.7 }).recall).toBe(Math.min(...recallsWhere(({ recall }) => recall >= 0.7)));
  expect(choose({ minPrecision: 0.6 }).recall).toBe(
    Math.max(...recallsWhere(({ precision }) => precision >= 0.6)),
  );
  const costOf = ({ precision, recall, support }) =>
    support * (5 * (1 - recall) + recall / precision - recall);
  expect(costOf(choose({ costs: { falsePositive: 1, falseNegative: 5 } }))).toBeCloseTo(
    Math.min(...all.filter(({ precision }) => precision > 0).map(costOf)),
  );
});

test("the areas under the curve are ROC AUC and average precision", () => {
  const { y, probabilities, options } = sample(5);
  let [last, rocArea, precisionArea] = [{ recall: 0, falsePositiveRate: 0 }, 0, 0];
  for (const point of thresholdCurve(y, probabilities, classes, options)) {
    rocArea += ((point.falsePositiveRate - last.falsePositiveRate) * (point.recall + last.recall)) / 2;
    precisionArea += (point.recall - last.recall) * point.precision;
    last = point;
  }
  expect(rocArea).toBeCloseTo(rocAuc(y, probabilities, classes, options), 12);
  expect(precisionArea).toBeCloseTo(averagePrecision(y, probabilities, classes, options), 12);
});

const y = ["good", "bad", "good", "bad"];
const probabilities = [[0.6123, 0.3877], [0.1, 0.9], [0.3456, 0.6544], null];

test("seeks the second class, passes over untested rows, and gives a short number", () => {
  const chosen = chooseThreshold(y, probabilities, classes, { minRecall: 0.5 });
  expect(chosen).toMatchObject({ label: "good", threshold: 0.5, recall: 0.5, flagged: 2 / 3 });
});

test("flags nothing if that is cheapest", () => {
  const chosen = chooseThreshold(y, probabilities, classes, {
    costs: { falsePositive: 9, falseNegative: 1 },
  });
  expect(chosen.flagged).toBe(0);
  expect(chosen.threshold).toBeGreaterThan(0.9);
});

test.each([
  [{ minPrecision: 0.9 }, "the highest is 0.667"],
  [{ minRecall: 70 }, "above 0 and at most 1"],
  [{ minRecall: 0.5, minPrecision: 0.5 }, "give only one"],
  [{ costs: { falsePositive: 1 } }, "falseNegative"],
  [{ label: "ugly" }, 'the classes are "bad", "good"'],
])("refuses %j", (options, message) => {
  expect(() => chooseThreshold(y, probabilities, classes, options)).toThrow(message);
});

test("asks for the class where there are more than two", () => {
  expect(() => chooseThreshold([0], [[1, 0, 0]], [0, 1, 2])).toThrow("option label must name the class");
});
