// Collects META-DES's training examples from DSEL.

import { sequence } from "../../core/arrays";
import { Random } from "../../core/random";
import type { Kernel } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import type { Steps } from "../../workers/steps";
import { type Dsel, Neighbourhoods, Query } from "./fitted/dsel";
import { addExamples, descriptionLength, type MetaTotals } from "./fitted/meta-des";
import type { Setting, VotedBlock } from "./fitted/selector";

/**
 * A search by profile reads most of DSEL, so one for every row would be quadratic.
 * The model has a few dozen parameters, which this many rows settle.
 */
const MOST_EXAMPLE_ROWS = 5000;
const EXAMPLE_STREAM = -2;

function drawExamples(rowCount: number, seed: number): Set<number> {
  const count = Math.min(rowCount, MOST_EXAMPLE_ROWS);
  return new Set(new Random(seed, EXAMPLE_STREAM).shuffle(sequence(rowCount), count).subarray(0, count));
}

/** `blocks` hold the rows of `dsel`, in order. */
export function* trainMeta(
  kernel: Kernel,
  { pool, classes }: Setting,
  dsel: Dsel,
  blocks: readonly VotedBlock[],
  { k, profileK, seed }: { k: number; profileK: number; seed: number },
): Steps<MetaTotals> {
  const zeros = () => new Array<number>(1 + descriptionLength(k, profileK)).fill(0);
  const totals: MetaTotals = [zeros(), zeros()];
  const neighbourhoods = new Neighbourhoods(dsel);
  const examples = drawExamples(dsel.labels.length, seed);
  let end = 0;
  for (const block of blocks) {
    const start = end;
    end += block.rows;
    const rows = sequence(block.rows).filter((row) => examples.has(start + row));
    if (rows.length === 0) continue;
    const queries = {
      ...pickSamples(block, rows),
      profiles: block.profiles && pickSamples(block.profiles, rows),
    };
    const neighboursOf = neighbourhoods.find(kernel, queries, k + 1, profileK + 1);
    for (const [place, row] of rows.entries()) {
      const own = start + row;
      const [region, alike] = neighboursOf(place).map((found) =>
        found.filter((other) => other !== own).subarray(0, found.length - 1),
      );
      addExamples(totals, new Query(dsel, pool.size, classes.length, block, row, region, alike), own);
    }
    yield;
  }
  return totals;
}
