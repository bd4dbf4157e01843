import Benchmark from "benchmark";
import { median } from "./stopwatch";

/** The median seconds for one call, from benchmark.js. */
export function secondsPerCall(call: () => unknown, maxSeconds = 1): number {
  const benchmark = new Benchmark(call, { maxTime: maxSeconds, minSamples: 3 }).run();
  if (benchmark.error) throw benchmark.error;
  return median(benchmark.stats.sample);
}

/** The seconds that one run takes, for work too long to repeat. */
export function secondsOnce(call: () => unknown): number {
  const start = performance.now();
  call();
  return (performance.now() - start) / 1000;
}
