// A few quantiles of each column in each class. Rows drawn from them stand in for the training rows, which are not kept.

import { log } from "../../core/math";
import type { Random } from "../../core/random";
import { rowsByClass } from "../../data/labels";
import type { TrainingSet } from "../../data/training-set";
import type { Samples } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import { SKETCH } from "./settings";

/** The quantiles of a class are taken from at most this many of its rows. */
const SAMPLE_ROWS = 256;
/** Beyond the last quantile, a normal tail falls off by about this share of the last gap. */
const TAIL_SHARE = 0.7;
/** Numbers are rounded to this many bits of the largest, so that no row's exact value is stored. */
const KEPT_BITS = 11;

/** Adding a power of two that is large enough makes float32 drop the low bits. */
function roundOff(values: Float32Array): void {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  const bits = new Int32Array(Float32Array.of(largest).buffer);
  bits[0] &= 0x7f800000;
  const shift = 3 * new Float32Array(bits.buffer)[0] * 2 ** (23 - KEPT_BITS);
  for (let at = 0; at < values.length; at++)
    values[at] = Number.isNaN(values[at]) ? Number.NaN : Math.fround(values[at] + shift) - shift;
}

/** Fills `quantiles` column by column from some of one class's rows. */
function sketchClass({ columns, samples }: TrainingSet, rows: Int32Array, quantiles: Float32Array): void {
  const count = quantiles.length / columns.length;
  const sample = new Float32Array(Math.min(rows.length, SAMPLE_ROWS));
  for (const [column, { kind }] of columns.entries()) {
    for (let at = 0; at < sample.length; at++)
      sample[at] =
        samples.lower[column * samples.rows + rows[Math.floor((at * rows.length) / sample.length)]];
    sample.sort();
    const own = quantiles.subarray(column * count, (column + 1) * count);
    for (let at = 0; at < count; at++) own[at] = sample[Math.floor(((at + 0.5) * sample.length) / count)];
    if (kind !== "category") roundOff(own);
  }
}

export function sketchOf(set: TrainingSet): Float32Array {
  const affordable = Math.floor(SKETCH.mostCells / (set.classCount * set.columns.length));
  const width = set.columns.length * Math.max(SKETCH.leastQuantiles, Math.min(SKETCH.quantiles, affordable));
  const sketch = new Float32Array(set.classCount * width);
  for (const [label, rows] of rowsByClass(set.labels, set.classCount).entries())
    sketchClass(set, rows, sketch.subarray(label * width, (label + 1) * width));
  return sketch;
}

/** The value that this share of the rows lie below: between distinct quantiles, or in an exponential tail beyond them. */
function valueAtShare(quantiles: Float32Array, share: number): number {
  const last = quantiles.length - 1;
  const place = share * quantiles.length - 0.5;
  if (place >= 0 && place < last) {
    const below = Math.floor(place);
    return quantiles[below] + (place - below) * (quantiles[below + 1] - quantiles[below]);
  }
  const [end, inner] = place < 0 ? [quantiles[0], quantiles[1]] : [quantiles[last], quantiles[last - 1]];
  return end - TAIL_SHARE * (end - inner) * log(place < 0 ? 1 + 2 * place : 1 - 2 * (place - last));
}

/**
 * An encoded row for each label. In each column, the rows of a class are dealt evenly spaced quantiles of it, since chance
 * would move the mean of a few rows. In the columns that `isSmooth` names, distinct quantiles stand for all values near
 * them, so that no learner can tell the rows by their few values.
 */
export function drawFromSketch(
  sketch: Float32Array,
  classCount: number,
  columnCount: number,
  labels: Int32Array,
  random: Random,
  isSmooth = (_column: number) => false,
): Samples {
  const count = sketch.length / (classCount * columnCount);
  const cells = new Float32Array(labels.length * columnCount);
  for (const [label, rows] of rowsByClass(labels, classCount).entries()) {
    for (let column = 0; column < columnCount && rows.length > 0; column++) {
      const own = sketch.subarray((label * columnCount + column) * count).subarray(0, count);
      const isBetween =
        isSmooth(column) && count > 1 && own.every((value, at) => at === 0 || value > own[at - 1]);
      random.shuffle(rows);
      for (let at = 0; at < rows.length; at++) {
        const share = (at + 0.5) / rows.length;
        cells[column * labels.length + rows[at]] = isBetween
          ? valueAtShare(own, share)
          : own[Math.floor(share * count)];
      }
    }
  }
  return pointsOf(cells, labels.length);
}
