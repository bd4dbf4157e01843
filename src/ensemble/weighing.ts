import { sequence, sum } from "../arrays";
import { FULL_SCORE, MAX_TOTAL_WEIGHT } from "../kernel/contract";
import type { OutOfBagScore } from "../model/ensembles";
import type { Weighting } from "../model/weighted-vote";
import type { Steps } from "../steps";
import { type Contests, contestsOf } from "./contests";
import { type Jury, scoreJury, sumVerdicts, type Verdicts } from "./jury";
import { type Blend, evenBlend, fitBlend } from "./weights";

const ESTIMATE_FOLDS = 2;

/** Some members' out-of-bag verdicts, and what can be fitted to them. */
export class Weighing {
  private readonly verdicts: readonly Verdicts[];
  private readonly contests: Contests;
  private readonly lossWeights: Float64Array;
  private readonly start: Blend;

  constructor(
    members: readonly { readonly verdicts: Verdicts }[],
    private readonly jury: Jury,
    classWeights: Float64Array,
    start?: Blend,
  ) {
    this.verdicts = members.map(({ verdicts }) => verdicts);
    this.start = start ?? evenBlend(members.length, classWeights.length);
    this.contests = contestsOf(this.verdicts, this.start.weights, jury);
    this.lossWeights = classWeights.map((weight, label) => weight * jury.classFactors[label]);
  }

  /** `prices` make a member's weight cost loss, so that of two equally good members the smaller is chosen. */
  fit(prices?: Float64Array): Steps<Blend> {
    return fitBlend(this.contests, this.start, sequence(this.jury.rows.length), this.lossWeights, prices);
  }

  logits({ weights, biases }: Blend): { logits: Float64Array; judged: Float64Array } {
    const { sums, judged } = sumVerdicts(this.verdicts, weights, this.jury.rows.length, biases.length);
    for (let cell = 0; cell < sums.length; cell++)
      sums[cell] = sums[cell] / FULL_SCORE + biases[cell % biases.length];
    return { logits: sums, judged };
  }

  /** Each row is scored by weights that were fitted without it, which would otherwise flatter it. */
  *estimate(): Steps<OutOfBagScore | null> {
    const classCount = this.lossWeights.length;
    const places = sequence(this.jury.rows.length);
    const folds: ReturnType<Weighing["logits"]>[] = [];
    for (let fold = 0; fold < ESTIMATE_FOLDS; fold++) {
      const others = places.filter((place) => place % ESTIMATE_FOLDS !== fold);
      const start = evenBlend(this.verdicts.length, classCount);
      folds.push(this.logits(yield* fitBlend(this.contests, start, others, this.lossWeights)));
    }
    const logits = folds[0].logits.map(
      (_, cell) => folds[Math.floor(cell / classCount) % ESTIMATE_FOLDS].logits[cell],
    );
    return scoreJury(this.jury, logits, folds[0].judged);
  }
}

/** The listed members, with their weights scaled up to the former total. */
export function narrowBlend({ weights, biases }: Blend, kept: readonly number[]): Blend {
  const keptWeights = Float64Array.from(kept, (member) => weights[member]);
  const factor = sum(weights) / sum(keptWeights);
  return { weights: keptWeights.map((weight) => weight * factor), biases };
}

/** As integers, with room to spare for rounding up. */
export function quantise({ weights, biases }: Blend): Weighting {
  const unit = Math.max(sum(weights), ...biases.map(Math.abs)) / (0.9 * MAX_TOTAL_WEIGHT * FULL_SCORE);
  return {
    weights: Int32Array.from(weights, (weight) => Math.ceil(weight / (unit * FULL_SCORE))),
    biases: Int32Array.from(biases, (bias) => Math.round(bias / unit)),
    unit,
  };
}
