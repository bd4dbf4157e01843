// A file's rows, batch by batch, in the form that a trained model takes.

import { type BatchOptions, type ModelInput, openForModel } from "../../csv/batches";
import type { Model } from "../../index";
import { openSource } from "./source";

export type { BatchOptions as ModelInputOptions, ModelInput };

export function openModelInput(path: string, model: Model, given: BatchOptions): Promise<ModelInput> {
  const { bytes, options } = openSource(path, given);
  return openForModel(bytes, model, options);
}
