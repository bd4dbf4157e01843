// Bundlers cannot trim jstat, but they can drop a whole file that nothing uses. So this module is built
// as a file of its own, and must import nothing else: shared code would join that file and keep it in use.

/// <reference path="./jstat.d.ts" />

import jStat from "jstat";

/** The degrees of freedom of an F distribution's numerator and denominator. */
type Freedoms = readonly [number, number];

/** The value that a standard normal variable exceeds with probability `tail`. */
export function normalCritical(tail: number): number {
  return -jStat.normal.inv(tail, 0, 1);
}

export function chiSquaredTail(value: number, freedom: number): number {
  return 1 - jStat.chisquare.cdf(value, freedom);
}

export function fCritical(tail: number, freedoms: Freedoms): number {
  return jStat.centralF.inv(1 - tail, ...freedoms);
}

export function fTail(value: number, freedoms: Freedoms): number {
  return value === Infinity ? 0 : 1 - jStat.centralF.cdf(value, ...freedoms);
}
