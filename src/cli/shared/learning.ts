// From the command line's options and a table to a model.

import type { ReadOptions } from "../../csv/options";
import { HyperboxesError, type Model } from "../../index";
import { ESTIMATORS, TUNABLE_ESTIMATORS } from "../estimators";
import { readTrainingData, type TrainingData } from "../input/training-data";
import { withProgress } from "../progress";
import { findClass } from "./classes";
import type { TrainingOptions } from "./options";
import { settingAside, weightingOf } from "./row-facts";

/** Each worker holds copies of the rows, which past this would take more memory than the table itself. */
const MOST_CELLS_FOR_WORKERS = 40e6;

/** Checks the options against the kind of model first, since reading may take long. */
export function readDataToLearn(path: string, options: TrainingOptions & ReadOptions): Promise<TrainingData> {
  const { model, weight, classWeight, maxBoxes } = options;
  const flags = Object.entries({
    "--weight": weight,
    "--class-weight": classWeight,
    "--max-boxes": maxBoxes,
  });
  const [given] = flags.find(([, value]) => value !== undefined) ?? [];
  if (!given || TUNABLE_ESTIMATORS.includes(model)) return readTrainingData(path, settingAside(options));
  throw new HyperboxesError(
    `--model ${model} takes no ${given}; those that do are ${TUNABLE_ESTIMATORS.join(", ")}`,
  );
}

function classWeightOf({ y }: TrainingData, { classWeight }: TrainingOptions) {
  if (typeof classWeight !== "object") return classWeight;
  const classes = [...new Set(y)];
  return Object.fromEntries(
    classWeight.map(([name, weight]) => [findClass("--class-weight", name, classes), weight]),
  );
}

export function createModel(data: TrainingData, options: TrainingOptions): Model {
  const { model, seed, maxBoxes } = options;
  const { keepColumns, categorical } = data;
  const tuning = TUNABLE_ESTIMATORS.includes(model) && {
    classWeight: classWeightOf(data, options),
    maxBoxes,
  };
  return ESTIMATORS[model]({ seed, keepColumns, categorical, ...tuning });
}

export async function trainModel(data: TrainingData, options: TrainingOptions): Promise<Model> {
  const model = createModel(data, options);
  const { workers = data.rowCount * data.columns.length > MOST_CELLS_FOR_WORKERS ? 0 : undefined } = options;
  await withProgress<unknown>("Training", { workers }, (run) =>
    model.fitAsync(data.X, data.y, { ...data.fitOptions, ...weightingOf(data), ...run }),
  );
  return model;
}
