import { readTable } from "../data/table";
import type { Task } from "../workers/steps";
import { openFile, type ScorerReader } from "./model-file";
import { answersFor, PREDICTION_TASK, type PredictionJob } from "./prediction";
import { type Scorer, wholeSource } from "./scorer";

/** The worker's side of prediction. It opens each file that it is sent once. */
export function predictionTask(read: ScorerReader<Scorer>): Task<{ file: Uint8Array }, PredictionJob> {
  const scorers = new WeakMap<object, Scorer>();
  // A scorer that needs the rows as they were given leaves no work to workers.
  const source = wholeSource(readTable([], 0, null), {});
  return {
    name: PREDICTION_TASK,
    run(kernel, context, { samples, wantsLabels }) {
      const scorer = scorers.get(context) ?? read(openFile(context.file));
      scorers.set(context, scorer);
      return answersFor(scorer, kernel, scorer.prepare(samples, kernel, source), wantsLabels);
    },
  };
}
