import { sequence, sum } from "../arrays";
import { FULL_SCORE, MAX_TOTAL_WEIGHT } from "../kernel/contract";
import type { OutOfBagScore } from "../model/ensembles";
import type { Weighting } from "../model/weighted-vote";
import { finish, inParallel, type Steps, type Task } from "../steps";
import { type Contests, contestsOf } from "./contests";
import { type Jury, scoreJury, sumVerdicts, type Verdicts } from "./jury";
import { type Blend, evenBlend, type FitSettings, fitBlend } from "./weights";

interface FitJob {
  readonly start: Blend;
  readonly rows: Int32Array;
}

export const blendTask: Task<{ contests: Contests; lossWeights: Float64Array }, FitJob, Blend> = {
  name: "blend",
  run: (_, { contests, lossWeights }, { start, rows }) =>
    finish(fitBlend(contests, start, rows, lossWeights)),
};

function withBiases(sums: Float64Array, biases: Float64Array): Float64Array {
  for (let cell = 0; cell < sums.length; ) {
    for (let label = 0; label < biases.length; label++, cell++)
      sums[cell] = sums[cell] / FULL_SCORE + biases[label];
  }
  return sums;
}

/** Some members' out-of-bag verdicts, and what can be fitted to them. */
export class Weighing {
  private constructor(
    private readonly verdicts: readonly Verdicts[],
    private readonly jury: Jury,
    private readonly contests: Contests,
    private readonly lossWeights: Float64Array,
    private readonly start: Blend,
  ) {}

  static *of(
    members: readonly { readonly verdicts: Verdicts }[],
    jury: Jury,
    classWeights: Float64Array,
    { start = evenBlend(members.length, classWeights.length), isRough = false } = {},
  ): Steps<Weighing> {
    const verdicts = members.map((member) => member.verdicts);
    const lossWeights = classWeights.map((weight, label) => weight * jury.classFactors[label]);
    return new Weighing(
      verdicts,
      jury,
      yield* contestsOf(verdicts, start.weights, jury, isRough),
      lossWeights,
      start,
    );
  }

  fit(settings?: FitSettings): Steps<Blend> {
    return fitBlend(this.contests, this.start, sequence(this.jury.rows.length), this.lossWeights, settings);
  }

  *logits({ weights, biases }: Blend): Steps<{ logits: Float64Array; judged: Float64Array }> {
    const { sums, judged } = yield* sumVerdicts(this.verdicts, weights, this.jury.rows.length, biases.length);
    return { logits: withBiases(sums, biases), judged };
  }

  /** Each row is scored by weights that were fitted without it, which would otherwise flatter it. */
  *estimate(): Steps<OutOfBagScore | null> {
    const { contests, lossWeights } = this;
    const classCount = lossWeights.length;
    const places = sequence(this.jury.rows.length);
    const start = evenBlend(this.verdicts.length, classCount);
    const jobs = [0, 1].map((half) => ({ start, rows: places.filter((place) => place % 2 !== half) }));
    const [forEven, forOdd] = yield* inParallel(blendTask, { contests, lossWeights }, jobs, 0);
    const { logits, judged } = yield* this.logits(forEven);
    const odd = (yield* this.logits(forOdd)).logits;
    for (let cell = classCount; cell < logits.length; cell += 2 * classCount)
      logits.set(odd.subarray(cell, cell + classCount), cell);
    return scoreJury(this.jury, logits, judged);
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
