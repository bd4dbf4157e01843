// Times the backend that it is sent. The calls are synchronous, so they run here and not on the page.

import { type Backend, RandomHyperboxes } from "hyperboxes";
import { waveform } from "../../../bench/support/generated";
import { medianMs } from "../../../bench/support/stopwatch";
import { answerCalls } from "../remote";

const TRAINING_ROWS = 1000;
const PREDICTED_ROWS = 400;
const BUDGET_MS = 500;

export interface Lap {
  readonly backend: Backend;
  readonly fitMs: number;
  readonly rowMs: number;
  readonly labels: string;
}

async function lapOf(backend: Backend): Promise<Lap> {
  const [{ X, y }, unseen] = [waveform(TRAINING_ROWS), waveform(PREDICTED_ROWS, 2).X];
  const model = new RandomHyperboxes({ preset: "paper", backend });
  const fitMs = await medianMs(() => model.fit(X, y), BUDGET_MS);
  const rowMs = (await medianMs(() => model.predict(unseen), BUDGET_MS)) / PREDICTED_ROWS;
  return { backend, fitMs, rowMs, labels: model.predict(unseen).join() };
}

const functions = { lapOf };
export type RaceFunctions = typeof functions;
answerCalls(functions);
