import { pick, sequence } from "../core/arrays";
import { Random } from "../core/random";
import type { Encoder } from "../data/columns";
import type { Scorer } from "../fitted/scorer";
import type { Kernel, Samples } from "../kernel/contract/prediction";
import { pickSamples } from "../kernel/contract/samples";
import { MOST_ROWS } from "./importances";

/** Every column costs a prediction of all cells, so a wide table gets fewer rows. */
const MOST_CELLS = 1e8;
const LEAST_ROWS = 32;

function meanSquaredDistance(probabilities: Float64Array, targets: Float64Array, rows: number): number {
  let total = 0;
  for (let cell = 0; cell < targets.length; cell++) total += (probabilities[cell] - targets[cell]) ** 2;
  return total / rows;
}

function oneHot(labels: Int32Array, classCount: number): Float64Array {
  return new Float64Array(labels.length * classCount).map((_, cell) =>
    Number(labels[Math.floor(cell / classCount)] === cell % classCount),
  );
}

/**
 * For each column, how much the Brier score rises when its cells are shuffled among the rows. The labels of rows
 * that were learnt would credit columns for what was learnt by heart. Without labels, it is the rise to be expected
 * if the model's own probabilities are right.
 */
export function scorerImportancesOf(
  kernel: Kernel,
  scorer: Scorer,
  samples: Samples,
  labels: Int32Array | null,
  featuresOf: Encoder["featuresOf"],
): Float64Array {
  const read = featuresOf.map((features) => features.filter((feature) => scorer.readColumns.has(feature)));
  const cellsARow = (samples.lower.length / samples.rows) * read.filter(({ length }) => length > 0).length;
  const count = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / cellsARow)));
  const random = new Random(0);
  const rows = random.shuffle(sequence(samples.rows)).slice(0, count);
  const donors = random.shuffle(sequence(rows.length));
  const seen = pickSamples(samples, rows);
  const probabilities = scorer.probabilities(kernel, seen);
  const targets = labels ? oneHot(pick(labels, rows), probabilities.length / rows.length) : probabilities;
  const baseline = meanSquaredDistance(probabilities, targets, rows.length);
  return Float64Array.from(read, (features) => {
    if (features.length === 0) return 0;
    const moved = features.map((feature) => {
      const cells = seen.lower.subarray(feature * rows.length, (feature + 1) * rows.length);
      return { cells, own: cells.slice() };
    });
    for (const { cells, own } of moved) cells.set(own.map((_, row) => own[donors[row]]));
    const shuffled = scorer.probabilities(kernel, seen);
    for (const { cells, own } of moved) cells.set(own);
    return meanSquaredDistance(shuffled, targets, rows.length) - baseline;
  });
}
