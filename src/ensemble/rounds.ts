// Candidates are drawn in rounds, so that later ones can use what the earlier ones showed.

import type { Kernel } from "../kernel/contract";
import { softmaxRows } from "../math";
import { Random } from "../random";
import type { Steps } from "../steps";
import { drawCandidate, type Effort, type Judged, type Trial, trainAndJudge } from "./candidate";
import type { Jury } from "./jury";
import { Screening } from "./relevance";
import { drawWeighted, featureStream } from "./sampling";
import { heaviest, Weighing } from "./weighing";

const ROUNDS = 3;
/** Among many noise columns, the first rounds mostly go to finding the others. */
const SPARSE_ROUNDS = 5;
/** The share of draws that ignores the evidence of relevance. */
const FIRST_EXPLORATION = 0.25;
const LATER_EXPLORATION = 0.05;
/** With a smaller jury, breeding from the heaviest candidates fits its noise. */
const LEAST_ROWS_TO_BREED = 2500;
const BRED_SHARE = 0.8;
/** The heaviest few predict well enough to show which errors a column could explain. */
const RETEST_MEMBERS = 16;

/** Retests any doubtful columns, and returns each candidate's chance to be a parent. */
function* learnFrom(
  kernel: Kernel,
  candidates: readonly Judged[],
  jury: Jury,
  screening: Screening,
): Steps<Float64Array> {
  const classCount = jury.classFactors.length;
  const weighing = yield* Weighing.of(kernel, candidates, jury, new Float64Array(classCount).fill(1), {
    isRough: true,
  });
  const blend = yield* weighing.fit({ isRough: true });
  if (screening.hasDoubts) {
    const logits = yield* weighing.logits(blend, heaviest(blend, RETEST_MEMBERS));
    yield* screening.retest(softmaxRows(logits, classCount));
  }
  return blend.weights.map((weight) => weight * Math.sqrt(weight));
}

/** The candidates, each at the place of its stream. `reaches` is the share of the whole fit that is done afterwards. */
export function* tryCandidates(
  kernel: Kernel,
  trial: Trial,
  jury: Jury,
  count: number,
  effort: Effort,
  reaches: number,
): Steps<Judged[]> {
  const { options } = trial;
  const screening = yield* Screening.of(trial.set, jury);
  const candidates: Judged[] = [];
  const roundCount = () => (screening.isSparse ? SPARSE_ROUNDS : ROUNDS);
  const size = Math.ceil(count / ROUNDS);
  for (let round = 0; round < roundCount(); round++) {
    const draw = (first: number, end: number, fitness: Float64Array | null) => {
      const relevance = screening.relevance(round === 0 ? FIRST_EXPLORATION : LATER_EXPLORATION);
      return Array.from({ length: end - first }, (_, index) => {
        const stream = round * size + first + index;
        const random = new Random(options.seed ?? 0, featureStream(stream));
        const parent = fitness && candidates[drawWeighted(random, fitness, 1)[0]].candidate;
        return { candidate: drawCandidate(stream, random, relevance, options, parent), ...effort };
      });
    };
    const breeds = round > 0 && screening.hasSignal && jury.rows.length >= LEAST_ROWS_TO_BREED;
    // Those without a parent need not wait for the weights, so workers try them in the meantime.
    const earlyCount = breeds ? Math.round((1 - BRED_SHARE) * size) : 0;
    const early = breeds ? yield* trainAndJudge(trial, draw(0, earlyCount, null), 0, true) : [];
    const fitness =
      breeds || (round > 0 && screening.hasDoubts)
        ? yield* learnFrom(kernel, candidates, jury, screening)
        : null;
    const share = (round + 1) / Math.max(round + 1, roundCount());
    const late = yield* trainAndJudge(
      trial,
      draw(earlyCount, size, breeds ? fitness : null),
      reaches * share,
    );
    for (const judged of [...early, ...late]) candidates[judged.candidate.stream] = judged;
  }
  return candidates;
}
