import { largestInRows, sum } from "../../../core/arrays";
import { log, softmaxRows } from "../../../core/math";
import type { Renumbering } from "../../../fitted/box-scorer";
import {
  changedRecord,
  Ensemble,
  type FitRecord,
  type MemberScorer,
  renumbered,
} from "../../../fitted/fit-record";
import {
  type Boxes,
  FULL_SCORE,
  GRID_STEPS,
  type Kernel,
  type Samples,
  type WeightedMembers,
} from "../../../kernel/contract/prediction";
import { type ByteGrid, DISCRETE_STRETCH, scaledAt, stepOf, toGrid } from "./grid";
import { EMPTY_RESERVOIR, type Reservoir, storeReservoir } from "./reservoir";

/**
 * A member scores 1 − min(1, ln((D + ε) / (min D + ε))) for a class whose nearest box is D steps away.
 * Saved weights depend on ε, so changing it is a change of the file format.
 */
const EPSILON_STEPS = 11;

let penalties: Int32Array | undefined;

function weightedMembersOf(
  members: readonly Boxes[],
  weights: Int32Array,
  biases: Int32Array,
): WeightedMembers {
  penalties ??= new Int32Array(GRID_STEPS).map((_, steps) =>
    Math.round(FULL_SCORE * log(1 + steps / EPSILON_STEPS)),
  );
  return { members, classCount: biases.length, weights, biases, penalties };
}

/** One member's scores from 0 to FULL_SCORE, for samples on the grid. */
export function memberScorerOnGrid(boxes: Boxes, classCount: number): MemberScorer {
  const ensemble = weightedMembersOf([boxes], Int32Array.of(1), new Int32Array(classCount));
  return (kernel, samples) => kernel.sumScores(ensemble, samples, false);
}

/** Logits are `unit` times the ensemble's integer sums. */
export interface Weighting {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  readonly unit: number;
}

/** Enough to draw a member's rows again from the training labels, and to go on training it. */
export interface Bag {
  readonly stream: number;
  /** The share of each class that it takes, as if the table had at most `mostRows` rows. */
  readonly share: number;
  readonly mostRows: number;
  readonly theta: number;
}

export interface WeightedParts {
  readonly members: readonly Boxes[];
  readonly record: FitRecord;
  readonly bags: readonly Bag[];
  readonly weighting: Weighting;
  readonly grid: ByteGrid;
  /** The columns that no member could draw, because they were left out at the time. */
  readonly idleColumns: readonly number[];
  readonly reservoir: Reservoir;
}

/** The coordinate of a category that lies this far along its line, from 0 to 1. */
export function gridCodeOf(unit: number): number {
  return stepOf(unit * DISCRETE_STRETCH) / GRID_STEPS;
}

/** The default ensemble: a softmax over weighted scores. */
export class WeightedVote extends Ensemble {
  readonly kind = "weighted vote";
  readonly weights: Int32Array;
  readonly weighting: Weighting;
  readonly grid: ByteGrid;
  readonly reservoir: Reservoir;
  override readonly codeOf = gridCodeOf;
  private readonly ensemble: WeightedMembers;

  constructor(readonly parts: WeightedParts) {
    const { members, weighting } = parts;
    super(members, weighting.biases.length, null, parts.record);
    this.weights = weighting.weights;
    this.weighting = weighting;
    this.grid = parts.grid;
    this.reservoir = parts.reservoir;
    this.ensemble = weightedMembersOf(members, weighting.weights, weighting.biases);
  }

  override get blankCode(): number {
    return gridCodeOf(0.5);
  }

  /** A step stands for all the values that round to it. */
  override scaledRangeOf(column: number, lower: number, upper: number): [number, number] {
    return [
      scaledAt(this.grid, column, lower * GRID_STEPS - 0.5),
      scaledAt(this.grid, column, upper * GRID_STEPS + 0.5),
    ];
  }

  /** A new class starts with the mean bias. */
  withMembers(members: readonly Boxes[], renumbering?: Renumbering): this {
    const parts = { ...this.parts, members, record: changedRecord(this.record, renumbering) };
    if (!renumbering || renumbering.classCount === this.classCount) return new WeightedVote(parts) as this;
    const { biases } = this.weighting;
    const weighting = {
      ...this.weighting,
      biases: Int32Array.from(renumbered(biases, renumbering, sum(biases) / biases.length)),
    };
    const rows = this.reservoir.rows.map((row) => ({ ...row, label: renumbering.numbers[row.label] }));
    return new WeightedVote({ ...parts, weighting, reservoir: { ...this.reservoir, rows } }) as this;
  }

  override prepare(samples: Samples): Samples {
    return toGrid(this.grid, samples);
  }

  override classify(kernel: Kernel, samples: Samples): Int32Array {
    return largestInRows(kernel.sumScores(this.ensemble, samples, true), this.classCount);
  }

  probabilities(kernel: Kernel, samples: Samples): Float64Array {
    const sums = kernel.sumScores(this.ensemble, samples, false);
    const logits = new Float64Array(sums.length);
    for (let cell = 0; cell < sums.length; cell++) logits[cell] = this.weighting.unit * sums[cell];
    return softmaxRows(logits, this.classCount);
  }

  protected soloOf(boxes: Boxes): MemberScorer {
    return memberScorerOnGrid(boxes, this.classCount);
  }

  probabilitiesOf(sums: ArrayLike<number>): Float64Array {
    const { unit, biases } = this.weighting;
    const logits = new Float64Array(sums.length);
    for (let cell = 0; cell < sums.length; cell++)
      logits[cell] = unit * (sums[cell] + biases[cell % biases.length]);
    return softmaxRows(logits, this.classCount);
  }

  override store(hasKeptRows = true): ReturnType<Ensemble["store"]> {
    const { bags, weighting, grid, idleColumns, reservoir } = this.parts;
    return {
      ...super.store(),
      bags,
      weighting,
      grid,
      idleColumns,
      reservoir: storeReservoir(hasKeptRows ? reservoir : EMPTY_RESERVOIR),
    };
  }
}
