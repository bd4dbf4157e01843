import type { Cuts, StepRows, Terms } from "../contract/boosting";
import {
  type BestCuts,
  BIN_LANES,
  BOX_SUM_PARTS,
  type BoostingTrainer,
  binCountFor,
  type CutSearch,
  type Losses,
  type Objective,
  type RowDraw,
  type SearchSettings,
} from "../contract/boosting-training";
import { findBoxes, readTerm, sumTerms } from "./boosting";
import { Derivatives } from "./boosting-gradients";

const { fround } = Math;

function scoreOf(x: number, y: number, z: number, hessian: number, l2: number): number {
  return fround(fround(fround(fround(x * x) + fround(y * y)) + fround(z * z)) / fround(hessian + l2));
}

/** `sums` holds the running sums of one axis's bins. */
function scanAxis(sums: Float32Array, l2: number, leastHessian: number, found: BestCuts, axis: number): void {
  const last = sums.length - BIN_LANES;
  const [x, y, z, hessian] = [sums[last], sums[last + 1], sums[last + 2], sums[last + 3]];
  let best = 0;
  let firstBin = 0;
  let lastBin = 0;
  for (let at = 0, bin = 0; at < last; at += BIN_LANES, bin++) {
    const highHessian = fround(hessian - sums[at + 3]);
    let score = 0;
    if (Math.min(sums[at + 3], highHessian) >= leastHessian) {
      const low = scoreOf(sums[at], sums[at + 1], sums[at + 2], sums[at + 3], l2);
      const high = scoreOf(
        fround(x - sums[at]),
        fround(y - sums[at + 1]),
        fround(z - sums[at + 2]),
        highHessian,
        l2,
      );
      score = fround(low + high);
    }
    if (score > best) firstBin = bin;
    if (score >= best) lastBin = bin;
    best = Math.max(best, score);
  }
  found.gains[axis] = best - scoreOf(x, y, z, hessian, l2);
  found.places[axis] = firstBin + lastBin;
}

class ScanningCutSearch implements CutSearch {
  private readonly derivatives: Derivatives;
  private readonly list: Int32Array;
  private readonly spare: Int32Array;
  private readonly entries: Float32Array;
  private readonly histograms: Float32Array[];
  private readonly runningSums: Float32Array;
  private readonly boxOfRow: Uint8Array;
  private axes: Int32Array = new Int32Array();
  private offset = 0;

  constructor(
    private readonly objective: Objective,
    private readonly present: Float32Array,
    private readonly settings: SearchSettings,
  ) {
    const { stride } = objective.rows;
    this.derivatives = new Derivatives(objective);
    this.list = new Int32Array(stride);
    this.spare = new Int32Array(stride);
    this.entries = new Float32Array(BIN_LANES * stride);
    this.runningSums = new Float32Array(BIN_LANES * binCountFor(settings.shift));
    this.histograms = [];
    this.boxOfRow = new Uint8Array(stride);
  }

  differentiate(wantsLosses: boolean): Losses {
    return this.derivatives.at(this.present, this.settings.importanceFloor, wantsLosses);
  }

  drawRows({ seed, factor, directions }: RowDraw): { count: number; squares: number } {
    const { entries } = this;
    const { gradients, hessians, importances } = this.derivatives;
    const { rows, stride } = this.objective.rows;
    const squares = new Float32Array(BIN_LANES);
    let count = 0;
    for (let row = 0, state = seed; row < rows; row++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      const chance = fround(importances[row] * fround(factor));
      if (state >>> 8 >= chance * 2 ** 24) continue;
      this.list[count++] = row;
      for (let lane = 0; lane < BIN_LANES; lane++) {
        const derivatives = lane < BIN_LANES - 1 ? gradients : hessians;
        let entry = 0;
        for (let cell = row, at = lane; at < directions.length; cell += stride, at += BIN_LANES)
          entry = fround(entry + fround(derivatives[cell] * directions[at]));
        entry = fround(entry / Math.min(chance, 1));
        entries[BIN_LANES * row + lane] = entry;
        squares[lane] += fround(entry * entry);
      }
    }
    return { count, squares: fround(fround(squares[0] + squares[1]) + squares[2]) };
  }

  useAxes(axes: Int32Array, offset: number): void {
    this.axes = axes;
    this.offset = offset;
  }

  fillHistogram(histogram: number, start: number, end: number): void {
    const { axes, offset, list, entries } = this;
    const { steps, stride } = this.objective.rows;
    const { shift } = this.settings;
    const axisWords = this.runningSums.length;
    this.histograms[histogram] ??= new Float32Array(axisWords * axes.length);
    const bins = this.histograms[histogram].fill(0);
    const hasOneGradient = this.objective.outputs === 1;
    for (let axis = 0; axis < axes.length; axis++) {
      const column = axes[axis] * stride;
      for (let at = start; at < end; at++) {
        const bin = axis * axisWords + BIN_LANES * ((steps[column + list[at]] + offset) >> shift);
        const entry = BIN_LANES * list[at];
        bins[bin] += entries[entry];
        bins[bin + 3] += entries[entry + 3];
        if (hasOneGradient) continue;
        bins[bin + 1] += entries[entry + 1];
        bins[bin + 2] += entries[entry + 2];
      }
    }
  }

  subtractHistogram(from: number, part: number): void {
    const [whole, taken] = [this.histograms[from], this.histograms[part]];
    for (let at = 0; at < whole.length; at++) whole[at] -= taken[at];
  }

  scanHistogram(histogram: number, found: BestCuts): number {
    const { axisCount, l2, leastHessian } = this.settings;
    const bins = this.histograms[histogram];
    const sums = this.runningSums;
    for (let axis = 0, start = 0; axis < axisCount; axis++, start += sums.length) {
      for (let at = 0; at < sums.length; at++)
        sums[at] = (at < BIN_LANES ? 0 : sums[at - BIN_LANES]) + bins[start + at];
      scanAxis(sums, fround(l2), fround(leastHessian), found, axis);
    }
    return sums[sums.length - 1];
  }

  partition(start: number, end: number, axis: number, edge: number): number {
    const { list, spare } = this;
    const { steps, stride } = this.objective.rows;
    let low = start;
    let high = 0;
    for (let at = start; at < end; at++) {
      const row = list[at];
      const isHigh = (edge - steps[axis * stride + row]) >>> 31;
      list[low] = row;
      spare[high] = row;
      high += isHigh;
      low += 1 - isHigh;
    }
    list.set(spare.subarray(0, high), low);
    return low;
  }

  placeRows(cuts: Cuts): Uint8Array {
    findBoxes(cuts, this.objective.rows, this.boxOfRow);
    return this.boxOfRow;
  }

  sumByBox(boxCount: number): Float32Array {
    const { boxOfRow } = this;
    const { gradients, hessians } = this.derivatives;
    const { outputs } = this.objective;
    const sums = new Float32Array(2 * BOX_SUM_PARTS * boxCount * outputs);
    for (let output = 0, cell = 0; output < outputs; output++) {
      for (let row = 0; row < boxOfRow.length; row++, cell++) {
        const pair = 2 * (BOX_SUM_PARTS * (output * boxCount + boxOfRow[row]) + (row % BOX_SUM_PARTS));
        sums[pair] += gradients[cell];
        sums[pair + 1] += hessians[cell];
      }
    }
    return sums;
  }

  addToLogits(values: Float32Array): void {
    const { boxOfRow, present } = this;
    const boxCount = values.length / this.objective.outputs;
    for (let first = 0, cell = 0; first < values.length; first += boxCount)
      for (let row = 0; row < boxOfRow.length; row++) present[cell++] += values[first + boxOfRow[row]];
  }

  logits(): Float32Array {
    return this.present.slice();
  }
}

/** The dot product as `parts.length` running sums, whose upper half is added to the lower until one is left. */
function dot(values: Uint8Array, gradients: Float32Array, start: number, parts: Float32Array): number {
  const mask = parts.fill(0).length - 1;
  for (let row = 0; row < values.length; row++)
    parts[row & mask] += fround(values[row] * gradients[start + row]);
  for (let half = parts.length / 2; half >= 1; half /= 2)
    for (let part = 0; part < half; part++) parts[part] += parts[part + half];
  return parts[0];
}

function dotTerms(terms: Terms, rows: StepRows, gradients: Float32Array, dots: Float32Array): void {
  const width = terms.axes.length + 1;
  const values = new Uint8Array(rows.stride);
  for (let term = 0; term < width; term++) {
    const isBias = term === width - 1;
    const parts = new Float32Array(isBias ? 4 : 8);
    if (isBias) values.fill(1);
    else readTerm(terms, term, rows, values);
    for (let at = term, start = 0; at < dots.length; at += width, start += rows.stride)
      dots[at] = dot(values, gradients, start, parts);
  }
}

export const jsBoostingTrainer: BoostingTrainer = {
  searchCuts: (objective, logits, settings, work) =>
    work(new ScanningCutSearch(objective, logits.slice(), settings)),
  fitLogits(objective, work) {
    const derivatives = new Derivatives(objective);
    return work((logits, gradients) => {
      const losses = derivatives.at(logits);
      gradients.set(derivatives.gradients);
      return losses;
    });
  },
  fitTerms(objective, terms, work) {
    const { rows, outputs } = objective;
    const derivatives = new Derivatives(objective);
    return work((weights, gradient) => {
      const losses = derivatives.at(sumTerms({ ...terms, outputs, weights }, rows));
      dotTerms(terms, rows, derivatives.gradients, gradient);
      return losses;
    });
  },
};
