// From the command line's options and a table to a model.

import type { Model } from "../../index";
import { ESTIMATORS } from "../estimators";
import type { TrainingData } from "../input/training-data";
import { withProgress } from "../progress";
import type { TrainingOptions } from "./options";

export function createModel({ keepColumns }: TrainingData, { model, seed }: TrainingOptions): Model {
  return ESTIMATORS[model]({ seed, keepColumns });
}

export async function trainModel(data: TrainingData, options: TrainingOptions): Promise<Model> {
  const model = createModel(data, options);
  await withProgress<unknown>("Training", options, (run) =>
    model.fitAsync(data.X, data.y, { ...data.fitOptions, ...run }),
  );
  return model;
}
