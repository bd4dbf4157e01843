// Recognises a batch that was given before, whose rows would flatter the out-of-bag scores. The model keeps only
// the least hashes of the rows that it has learnt. Any row with a hash that low is therefore known to be new or not.

import { sum } from "../../core/arrays";
import { hashRows } from "../../data/duplicates";
import type { TrainingSet } from "../../data/training-set";
import { MOST_EQUAL_SHARE, REPEATED_SHARE, SEEN_HASHES } from "./settings";

export function hashesOf(
  { samples }: Pick<TrainingSet, "samples">,
  columns: ReadonlySet<number>,
): Int32Array {
  return hashRows(
    samples,
    [...columns].sort((a, b) => a - b),
  );
}

function leastOf(sorted: Int32Array): Int32Array {
  const least: number[] = [];
  for (let at = 0; at < sorted.length && least.length < SEEN_HASHES; at++)
    if (sorted[at] !== sorted[at - 1]) least.push(sorted[at]);
  return Int32Array.from(least);
}

/** `groups` hold the rows without their copies. Null if so many are equal by chance that repeats cannot be told. */
export function firstSeenRows(
  set: TrainingSet,
  groups: readonly Int32Array[],
  columns: ReadonlySet<number>,
): Int32Array | null {
  const sorted = hashesOf(set, columns).sort();
  let distinct = 0;
  for (let at = 0; at < sorted.length; at++) distinct += Number(sorted[at] !== sorted[at - 1]);
  return distinct < (1 - MOST_EQUAL_SHARE) * sum(groups.map(({ length }) => length)) ? null : leastOf(sorted);
}

export function withSeenRows(seen: Int32Array, hashes: Int32Array): Int32Array {
  return leastOf(Int32Array.from([...seen, ...leastOf(hashes.toSorted())]).sort());
}

export function isRepeatedBatch(seen: Int32Array, hashes: Int32Array): boolean {
  const known = new Set(seen);
  const sampled = hashes.filter((hash) => hash <= (seen[SEEN_HASHES - 1] ?? Infinity));
  return sampled.filter((hash) => known.has(hash)).length > REPEATED_SHARE * sampled.length;
}
