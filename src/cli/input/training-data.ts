// A whole labelled file, in the form that `fit` takes.

import type { ColumnOptions as AnyColumnOptions, ReadOptions } from "../../csv/options";
import type { WholeTable } from "../../csv/table";
import { readWholeTable } from "./whole-table";

export interface ColumnOptions extends AnyColumnOptions {
  readonly target: string;
}

export type TrainingData = WholeTable;

export function readTrainingData(path: string, options: ReadOptions & ColumnOptions): Promise<TrainingData> {
  // The command line's own option of this name is the kind of model to train.
  return readWholeTable(path, { ...options, model: undefined });
}
