import { pick, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { drawRows, quotasOf } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import { pickSamples } from "../../kernel/contract/samples";
import { outputCountOf } from "../boosted/fitted/outputs";
import { BLENDING } from "./settings";

/** The rows to learn from, and their weights. Rare classes are spared, and the weights restore the classes' shares. */
export function thinned(set: TrainingSet, random: Random): [TrainingSet, Float32Array] {
  const { labels, classCount } = set;
  const given = new Float32Array(labels.length).fill(1);
  const most = BLENDING.mostCells / outputCountOf(classCount);
  if (labels.length <= most) return [set, given];
  const groups = rowsByClass(labels, classCount);
  const quotas = quotasOf(groups, (size) => Math.max(most / (8 * classCount), (size * most) / labels.length));
  const rows = drawRows(random, groups, quotas).sort();
  const weights = Float32Array.from(
    rows,
    (row) => (given[row] * groups[labels[row]].length) / quotas[labels[row]],
  );
  const mean = sum(weights) / rows.length || 1;
  return [
    { ...set, samples: pickSamples(set.samples, rows), labels: pick(labels, rows) },
    weights.map((weight) => weight / mean),
  ];
}
