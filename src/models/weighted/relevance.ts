// Which columns are worth drawing. A column is cut into a few bins, and a χ² score test asks whether
// the residuals of the prediction so far differ between the bins.

import { pick, sum } from "../../core/arrays";
import { exp, log, power } from "../../core/math";
import { FIRST_CATEGORY } from "../../data/columns";
import { type TrainingSet, usableColumns } from "../../data/training-set";
import { GRID_STEPS } from "../../kernel/contract/prediction";
import type { ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { EFFECT_POWER, FEATURE_LIMITS, LEAST_SPARSE_FEATURES, SPARSE_SHARE, TYPICAL_Z } from "./settings";

export interface Evidence {
  /** Standard normal if the column is noise. */
  readonly z: number;
  /** χ² beyond chance, for each row. */
  readonly effect: number;
}

/** Probability minus true class, centred and scaled to variance 1 in each class. It overwrites the probabilities. */
export function residualsOf(
  { labels, classFactors }: ValidationRows,
  probabilities: Float64Array | null,
): Float64Array {
  const classCount = classFactors.length;
  const residuals = probabilities ?? new Float64Array(labels.length * classCount);
  for (let row = 0; row < labels.length; row++) residuals[row * classCount + labels[row]]--;
  for (let label = 0; label < classCount; label++) {
    let total = 0;
    let squares = 0;
    for (let cell = label; cell < residuals.length; cell += classCount) {
      total += residuals[cell];
      squares += residuals[cell] * residuals[cell];
    }
    const mean = total / labels.length;
    const variance = squares / labels.length - mean * mean;
    const scale = variance > 1e-9 ? 1 / Math.sqrt(variance) : 0;
    for (let cell = label; cell < residuals.length; cell += classCount)
      residuals[cell] = (residuals[cell] - mean) * scale;
  }
  return residuals;
}

export function testBins(bins: Int32Array, binCount: number, residuals: Float64Array): Evidence {
  const classCount = residuals.length / bins.length;
  const sums = new Float64Array(binCount * classCount);
  const sizes = new Int32Array(binCount);
  for (let row = 0, from = 0; row < bins.length; row++) {
    sizes[bins[row]]++;
    for (let to = bins[row] * classCount, end = to + classCount; to < end; to++)
      sums[to] += residuals[from++];
  }
  const freedom = (sizes.filter((size) => size > 0).length - 1) * (classCount - 1);
  if (freedom === 0) return { z: 0, effect: 0 };
  let squares = 0;
  for (let cell = 0; cell < sums.length; cell++)
    squares += (sums[cell] * sums[cell]) / Math.max(1, sizes[Math.floor(cell / classCount)]);
  const chiSquared = (squares * (classCount - 1)) / classCount;
  // Wilson and Hilferty's normal approximation.
  const variance = 2 / (9 * freedom);
  const z = (power(chiSquared / freedom, 1 / 3) - 1 + variance) / Math.sqrt(variance);
  return { z, effect: Math.max(0, chiSquared - freedom) / bins.length };
}

/** For a column on the grid. Its bins are about equally full, and a common value is never split. */
function testColumn(
  { columns, samples }: TrainingSet,
  index: number,
  { rows }: ValidationRows,
  residuals: Float64Array,
): Evidence {
  const column = columns[index];
  const scale = column.kind === "category" ? 1 : GRID_STEPS;
  const values = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++)
    values[at] = samples.lower[index * samples.rows + rows[at]] * scale;
  if (column.kind === "category")
    return testBins(values, FIRST_CATEGORY + column.categories.length, residuals);
  const binCount = rows.length < 300 ? 4 : 6;
  const sizes = new Int32Array(GRID_STEPS);
  for (let row = 0; row < values.length; row++) sizes[values[row]]++;
  const binOf = new Int32Array(GRID_STEPS);
  for (let step = 0, below = 0; step < GRID_STEPS; below += sizes[step++]) {
    binOf[step] = Math.floor(((below + sizes[step] / 2) * binCount) / (rows.length + 1));
  }
  return testBins(pick(binOf, values), binCount, residuals);
}

/** A z score that noise seldom reaches in any of this many columns. */
function significantZ(columnCount: number): number {
  return Math.sqrt(2 * log(4 * columnCount));
}

export interface Relevance {
  readonly columns: Int32Array;
  /** The relative chance of each column to be drawn. */
  readonly chances: Float64Array;
  /** The most features that a member should have. */
  readonly mostFeatures: number;
}

/** For each column, the probability that it matters, by Bayes' rule from its z score. */
function beliefsOf(evidence: readonly Evidence[], gate: number): number[] {
  const count = evidence.length;
  // Half of the noise columns have a negative z, and hardly any of the others. The last term is sampling error.
  const unlikeNoise = 1 - (2 * evidence.filter(({ z }) => z < 0).length) / count - 1.5 / Math.sqrt(count);
  const prior = Math.max(unlikeNoise, evidence.filter(({ z }) => z > gate).length / count / 2);
  return evidence.map(({ z }) => {
    const odds = (exp(Math.min(30, TYPICAL_Z * (z - TYPICAL_Z / 2))) * prior) / (1 - prior);
    return odds / (1 + odds);
  });
}

function usualMostFeatures(breadth: number): number {
  return Math.max(FEATURE_LIMITS[0], Math.min(FEATURE_LIMITS[1], Math.floor(3 * Math.sqrt(breadth))));
}

/** The evidence on each usable column of a set on the grid. */
export class Screening {
  private readonly columns: Int32Array;
  private readonly gate: number;
  private readonly evidence: Evidence[] = [];

  private constructor(
    private readonly set: TrainingSet,
    private readonly validation: ValidationRows,
  ) {
    this.columns = usableColumns(set.columns);
    this.gate = significantZ(this.columns.length);
  }

  static *of(set: TrainingSet, validation: ValidationRows): Steps<Screening> {
    const screening = new Screening(set, validation);
    const residuals = residualsOf(validation, null);
    for (const index of screening.columns) {
      yield;
      screening.evidence.push(testColumn(set, index, validation, residuals));
    }
    return screening;
  }

  get hasSignal(): boolean {
    return this.evidence.some(({ z }) => z > this.gate);
  }

  get hasDoubts(): boolean {
    return this.evidence.some(({ z }) => z <= this.gate);
  }

  /** A column that says nothing alone may still explain the errors of a prediction from the others. */
  *retest(probabilities: Float64Array): Steps<void> {
    yield;
    const residuals = residualsOf(this.validation, probabilities);
    for (const [at, known] of this.evidence.entries()) {
      if (known.z > this.gate) continue;
      yield;
      const found = testColumn(this.set, this.columns[at], this.validation, residuals);
      if (found.z > this.gate)
        this.evidence[at] = { z: found.z, effect: Math.max(found.effect, known.effect) };
    }
  }

  /** Whether nearly all of the columns look like noise. */
  get isSparse(): boolean {
    return this.hasSignal && sum(beliefsOf(this.evidence, this.gate)) < SPARSE_SHARE * this.columns.length;
  }

  /**
   * Unless some column is clearly relevant, all are equal, so that noise cannot flatter the out-of-bag
   * figures. `exploration` is the share of draws that ignores the evidence, for columns that matter only together.
   */
  relevance(exploration: number): Relevance {
    const { columns, evidence, gate } = this;
    const count = columns.length;
    if (!this.hasSignal)
      return { columns, chances: new Float64Array(count).fill(1), mostFeatures: usualMostFeatures(count) };
    const beliefs = beliefsOf(evidence, gate);
    const largestEffect = evidence.reduce((most, { effect }) => Math.max(most, effect), Number.MIN_VALUE);
    // Among many noise columns, the slight beliefs in each would add up to a large share of the draws.
    const sharpness = this.isSparse ? 3 : 1;
    const merits = evidence.map(
      ({ effect }, at) => power(beliefs[at], sharpness) * (0.1 + power(effect / largestEffect, EFFECT_POWER)),
    );
    const floor = (exploration * sum(merits)) / count;
    const usual = usualMostFeatures(Math.min(count, 3 + 1.5 * sum(beliefs)));
    const believed = Math.max(LEAST_SPARSE_FEATURES, evidence.filter(({ z }) => z > gate).length + 1);
    const mostFeatures = this.isSparse ? Math.min(usual, believed) : usual;
    return { columns, chances: Float64Array.from(merits, (merit) => merit + floor), mostFeatures };
  }
}
