import { classesOf, classNumbers } from "../../src/data/labels";
import { Tally } from "../../src/evaluation/tally";
import type { Label } from "../../src/index";

export function weightedF1(actual: readonly Label[], predicted: readonly Label[]): number {
  const classes = classesOf([...actual, ...predicted]);
  const predictedNumbers = classNumbers(predicted, classes);
  const tally = new Tally(classes.length);
  for (const [row, label] of classNumbers(actual, classes).entries()) tally.add(label, predictedNumbers[row]);
  return tally.weightedF1;
}
