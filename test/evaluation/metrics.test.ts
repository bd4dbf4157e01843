import { expect, test } from "vitest";
import { accuracy, classScores, confusionMatrix, weightedF1 } from "../../src/evaluation/index";

const y = ["a", "a", "a", "b", "b", "c"];
const predicted = ["a", "a", "b", "b", "d", "a"];

test("scores a worked example, with one class never predicted and one never true", () => {
  expect(accuracy(y, predicted)).toBe(0.5);
  expect(weightedF1(y, predicted)).toBeCloseTo((3 * (2 / 3) + 2 * 0.5) / 6, 12);
  expect(classScores([...y, "b"], [...predicted, "a"])).toEqual([
    { label: "a", precision: 0.5, recall: 2 / 3, f1: 4 / 7, support: 3 },
    { label: "b", precision: 0.5, recall: 1 / 3, f1: 0.4, support: 3 },
    { label: "c", precision: 0, recall: 0, f1: 0, support: 1 },
    { label: "d", precision: 0, recall: 0, f1: 0, support: 0 },
  ]);
  expect(confusionMatrix(y, predicted)).toEqual({
    classes: ["a", "b", "c", "d"],
    counts: [
      [2, 1, 0, 0],
      [0, 1, 0, 1],
      [1, 0, 0, 0],
      [0, 0, 0, 0],
    ],
  });
});

test("skips unlabelled rows and takes typed arrays", () => {
  expect(confusionMatrix([null, 2, 10], Int32Array.of(7, 2, 2))).toEqual({
    classes: [2, 10],
    counts: [
      [1, 0],
      [1, 0],
    ],
  });
});

test.each([
  [[1, 2], [1], "y has 2 labels but predicted has 1"],
  [[1, 2], ["1", "2"], 'predicted row 0 is "1"; expected a number, like y'],
  [[1, 2], [1, Number.NaN], "predicted row 1 is NaN"],
  [[1, 2], [1, null], "predicted row 1 is null"],
  [[null, 1, "a"], [1, 1, 1], 'y row 2 is "a"; expected a number, like row 1'],
  [[null, Number.NaN], [1, 1], "y row 1 is NaN"],
  [[], [], "y has no labels"],
  [[1], 1, "predicted is 1; expected an array"],
])("refuses %j against %j", (truth, answers, message) => {
  expect(() => accuracy(truth, answers)).toThrow(message);
});
