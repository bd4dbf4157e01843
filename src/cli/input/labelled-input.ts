// A whole labelled file, in the form that a trained model takes.

import type { ColumnOptions, ReadOptions } from "../../csv/options";
import type { WholeTable } from "../../csv/table";
import type { OpenedModel } from "./model-file";
import { readWholeTable } from "./whole-table";

export type LabelledOptions = ReadOptions & Pick<ColumnOptions, "target" | "ignore" | "setAside">;
export type LabelledData = WholeTable;

export function readLabelledData(
  path: string,
  { model }: OpenedModel,
  options: LabelledOptions,
  willLearn = false,
): Promise<LabelledData> {
  return readWholeTable(path, { ...options, model, labelled: true, willLearn });
}
