import { sequence, sum } from "../core/arrays";
import { Random } from "../core/random";

/** How many rows to take of each class, given how many a class of each size should give. Every class gives one. */
export function quotasOf(groups: readonly Int32Array[], wantedOf: (size: number) => number): number[] {
  return groups.map(({ length }) => Math.min(length, Math.max(1, Math.round(wantedOf(length)))));
}

/** Quotas that add up to `share` of all rows, by largest remainder. Every class keeps a row back. */
export function exactQuotasOf(sizes: readonly number[], share: number): number[] {
  const counts = sizes.map((size) => Math.floor(share * size));
  const shortfall = Math.max(1, Math.round(share * sum(sizes))) - sum(counts);
  const remainder = (label: number) => share * sizes[label] - counts[label];
  const takers = [...sizes.keys()]
    .filter((label) => counts[label] < sizes[label] - 1)
    .sort((a, b) => remainder(b) - remainder(a));
  for (const label of takers.slice(0, shortfall)) counts[label]++;
  return counts;
}

/** Draws without replacement, class by class, and shuffles the whole. */
export function drawRows(
  random: Random,
  groups: readonly Int32Array[],
  quotas: readonly number[],
): Int32Array {
  const drawn = new Int32Array(quotas.reduce((a, b) => a + b));
  let filled = 0;
  for (const [label, rows] of groups.entries()) {
    drawn.set(random.shuffle(rows.slice(), quotas[label]).subarray(0, quotas[label]), filled);
    filled += quotas[label];
  }
  return random.shuffle(drawn);
}

/** From 1 to `most` distinct features, ascending. */
export function drawFeatures(random: Random, pool: Int32Array, most: number): Int32Array {
  const count = 1 + random.below(Math.min(most, pool.length));
  return random.shuffle(pool.slice(), count).slice(0, count).sort();
}

/** Member k draws its rows from stream k, and all else from this one. */
export function featureStream(member: number): number {
  return -2 - member;
}

/** `count` distinct places in `chances`, ascending, each drawn in proportion to its chance. */
export function drawWeighted(random: Random, chances: Float64Array, count: number): Int32Array {
  const left = chances.slice();
  const drawn = new Int32Array(count);
  for (let draw = 0; draw < count; draw++) {
    let target = random.next() * sum(left);
    for (let at = 0; at < left.length && target >= 0; at++) {
      if (left[at] > 0) drawn[draw] = at;
      target -= left[at];
    }
    left[drawn[draw]] = 0;
  }
  return drawn.sort();
}

/** The generator for the batch that brings the rows seen to `total`. */
export function batchRandom(seed: number | undefined, total: number): Random {
  return new Random(seed ?? 0, 2 ** 30 + total);
}

/** Takes each row with the chance of its class, and shuffles them. */
export function drawEach(
  random: Random,
  labels: Int32Array,
  chanceOf: (label: number) => number,
): Int32Array {
  return random.shuffle(sequence(labels.length).filter((row) => random.next() < chanceOf(labels[row])));
}

export function withBatchSizes(classSizes: readonly number[], labels: Int32Array): number[] {
  const sizes = [...classSizes];
  for (const label of labels) sizes[label]++;
  return sizes;
}
