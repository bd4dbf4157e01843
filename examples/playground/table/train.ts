import {
  type AsyncOptions,
  accuracy,
  classScores,
  namedModels,
  trainTestSplit,
  weightedF1,
} from "hyperboxes";
import type { CsvTable } from "hyperboxes/csv";
import { timed } from "../../../bench/support/stopwatch";

export type ModelName = "hyperbox-classifier" | "random-hyperboxes" | "paper";
export type Trained = Awaited<ReturnType<typeof trainAndScore>>;

/** The scores come from rows that were held out. The model to keep learns from all rows, as on the command line. */
export async function trainAndScore(table: CsvTable, name: ModelName, options: AsyncOptions) {
  const { X, y, fitOptions, keepColumns } = table;
  const { train, test } = trainTestSplit(X, y);
  const half = (done: number) => ({
    ...fitOptions,
    ...options,
    onProgress: (share: number) => options.onProgress?.((done + share) / 2),
  });
  const model = namedModels()[name]({ keepColumns });
  await model.fitAsync(train.X, train.y, half(0));
  const predicted = await model.predictAsync(test.X, { signal: options.signal });
  const { ms } = await timed<unknown>(() => model.fitAsync(X, y, half(1)));
  return {
    model,
    notes: table.notes,
    file: model.save({ keptRows: false }),
    fitMs: ms,
    trainRows: y.length,
    testRows: test.y.length,
    accuracy: accuracy(test.y, predicted),
    weightedF1: weightedF1(test.y, predicted),
    classScores: classScores(test.y, predicted),
  };
}
