import { readFile } from "node:fs/promises";
import type { Category } from "../data/columns";
import { type ColumnSummary, HyperboxesError, load, type Model } from "../index";
import { fileError } from "./errors";
import { checkOutput } from "./output/file";
import { STANDARD_OUTPUT } from "./output/terminal";

export interface ModelColumn extends ColumnSummary {
  /** Empty unless the column holds categories. */
  readonly categories: readonly Category[];
}

export interface OpenedModel {
  readonly model: Model;
  readonly columns: readonly ModelColumn[];
}

export function checkModelOutput(out: string, dataPath: string): void {
  if (out === STANDARD_OUTPUT)
    throw new HyperboxesError("A model cannot go to standard output; give --out a file");
  checkOutput(out, [dataPath]);
}

export async function openModel(path: string): Promise<OpenedModel> {
  try {
    const model = load(await readFile(path));
    return { model, columns: model.columns.map((summary) => ({ categories: [], ...summary })) };
  } catch (error) {
    if (error instanceof HyperboxesError) throw new HyperboxesError(`${path}: ${error.message}`);
    throw fileError("read", path, error);
  }
}
