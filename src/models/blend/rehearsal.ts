// A layer applies to all rows but learns from the recent ones. Stand-ins for the earlier rows, drawn from the
// sketch, keep it from changing the answers for the classes and regions that the recent rows lack.

import { largestInRows, repeatedIndices, sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import { drawWeighted } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { pickSamples, pointsOf } from "../../kernel/contract/samples";
import { probabilitiesOf } from "../boosted/fitted/outputs";
import { type BlendParts, type KeptRows, logitsOf } from "./fitted/blend";
import { mostRowsFor, transposed, unlearntByClass, withRows } from "./kept-rows";
import { SKETCH, UPDATES } from "./settings";
import { drawFromSketch, sketchClass } from "./sketch";

/** Missing cells are compared as one value far from all others. */
const MISSING = -(2 ** 120);
/** More than the share by which the sketch rounds a number. */
const ROUNDING = 2 ** -10;
const MERGED_ROWS = 8 * SKETCH.quantiles;

interface StandIns {
  readonly samples: Samples;
  readonly labels: Int32Array;
}

/** The model's probabilities, with 0 for the classes whose count is 0. */
function sharesAmong(
  kernel: Kernel,
  closed: BlendParts,
  samples: Samples,
  counts: readonly number[],
): Float64Array {
  return probabilitiesOf(logitsOf(kernel, closed, samples), counts.length).map((share, cell) =>
    counts[cell % counts.length] > 0 ? share + Number.MIN_VALUE : 0,
  );
}

/** Those of the drawn rows that the model already tells from the other classes that are drawn. */
function classStandIns(
  kernel: Kernel,
  closed: BlendParts,
  counts: readonly number[],
  columnCount: number,
  random: Random,
): StandIns {
  const labels = repeatedIndices(counts);
  const drawn = drawFromSketch(closed.sketch, counts.length, columnCount, labels, random);
  if (labels.length === 0) return { samples: drawn, labels };
  const answers = largestInRows(sharesAmong(kernel, closed, drawn, counts), counts.length);
  const agreed = sequence(labels.length).filter((row) => answers[row] === labels[row]);
  return { samples: pickSamples(drawn, agreed), labels: agreed.map((row) => labels[row]) };
}

function countBelow(sorted: Float32Array, bound: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The drawn values of a column near which there are far fewer kept ones. Both lists are ascending. */
function sparseValuesOf(drawn: Float32Array, kept: Float32Array): Set<number> {
  const values = [...new Set(drawn)];
  const margin = (at: number) => ROUNDING * (Math.abs(values[at]) + ROUNDING);
  const edges = values.map((value, at) => (at > 0 ? (values[at - 1] + value) / 2 : value - margin(0)));
  edges.push(values[values.length - 1] + margin(values.length - 1));
  const [ofDrawn, ofKept] = [drawn, kept].map((list) =>
    edges.map((edge) => countBelow(list, edge) / list.length),
  );
  return new Set(
    values.filter((_, at) => {
      let [low, high] = [at, at + 1];
      while (ofDrawn[high] - ofDrawn[low] < UPDATES.neighbourhood)
        [low, high] = [Math.max(0, low - 1), Math.min(values.length, high + 1)];
      const keptShare = ofKept[high] - ofKept[low] + UPDATES.chanceRows / kept.length;
      return UPDATES.sparseness * keptShare < ofDrawn[high] - ofDrawn[low];
    }),
  );
}

/** The drawn rows that lie, in some column, where the kept rows are sparse. */
function rowsAwayFrom(kept: KeptRows, drawn: Samples, columnCount: number): Int32Array {
  const columnOf = (cells: Float32Array, rows: number, column: number) =>
    cells.subarray(column * rows, (column + 1) * rows).map((cell) => (Number.isNaN(cell) ? MISSING : cell));
  const keptCells = transposed(kept.cells, columnCount);
  const isAway = new Uint8Array(drawn.rows);
  for (let column = 0; column < columnCount; column++) {
    const own = columnOf(drawn.lower, drawn.rows, column);
    const sparse = sparseValuesOf(own.toSorted(), columnOf(keptCells, kept.labels.length, column).sort());
    if (sparse.size > 0) for (let row = 0; row < drawn.rows; row++) if (sparse.has(own[row])) isAway[row] = 1;
  }
  return sequence(drawn.rows).filter((row) => isAway[row] === 1);
}

/** Their labels are drawn from the model's probabilities, so that they make it neither more nor less sure. */
function regionStandIns(
  kernel: Kernel,
  closed: BlendParts,
  counts: readonly number[],
  kept: KeptRows,
  random: Random,
): StandIns {
  const columnCount = kept.cells.length / kept.labels.length;
  const drawn = drawFromSketch(closed.sketch, counts.length, columnCount, repeatedIndices(counts), random);
  const away = rowsAwayFrom(kept, drawn, columnCount);
  const samples = pickSamples(drawn, away);
  if (away.length === 0) return { samples, labels: away };
  const shares = sharesAmong(kernel, closed, samples, counts);
  const labels = away.map(
    (_, row) => drawWeighted(random, shares.slice(row * counts.length, (row + 1) * counts.length), 1)[0],
  );
  return { samples, labels };
}

/** A class gets stand-ins if it has under half of its usual share of the rows. */
export function withStandIns(
  kernel: Kernel,
  closed: BlendParts,
  kept: KeptRows,
  columnCount: number,
  random: Random,
): KeptRows {
  const { classSizes } = closed.record;
  const keptSizes = rowsByClass(kept.labels, classSizes.length).map(({ length }) => length);
  const earlier = classSizes.map((size, label) => Math.max(0, size - keptSizes[label]));
  if (sum(earlier) === 0) return kept;
  const most = mostRowsFor(columnCount, classSizes.length);
  const rows = Math.min(kept.labels.length, most);
  const rowsForOne = Math.max(UPDATES.leastRows, rows) / sum(earlier);
  const lacking = earlier.map((size, label) =>
    Math.max(0, Math.ceil(2 * (size * rowsForOne - 2 * keptSizes[label]))),
  );
  const draws = Math.min(most, Math.max(UPDATES.leastDraws, rows));
  const usual = earlier.map((size) => Math.ceil((size * draws) / sum(earlier)));
  return [
    classStandIns(kernel, closed, lacking, columnCount, random),
    regionStandIns(kernel, closed, usual, kept, random),
  ].reduce((all, { samples, labels }) => withRows(all, samples, labels), kept);
}

/** Each class's quantiles are merged with its unlearnt rows, in proportion to the rows that each stands for. */
export function resketched({ sketch, record }: BlendParts, kept: KeptRows, batch: TrainingSet): Float32Array {
  const columnCount = batch.columns.length;
  const renewed = sketch.slice();
  const width = sketch.length / batch.classCount;
  const count = width / columnCount;
  for (const [label, rows] of unlearntByClass(kept, batch.classCount).entries()) {
    if (rows.length === 0) continue;
    const quantiles = renewed.subarray(label * width, (label + 1) * width);
    const recent = Math.round(MERGED_ROWS * Math.min(1, rows.length / record.classSizes[label]));
    const cells = new Float32Array(MERGED_ROWS * columnCount);
    for (let column = 0, cell = 0; column < columnCount; column++) {
      for (let at = 0.5; at < recent; at++)
        cells[cell++] = kept.cells[rows[Math.floor((at * rows.length) / recent)] * columnCount + column];
      for (let at = 0.5; at < MERGED_ROWS - recent; at++)
        cells[cell++] = quantiles[column * count + Math.floor((at * count) / (MERGED_ROWS - recent))];
    }
    const labels = new Int32Array(MERGED_ROWS).fill(label);
    sketchClass(
      { ...batch, samples: pointsOf(cells, MERGED_ROWS), labels },
      sequence(MERGED_ROWS),
      quantiles,
    );
  }
  return renewed;
}
