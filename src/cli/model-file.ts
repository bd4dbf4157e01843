import { readFile } from "node:fs/promises";
import type { Category } from "../data/columns";
import { type ColumnSummary, HyperboxesError, load, type Model } from "../index";
import { fileError } from "./errors";

export interface ModelColumn extends ColumnSummary {
  /** Empty unless the column holds categories. */
  readonly categories: readonly Category[];
}

export interface OpenedModel {
  readonly model: Model;
  readonly columns: readonly ModelColumn[];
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
