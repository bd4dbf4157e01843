import { checkOptions, type Validators } from "../core/options";
import { checkRowWeights, sampleWeightValidator } from "../data/row-weights";

/** The options that every score takes. */
export interface ScoreOptions {
  /** How much each row counts. By default all count 1. */
  readonly sampleWeight?: ArrayLike<number>;
}

export const scoreValidators: Validators<ScoreOptions> = { sampleWeight: sampleWeightValidator };

/** One weight for each row, in the caller's own units. */
export function weightsOf({ sampleWeight }: ScoreOptions, rows: number): Float64Array {
  return sampleWeight ? checkRowWeights(sampleWeight, rows) : new Float64Array(rows).fill(1);
}

export function checkScoreOptions(owner: string, options: ScoreOptions): ScoreOptions {
  return checkOptions(owner, options, scoreValidators);
}
