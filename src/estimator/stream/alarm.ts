// Page's cumulative sum test for a rise in the error rate. It also tells when the rise began.

import { log } from "../../core/math";
import type { OutOfBagScore } from "../../fitted/fit-record";
import { ALARM } from "./settings";
import type { Alarm } from "./state";

export function silentAlarm(expected: OutOfBagScore | null): Alarm {
  const zeros = ALARM.oddsFactors.map(() => 0);
  const rows = Math.min(ALARM.priorRows, expected?.rows ?? 0);
  return { errorRate: 1 - (expected?.accuracy ?? 0.5), rows, sums: zeros, lengths: zeros, handledRows: 0 };
}

export function isSuddenAlarm({ sums }: Alarm): boolean {
  return sums[0] >= ALARM.thresholds[0];
}

/** The rows since the errors rose, or 0 if they have not. */
export function alarmedRows({ sums, lengths }: Alarm): number {
  return lengths[sums.findIndex((sum, test) => sum >= ALARM.thresholds[test])] ?? 0;
}

/** `errors` has 1 for each row that the model got wrong. They are held against the rate from before the batch. */
export function withErrors(alarm: Alarm, errors: Uint8Array): Alarm {
  const usual = Math.max(ALARM.errorRates[0], Math.min(ALARM.errorRates[1], alarm.errorRate));
  const [sums, lengths] = [[...alarm.sums], [...alarm.lengths]];
  for (const [test, factor] of ALARM.oddsFactors.entries()) {
    // With the odds times f, a right answer is 1 + e·(f − 1) times less likely, and an error f times more than that.
    const [ofError, ofRow] = [log(factor), log(1 + usual * (factor - 1))];
    const ceiling = ALARM.ceiling * ALARM.thresholds[test];
    for (let row = 0; row < errors.length; row++) {
      sums[test] = Math.max(0, Math.min(ceiling, sums[test] + errors[row] * ofError - ofRow));
      lengths[test] = sums[test] > 0 ? lengths[test] + 1 : 0;
    }
  }
  let { errorRate, rows } = alarm;
  for (let row = 0; row < errors.length; row++) {
    rows = Math.min(ALARM.horizon, rows + 1);
    errorRate += (errors[row] - errorRate) / rows;
  }
  const next = { errorRate, rows, sums, lengths, handledRows: alarm.handledRows };
  return alarmedRows(next) > 0 ? next : { ...next, handledRows: 0 };
}
