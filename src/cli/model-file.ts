import { readFile } from "node:fs/promises";
import type { Category } from "../data/columns";
import { readModel } from "../file/read";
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
    const bytes = await readFile(path);
    const model = load(bytes);
    const stored = readModel(bytes).fitted.encoder.columns;
    const columns = model.columns.map((summary, at) => {
      const column = stored[at];
      return { ...summary, categories: column.kind === "category" ? column.categories : [] };
    });
    return { model, columns };
  } catch (error) {
    if (error instanceof HyperboxesError) throw new HyperboxesError(`${path}: ${error.message}`);
    throw fileError("read", path, error);
  }
}
