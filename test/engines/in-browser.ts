import { watch } from "../browser/app/watch";
import { compute, run as onBothBackends } from "./compute";

async function fitOnWorkers(model, X, y) {
  const { workers } = await watch(() => model.fitAsync(X, y, { workers: 2 }));
  return { workers };
}

export async function run(tables) {
  return { ...(await onBothBackends(tables)), workers: await compute(tables, "auto", fitOnWorkers) };
}
