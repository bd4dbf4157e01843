const LEAST_RUNS = 3;

export async function timed<Result>(call: () => Result): Promise<{ result: Awaited<Result>; ms: number }> {
  const start = performance.now();
  const result = await call();
  return { result, ms: performance.now() - start };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each call's times. Taking turns spreads any drift in the machine's speed over all of them. */
export async function timesInTurns(calls: readonly (() => unknown)[], rounds: number): Promise<number[][]> {
  const times = calls.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, call] of calls.entries()) times[at].push((await timed(call)).ms);
  return times;
}

export async function mediansInTurns(calls: readonly (() => unknown)[], rounds: number): Promise<number[]> {
  return (await timesInTurns(calls, rounds)).map(median);
}

/** The median time of a call, synchronous or not, after one run to warm it up. */
export async function medianMs(call: () => unknown, budgetMs = 1000): Promise<number> {
  await call();
  const times: number[] = [];
  const end = performance.now() + budgetMs;
  while (times.length < LEAST_RUNS || performance.now() < end) times.push((await timed(call)).ms);
  return median(times);
}
