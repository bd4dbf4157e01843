// Boosted boxes in the form that the kernel finds their Shapley values from.

import { power } from "../../core/math";
import { gaussLegendre } from "../../inspect/explain/quadrature";
import { MOST_BOXES_A_ROUND } from "../../kernel/contract/boosting";
import type { ShapleyRounds } from "../../kernel/contract/shapley";
import { type BoostedPart, COVER_STEPS } from "../boosted/fitted/boxes";

/** Links each cut of a round to the branches above it. Returns the branch that each box ends, and the most players on a path. */
function linkCuts(
  { parents }: BoostedPart,
  { players, sources, earlier }: ShapleyRounds,
  first: number,
  count: number,
) {
  const ends = new Uint8Array(count);
  const depths = new Uint8Array(count);
  for (let cut = 1; cut < count; cut++) {
    const source = ends[parents[first + cut]];
    let same = source;
    while (same > 0 && players[first + (same >> 1)] !== players[first + cut])
      same = sources[first + (same >> 1)];
    sources[first + cut] = source;
    earlier[first + cut] = same;
    depths[cut] = depths[source >> 1] + Number(same === 0);
    ends[parents[first + cut]] = 2 * cut;
    ends[cut] = 2 * cut + 1;
  }
  return { ends, depth: Math.max(1, ...depths) };
}

/** `covers` holds the share of the training rows in each branch that ends in a box, and gets that of the others. */
function fillShares(
  { sources, earlier, shares }: ShapleyRounds,
  first: number,
  count: number,
  covers: Float64Array,
): void {
  for (let cut = count - 1; cut > 0; cut--)
    covers[sources[first + cut]] = covers[2 * cut] + covers[2 * cut + 1];
  shares[2 * first] = 1;
  for (let branch = 2; branch < 2 * count; branch++) {
    const cut = first + (branch >> 1);
    shares[2 * first + branch] = (shares[2 * first + earlier[cut]] * covers[branch]) / covers[sources[cut]];
  }
}

/** The rules of 2, 4, 6 … points, one after another. That of 2k points starts at k · (k − 1). */
function quadratureUpTo(mostPoints: number) {
  const rules = Array.from({ length: mostPoints / 2 }, (_, at) => gaussLegendre(2 * at + 2)).flat();
  return {
    points: Float64Array.from(rules, ({ point }) => point),
    weights: Float64Array.from(rules, ({ weight }) => weight),
  };
}

/** The score is the sum of the outputs times their `factors`. Its `baseline` is its mean over the training rows. */
export function shapleyRoundsOf(
  part: BoostedPart,
  playerOfAxis: readonly number[],
  factors: readonly number[],
): { rounds: ShapleyRounds; baseline: number } {
  const { starts, axes, edges, outputs, unit } = part;
  const [sources, earlier] = [0, 1].map(() => new Uint8Array(axes.length));
  const [shares, values] = [0, 1].map(() => new Float64Array(2 * axes.length));
  const [pointStarts, pointCounts] = [0, 1].map(() => new Int32Array(starts.length - 1));
  const players = axes.map((axis) => playerOfAxis[axis]);
  const lists = { starts, axes, edges, players, sources, earlier, shares, values, pointStarts, pointCounts };
  const rounds = {
    ...lists,
    playerCount: (playerOfAxis.at(-1) ?? 0) + 1,
    ...quadratureUpTo(MOST_BOXES_A_ROUND / 2),
  };
  const covers = new Float64Array(2 * MOST_BOXES_A_ROUND);
  let baseline = 0;
  for (let round = 0; round < pointCounts.length; round++) {
    const [first, count] = [starts[round], starts[round + 1] - starts[round]];
    const { ends, depth } = linkCuts(part, rounds, first, count);
    let total = 0;
    for (let box = 0; box < count; box++) {
      let value = 0;
      for (let output = 0; output < outputs; output++)
        value += factors[output] * part.values[(first + box) * outputs + output];
      values[2 * first + ends[box]] = unit * value;
      covers[ends[box]] = power(2, -part.covers[first + box] / COVER_STEPS);
      total += covers[ends[box]] * unit * value;
    }
    fillShares(rounds, first, count, covers);
    baseline += total / covers[0];
    const pairs = Math.ceil(depth / 4);
    [pointStarts[round], pointCounts[round]] = [pairs * (pairs - 1), 2 * pairs];
  }
  return { rounds, baseline };
}
