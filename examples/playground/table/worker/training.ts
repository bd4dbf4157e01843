// Scores a model on held-out rows, and then trains the one to keep.

import {
  accuracy,
  classScores,
  type HyperboxClassifier,
  namedModels,
  type RandomHyperboxes,
  rocAuc,
  trainTestSplit,
  weightedF1,
} from "hyperboxes";
import type { CsvTable } from "hyperboxes/csv";
import { timed } from "../../../../bench/support/stopwatch";
import type { Report } from "../../remote";
import type { ModelName } from "../settings";

/** Where each stage ends on the progress bar. */
const TRIAL_END = 0.4;
const SCORING_END = 0.5;

export type TableModel = HyperboxClassifier | RandomHyperboxes;
export type Scores = Awaited<ReturnType<typeof scoreOnHeldOutRows>>;

function createModel(name: ModelName, { keepColumns, categorical }: CsvTable): TableModel {
  return namedModels()[name]({ keepColumns, categorical }) as TableModel;
}

export async function scoreOnHeldOutRows(table: CsvTable, name: ModelName, report: Report) {
  report(0, "Holding out a quarter of the rows…");
  const { train, test } = trainTestSplit(table.X, table.y);
  const trial = createModel(name, table);
  const onProgress = (share: number) => report(share * TRIAL_END, "Training a trial model…");
  await trial.fitAsync(train.X, train.y, { ...table.fitOptions, onProgress });
  report(TRIAL_END, "Scoring it on the held-out rows…");
  const predicted = await trial.predictAsync(test.X);
  const canRank = new Set(test.y).size > 1;
  return {
    testRows: test.y.length,
    accuracy: accuracy(test.y, predicted),
    weightedF1: weightedF1(test.y, predicted),
    rocAuc: canRank ? rocAuc(test.y, await trial.predictProbaAsync(test.X), trial.classes) : null,
    classScores: classScores(test.y, predicted),
    importances: trial.featureImportances(test.X, test.y),
  };
}

/** The same model as the command line trains. */
export async function trainOnAllRows(table: CsvTable, name: ModelName, report: Report) {
  const model = createModel(name, table);
  const onProgress = (share: number) =>
    report(SCORING_END + share * (1 - SCORING_END), "Training on all rows…");
  const { ms } = await timed<unknown>(() =>
    model.fitAsync(table.X, table.y, { ...table.fitOptions, onProgress }),
  );
  return { model, fitMs: ms };
}
