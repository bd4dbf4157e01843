import { largestInRows } from "../arrays";
import {
  type Boxes,
  FULL_SCORE,
  GRID_STEPS,
  type Kernel,
  type Panel,
  type Samples,
} from "../kernel/contract";
import { log, softmaxRows } from "../math";
import { Ensemble, type FitRecord } from "./ensembles";
import { type Grid, toGrid } from "./grid";

/**
 * A member scores 1 − min(1, ln((D + ε) / (min D + ε))) for a class whose nearest box is D steps away.
 * Saved weights depend on ε, so changing it is a change of the file format.
 */
const EPSILON_STEPS = 11;

let penalties: Int32Array | undefined;

function panelOf(members: readonly Boxes[], weights: Int32Array, biases: Int32Array): Panel {
  penalties ??= new Int32Array(GRID_STEPS).map((_, steps) =>
    Math.round(FULL_SCORE * log(1 + steps / EPSILON_STEPS)),
  );
  return { members, classCount: biases.length, weights, biases, penalties };
}

/** One member's scores from 0 to FULL_SCORE, for samples on the grid. */
export function gridScoresOf(kernel: Kernel, boxes: Boxes, classCount: number, samples: Samples): Int32Array {
  return kernel.sumScores(panelOf([boxes], Int32Array.of(1), new Int32Array(classCount)), samples, false);
}

/** Logits are `unit` times the panel's integer sums. */
export interface Weighting {
  readonly weights: Int32Array;
  readonly biases: Int32Array;
  readonly unit: number;
}

/** Enough to draw a member's rows again from the training labels. */
export interface Bag {
  readonly stream: number;
  /** The share of each class that it takes, as if the table had at most `mostRows` rows. */
  readonly share: number;
  readonly mostRows: number;
}

/** The default ensemble: a softmax over weighted scores. */
export class WeightedVote extends Ensemble {
  readonly kind = "weighted vote";
  readonly weights: Int32Array;
  private readonly panel: Panel;

  constructor(
    members: readonly Boxes[],
    record: FitRecord,
    readonly bags: readonly Bag[],
    readonly weighting: Weighting,
    readonly grid: Grid,
  ) {
    super(members, weighting.biases.length, record);
    this.weights = weighting.weights;
    this.panel = panelOf(members, weighting.weights, weighting.biases);
  }

  override prepare(samples: Samples): Samples {
    return toGrid(this.grid, samples);
  }

  override classify(kernel: Kernel, samples: Samples): Int32Array {
    return largestInRows(kernel.sumScores(this.panel, samples, true), this.classCount);
  }

  probabilities(kernel: Kernel, samples: Samples): Float64Array {
    const sums = kernel.sumScores(this.panel, samples, false);
    const logits = new Float64Array(sums.length);
    for (let cell = 0; cell < sums.length; cell++) logits[cell] = this.weighting.unit * sums[cell];
    return softmaxRows(logits, this.classCount);
  }

  scoresOf(kernel: Kernel, boxes: Boxes, samples: Samples): Int32Array {
    return gridScoresOf(kernel, boxes, this.classCount, samples);
  }

  probabilitiesOf(sums: ArrayLike<number>): Float64Array {
    const { unit, biases } = this.weighting;
    const logits = new Float64Array(sums.length);
    for (let cell = 0; cell < sums.length; cell++)
      logits[cell] = unit * (sums[cell] + biases[cell % biases.length]);
    return softmaxRows(logits, this.classCount);
  }

  override store(): ReturnType<Ensemble["store"]> {
    return { ...super.store(), bags: this.bags, weighting: this.weighting, grid: this.grid };
  }
}
