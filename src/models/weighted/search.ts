// Candidates are drawn in rounds, so that later ones can use what the earlier ones showed.

import { softmaxRows } from "../../core/math";
import { Random } from "../../core/random";
import { drawWeighted, featureStream } from "../../data/sampling";
import type { TrainingKernel } from "../../kernel/contract/training";
import type { ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import {
  drawCandidate,
  type RowBudget,
  type SearchContext,
  scoresOf,
  type TrainedCandidate,
  trainCandidates,
} from "./candidate";
import { fitCoefficients } from "./coefficients";
import { Screening } from "./relevance";
import {
  BRED_SHARE,
  FIRST_EXPLORATION,
  LATER_EXPLORATION,
  LEAST_ROWS_TO_BREED,
  RETEST_MEMBERS,
  ROUNDS,
  SPARSE_ROUNDS,
} from "./settings";
import { heaviest, logitsOf, stackingOf } from "./stacking";

/** Retests any doubtful columns, and returns each candidate's chance to be a parent. */
function* learnFrom(
  kernel: TrainingKernel,
  candidates: readonly TrainedCandidate[],
  validation: ValidationRows,
  screening: Screening,
): Steps<Float64Array> {
  const classCount = validation.classFactors.length;
  const equal = new Float64Array(classCount).fill(1);
  const stacking = yield* stackingOf(kernel, scoresOf(candidates), validation, equal, { isRough: true });
  const coefficients = yield* fitCoefficients(stacking, { isRough: true });
  if (screening.hasDoubts) {
    const logits = yield* logitsOf(stacking, coefficients, heaviest(coefficients, RETEST_MEMBERS));
    yield* screening.retest(softmaxRows(logits, classCount));
  }
  return coefficients.weights.map((weight) => weight * Math.sqrt(weight));
}

/** The candidates, each at the place of its stream. `reaches` is the share of the whole fit that is done afterwards. */
export function* tryCandidates(
  kernel: TrainingKernel,
  context: SearchContext,
  validation: ValidationRows,
  count: number,
  budget: RowBudget,
  reaches: number,
): Steps<TrainedCandidate[]> {
  const { options } = context;
  const screening = yield* Screening.of(context.set, validation);
  const candidates: TrainedCandidate[] = [];
  const roundCount = () => (screening.isSparse ? SPARSE_ROUNDS : ROUNDS);
  const size = Math.ceil(count / ROUNDS);
  for (let round = 0; round < roundCount(); round++) {
    const draw = (first: number, end: number, fitness: Float64Array | null) => {
      const relevance = screening.relevance(round === 0 ? FIRST_EXPLORATION : LATER_EXPLORATION);
      return Array.from({ length: end - first }, (_, index) => {
        const stream = round * size + first + index;
        const random = new Random(options.seed ?? 0, featureStream(stream));
        const parent = fitness && candidates[drawWeighted(random, fitness, 1)[0]].candidate;
        return { candidate: drawCandidate(stream, random, relevance, options, parent), ...budget };
      });
    };
    const breeds = round > 0 && screening.hasSignal && validation.rows.length >= LEAST_ROWS_TO_BREED;
    // Those without a parent need not wait for the weights, so workers try them in the meantime.
    const earlyCount = breeds ? Math.round((1 - BRED_SHARE) * size) : 0;
    const early = breeds ? yield* trainCandidates(context, draw(0, earlyCount, null), 0, true) : [];
    const fitness =
      breeds || (round > 0 && screening.hasDoubts)
        ? yield* learnFrom(kernel, candidates, validation, screening)
        : null;
    const share = (round + 1) / Math.max(round + 1, roundCount());
    const jobs = draw(earlyCount, size, breeds ? fitness : null);
    const late = yield* trainCandidates(context, jobs, reaches * share);
    for (const trained of [...early, ...late]) candidates[trained.candidate.stream] = trained;
  }
  return candidates;
}
