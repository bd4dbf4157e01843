import {
  type AsyncOptions,
  accuracy,
  classScores,
  HyperboxClassifier,
  RandomHyperboxes,
  trainTestSplit,
  weightedF1,
} from "hyperboxes";
import { timed } from "../../../bench/support/stopwatch";
import { labelledRows, type Sheet } from "./csv";

const MODELS = {
  "hyperbox-classifier": () => new HyperboxClassifier(),
  "random-hyperboxes": () => new RandomHyperboxes(),
  paper: () => new RandomHyperboxes({ preset: "paper" }),
};

export type ModelName = keyof typeof MODELS;
export type Trained = Awaited<ReturnType<typeof trainAndScore>>;

export async function trainAndScore(sheet: Sheet, target: number, name: ModelName, options: AsyncOptions) {
  const { X, y, naming } = labelledRows(sheet, target);
  const { train, test } = trainTestSplit(X, y);
  const model = MODELS[name]();
  const { ms } = await timed<unknown>(() => model.fitAsync(train.X, train.y, { ...naming, ...options }));
  const predicted = await model.predictAsync(test.X, { signal: options.signal });
  return {
    model,
    file: model.save({ keptRows: false }),
    fitMs: ms,
    trainRows: train.y.length,
    testRows: test.y.length,
    accuracy: accuracy(test.y, predicted),
    weightedF1: weightedF1(test.y, predicted),
    classScores: classScores(test.y, predicted),
  };
}
