import { load, RandomHyperboxes } from "hyperboxes";
import { digest, MODELS, manyRows } from "./models.js";
import { fetchBytes, fetchData, watch } from "./watch.js";

/** Trains RandomHyperboxes, and predicts with the one that Node trained. */
export async function trainAndPredict(options = {}) {
  const data = await fetchData();
  const model = new RandomHyperboxes(MODELS.default[1]);
  const fit = await watch(() => model.fitAsync(data.X, data.y, { workers: 2, ...options }));
  const fromNode = load(await fetchBytes("/default.hbx"));
  const predict = await watch(() => fromNode.predictAsync(manyRows(data), { workers: 2, ...options }));
  return {
    backend: model.backend,
    workers: [fit.workers, predict.workers],
    hasYielded: fit.hasYielded && predict.hasYielded,
    file: await digest(model.save()),
    labels: await digest(predict.result),
  };
}
