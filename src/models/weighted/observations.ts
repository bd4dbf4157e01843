// Members learn each row once, however often it was copied, so that no copy can flatter their out-of-bag scores.

import { largestInRows, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { firstCopies, originalsByClass } from "../../data/duplicates";
import { rowsByClass } from "../../data/labels";
import { weightedClassSizes } from "../../data/row-weights";
import type { TrainingSet } from "../../data/training-set";
import { LIGHT_ROW_SHARE } from "./settings";

export interface Observations {
  /** The rows of each class, without the copies. */
  readonly groups: readonly Int32Array[];
  /** How much each of those counts, its copies included. Their mean is 1. */
  readonly rowWeights: Float64Array | null;
  /** A box cannot take in part of a row, so a light row is learnt only with this chance. Null without row weights. */
  readonly chances: Float32Array | null;
}

function chancesOf(set: TrainingSet, copies: Int32Array, rowWeights: Float64Array): Float32Array {
  const sizes = rowsByClass(set.labels, set.classCount).map(({ length }) => length);
  const limits = weightedClassSizes(set).map((weight, label) => (LIGHT_ROW_SHARE * weight) / sizes[label]);
  const chances = new Float32Array(copies.length);
  for (const [row, weight] of rowWeights.entries())
    if (weight > 0) chances[copies[row]] += weight / limits[set.labels[row]];
  return chances;
}

export function observationsOf(set: TrainingSet): Observations {
  const { samples, labels, classCount } = set;
  const copies = firstCopies(samples, labels);
  const groups = originalsByClass(copies, labels, classCount);
  const share = sum(groups.map(({ length }) => length)) / samples.rows;
  const chances = set.rowWeights && chancesOf(set, copies, set.rowWeights);
  if (share === 1) return { groups, rowWeights: set.rowWeights, chances };
  const rowWeights = new Float64Array(samples.rows);
  for (let row = 0; row < samples.rows; row++)
    rowWeights[copies[row]] += share * (set.rowWeights?.[row] ?? 1);
  return { groups, rowWeights, chances };
}

/** Those of a member's drawn rows that it learns. There is always one, since a member needs a box. */
export function learntRows(drawn: Int32Array, chances: Float32Array | null, random: Random): Int32Array {
  if (!chances) return drawn;
  const rows = drawn.filter((row) => random.next() < chances[row]);
  return rows.length > 0 ? rows : Int32Array.of(largestInRows(chances, chances.length)[0]);
}
