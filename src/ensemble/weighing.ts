import { sum } from "../arrays";
import { FULL_SCORE, type Kernel, type LineKernel, MAX_TOTAL_WEIGHT } from "../kernel/contract";
import { linesOf } from "../kernel/learn";
import type { OutOfBagScore } from "../model/ensembles";
import type { Weighting } from "../model/weighted-vote";
import type { Steps } from "../steps";
import { type Contests, contestsOf } from "./contests";
import { type Jury, scoreJury, sumVerdicts, type Verdicts } from "./jury";
import { type Blend, evenBlend, type FitSettings, fitBlend } from "./weights";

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
    private readonly products: LineKernel,
    private readonly verdicts: readonly Verdicts[],
    private readonly jury: Jury,
    private readonly contests: Contests,
    private readonly lossWeights: Float64Array,
    private readonly start: Blend,
  ) {}

  static *of(
    kernel: Kernel,
    members: readonly { readonly verdicts: Verdicts }[],
    jury: Jury,
    classWeights: Float64Array,
    { start = evenBlend(members.length, classWeights.length), isRough = false } = {},
  ): Steps<Weighing> {
    const verdicts = members.map((member) => member.verdicts);
    const lossWeights = classWeights.map((weight, label) => weight * jury.classFactors[label]);
    return new Weighing(
      linesOf(kernel),
      verdicts,
      jury,
      yield* contestsOf(verdicts, start.weights, jury, isRough),
      lossWeights,
      start,
    );
  }

  fit(settings?: FitSettings): Steps<Blend> {
    return fitBlend(this.products, this.contests, this.start, this.lossWeights, settings);
  }

  /** From the listed members; by default, from all. */
  *logits(blend: Blend, members = [...this.verdicts.keys()]): Steps<Float64Array> {
    const { weights, biases } = narrowBlend(blend, members);
    const verdicts = members.map((member) => this.verdicts[member]);
    const { sums } = yield* sumVerdicts(verdicts, weights, this.jury.rows.length, biases.length);
    return withBiases(sums, biases);
  }

  /** Each half of the jury is scored by weights that were fitted on the other, since its own would flatter it. */
  *estimate(): Steps<OutOfBagScore | null> {
    const { products, contests, lossWeights, verdicts } = this;
    const [rowCount, classCount] = [this.jury.rows.length, lossWeights.length];
    const even = evenBlend(verdicts.length, classCount);
    const logits = new Float64Array(rowCount * classCount);
    const judged = new Float64Array(rowCount);
    const half = contests.heats.length / 2;
    const middle = contests.heats[half].start;
    for (const [heats, start, end] of [
      [contests.heats.slice(half), 0, middle],
      [contests.heats.slice(0, half), middle, rowCount],
    ] as const) {
      const { weights, biases } = yield* fitBlend(products, { ...contests, heats }, even, lossWeights, {
        isRough: true,
      });
      const found = yield* sumVerdicts(verdicts, weights, rowCount, classCount, start, end);
      logits.set(withBiases(found.sums, biases), start * classCount);
      judged.set(found.judged, start);
    }
    return scoreJury(this.jury, logits, judged);
  }
}

export function heaviest({ weights }: Blend, count: number): number[] {
  return [...weights.keys()].sort((a, b) => weights[b] - weights[a]).slice(0, count);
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
