// The rows that are learnt from: each once, however often it was copied, and no more than memory allows.

import { filtered, pick, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { firstCopies, originalsByClass } from "../../data/duplicates";
import { drawRows, quotasOf } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import { pickSamples } from "../../kernel/contract/samples";

/** Rows of weight 0 are left out, unless their class has no others. */
function withWeight(rows: Int32Array, weights: Float64Array): Int32Array {
  const counting = filtered(rows, (row) => weights[row] > 0);
  return counting.length > 0 ? counting : rows;
}

/** A row takes the weight of its copies. Thinning spares the rare classes, and the weights restore the classes' shares. */
export function distinctRowsOf(set: TrainingSet, mostLogits: number, random: Random): TrainingSet {
  const { samples, labels, classCount, rowWeights } = set;
  const copies = firstCopies(samples, labels);
  const weights = new Float64Array(samples.rows);
  for (let row = 0; row < samples.rows; row++) weights[copies[row]] += rowWeights ? rowWeights[row] : 1;
  const groups = originalsByClass(copies, labels, classCount).map((rows) => withWeight(rows, weights));
  const count = sum(groups.map(({ length }) => length));
  const most = Math.min(count, mostLogits / classCount);
  if (most === samples.rows) return set;
  const quotas = quotasOf(groups, (size) => Math.max(most / (8 * classCount), (size * most) / count));
  const rows = drawRows(random, groups, quotas).sort();
  const drawn = new Float64Array(rows).map(
    (row) => (weights[row] * groups[labels[row]].length) / quotas[labels[row]],
  );
  const mean = sum(drawn) / rows.length || 1;
  return {
    ...set,
    samples: pickSamples(samples, rows),
    labels: pick(labels, rows),
    rowWeights: drawn.map((weight) => weight / mean),
  };
}
