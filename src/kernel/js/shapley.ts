import type { StepRows } from "../contract/boosting";
import type { ShapleyRounds } from "../contract/shapley";

/** A cut has a table for each of three states: its player has failed already, or the row goes below it, or above. */
const STATES = 3;
/** For each point: the two branches' ratios of the new factor to the old one, and then what each gains its player. */
const ENTRY = 4;

/** One round, ready for rows. */
class Round {
  private readonly first: number;
  readonly cuts: number;
  private readonly count: number;
  private readonly tables: Float64Array;
  /** For each branch and point: the product of the factors above it, and the sum over the boxes below it. */
  private readonly above: Float64Array;
  private readonly below: Float64Array;
  private readonly chosen: Int32Array;
  private readonly passes: Uint8Array;

  constructor(
    private readonly rounds: ShapleyRounds,
    index: number,
  ) {
    this.first = rounds.starts[index];
    this.cuts = rounds.starts[index + 1] - this.first;
    this.count = rounds.pointCounts[index];
    this.tables = new Float64Array(STATES * this.cuts * this.count * ENTRY);
    this.above = new Float64Array(2 * this.cuts * this.count).fill(1);
    this.below = this.above.map((_, at) => rounds.values[2 * this.first + Math.floor(at / this.count)]);
    this.chosen = new Int32Array(this.cuts);
    this.passes = new Uint8Array(2 * this.cuts).fill(1);
    for (let branch = 2; branch < 2 * this.cuts; branch++) this.fillBranch(branch, rounds.pointStarts[index]);
  }

  /** What each cut gives its player, for a row that lies above the cuts that have 1 in `sides`. */
  gainsOf(sides: Uint8Array): Float64Array {
    const { first, cuts, count, tables, above, below, chosen, passes } = this;
    const { earlier, sources } = this.rounds;
    for (let cut = 1; cut < cuts; cut++) {
      const hasPassed = passes[earlier[first + cut]];
      const isAbove = sides[cut] & hasPassed;
      passes[2 * cut] = hasPassed ^ isAbove;
      passes[2 * cut + 1] = isAbove;
      chosen[cut] = (STATES * cut + hasPassed + isAbove) * count * ENTRY;
      for (let at = 0, entry = chosen[cut]; at < count; at++, entry += ENTRY) {
        const product = above[sources[first + cut] * count + at];
        above[2 * cut * count + at] = product * tables[entry];
        above[(2 * cut + 1) * count + at] = product * tables[entry + 1];
      }
    }
    const gains = new Float64Array(cuts);
    for (let cut = cuts - 1; cut > 0; cut--) {
      // The even and the odd points are summed apart, as the lanes of a vector are.
      let [total, other] = [0, 0];
      for (let at = 0, entry = chosen[cut]; at < count; at++, entry += ENTRY) {
        const source = sources[first + cut] * count + at;
        const low = below[2 * cut * count + at];
        const high = below[(2 * cut + 1) * count + at];
        below[source] = low * tables[entry] + high * tables[entry + 1];
        const next = total + above[source] * (low * tables[entry + 2] + high * tables[entry + 3]);
        total = other;
        other = next;
      }
      gains[cut] = total + other;
    }
    return gains;
  }

  private fillBranch(branch: number, pointStart: number): void {
    const { first, count, tables } = this;
    const { shares, earlier, points, weights } = this.rounds;
    const [cut, side] = [branch >> 1, branch & 1];
    const [before, share] = [shares[2 * first + earlier[first + cut]], shares[2 * first + branch]];
    for (let at = 0; at < count; at++) {
      const t = points[pointStart + at];
      const entry = (STATES * cut * count + at) * ENTRY + side;
      const old = before * (1 - t) + t;
      tables[entry] = share / before;
      for (let passed = 0; passed < 2; passed++) {
        const factor = share * (1 - t) + passed * t;
        const own = entry + (passed ? 1 + side : 2 - side) * count * ENTRY;
        tables[own] = factor / old;
        tables[own + 2] =
          tables[own] * ((passed - share) / factor - (1 - before) / old) * weights[pointStart + at];
      }
    }
  }
}

export function jsShapleyValues(rounds: ShapleyRounds, { rows, stride, steps }: StepRows): Float64Array {
  const { starts, axes, edges, players, playerCount } = rounds;
  const sums = new Float64Array(rows * playerCount);
  for (let index = 0; index + 1 < starts.length; index++) {
    const [round, first] = [new Round(rounds, index), starts[index]];
    const sides = new Uint8Array(round.cuts);
    // Rows that lie on the same side of every cut get the same gains.
    const known = new Map<number, Float64Array>();
    for (let row = 0; row < rows; row++) {
      let pattern = 0;
      for (let cut = 1; cut < round.cuts; cut++) {
        sides[cut] = Number(steps[axes[first + cut] * stride + row] > edges[first + cut]);
        pattern = 2 * pattern + sides[cut];
      }
      const gains = known.get(pattern) ?? round.gainsOf(sides);
      if (pattern <= Number.MAX_SAFE_INTEGER) known.set(pattern, gains);
      for (let cut = 1; cut < round.cuts; cut++) sums[row * playerCount + players[first + cut]] += gains[cut];
    }
  }
  return sums;
}
