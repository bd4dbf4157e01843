// META-DES: a multinomial naive Bayes model predicts whether a member is right, from how it does nearby.

import { sum } from "../../../core/arrays";
import { exp, log } from "../../../core/math";
import type { Query } from "./dsel";

/** How many of 0.1, 0.2, …, 1 a share reaches. The margin forgives float32 rounding. */
function tenths(share: number): number {
  return Math.floor(10 * share + 1e-6);
}

export function descriptionLength(k: number, profileK: number): number {
  return 2 * k + profileK + 2;
}

function describe(query: Query, member: number, description: Int32Array): void {
  const { region, alike, dsel, size, classCount } = query;
  let at = 0;
  for (const row of region) description[at++] = 10 * query.hit(row, member);
  for (const row of region)
    description[at++] = tenths(dsel.profiles[(row * size + member) * classCount + dsel.labels[row]]);
  description[at++] = tenths(query.hitsIn(region, member) / Math.max(1, region.length));
  for (const row of alike) description[at++] = 10 * query.hit(row, member);
  description[at] = tenths(query.confidence(member));
}

/** For misses and for hits: the number of examples, then the sum of each number of their descriptions. */
export type MetaTotals = readonly [number[], number[]];

/** Adds one example for each member. The query is DSEL row `row`, left out of its own neighbours. */
export function addExamples(totals: MetaTotals, query: Query, row: number): void {
  const description = new Int32Array(totals[0].length - 1);
  for (let member = 0; member < query.size; member++) {
    describe(query, member, description);
    const sums = totals[query.hit(row, member)];
    sums[0]++;
    for (let at = 0; at < description.length; at++) sums[1 + at] += description[at];
  }
}

/** Returns the probability that a member is right. It is ½, which selects none, if training saw one outcome. */
export function metaCompetence(totals: MetaTotals): (query: Query, member: number) => number {
  if (totals.some(([examples]) => examples === 0)) return () => 0.5;
  const [miss, hit] = totals.map(([examples, ...sums]) => [
    log(examples),
    ...sums.map((total) => log((total + 1) / (sum(sums) + sums.length))),
  ]);
  const logOdds = Float64Array.from(miss, (value, at) => value - hit[at]);
  const description = new Int32Array(logOdds.length - 1);
  return (query, member) => {
    describe(query, member, description);
    let against = logOdds[0];
    for (let at = 0; at < description.length; at++) against += description[at] * logOdds[1 + at];
    return 1 / (1 + exp(Math.min(700, against)));
  };
}
