import type { Kernel, Samples } from "../kernel/contract/prediction";
import type { Task } from "../workers/steps";
import { readModel } from "./model-file";
import { answersFor, PREDICTION_TASK, type PredictionJob } from "./prediction";
import type { Scorer, Source } from "./scorer";

const scorers = new WeakMap<object, Scorer>();

/** Only scorers that never look at the rows as they were given are sent to workers. */
function prepared(scorer: Scorer, kernel: Kernel, samples: Samples): Samples {
  return scorer.prepare(samples, kernel, undefined as unknown as Source);
}

export const predictionTask: Task<{ file: Uint8Array }, PredictionJob> = {
  name: PREDICTION_TASK,
  run(kernel, context, { samples, wantsLabels }) {
    const scorer = scorers.get(context) ?? readModel(context.file).fitted.scorer;
    scorers.set(context, scorer);
    return answersFor(scorer, kernel, prepared(scorer, kernel, samples), wantsLabels);
  },
};
