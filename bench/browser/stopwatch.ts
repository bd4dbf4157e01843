const LEAST_RUNS = 3;

export async function timed<Result>(call: () => Result): Promise<{ result: Awaited<Result>; ms: number }> {
  const start = performance.now();
  const result = await call();
  return { result, ms: performance.now() - start };
}

/** The median time of a call, synchronous or not, after one run to warm it up. */
export async function medianMs(call: () => unknown, budgetMs = 1000): Promise<number> {
  await call();
  const times: number[] = [];
  const end = performance.now() + budgetMs;
  while (times.length < LEAST_RUNS || performance.now() < end) times.push((await timed(call)).ms);
  return times.sort((a, b) => a - b)[times.length >> 1];
}
