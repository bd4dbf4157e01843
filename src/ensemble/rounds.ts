// Candidates are drawn in rounds, so that later ones can use what the earlier ones showed.

import { softmaxRows } from "../math";
import { Random } from "../random";
import type { Steps } from "../steps";
import { drawCandidate, type Judged, type Trial, trainAndJudge } from "./candidate";
import type { Jury } from "./jury";
import { Screening } from "./relevance";
import { drawWeighted, featureStream } from "./sampling";
import { Weighing } from "./weighing";

const ROUNDS = 3;
/** Among many noise columns, the first rounds mostly go to finding the others. */
const SPARSE_ROUNDS = 5;
/** The share of draws that ignores the evidence of relevance. */
const FIRST_EXPLORATION = 0.25;
const LATER_EXPLORATION = 0.05;
/** With a smaller jury, breeding from the heaviest candidates fits its noise. */
const LEAST_ROWS_TO_BREED = 2500;
const BRED_SHARE = 0.8;

/** `reaches` is the share of the whole fit that is done afterwards. */
export function* tryCandidates(
  trial: Trial,
  jury: Jury,
  count: number,
  mostRows: number,
  reaches: number,
): Steps<Judged[]> {
  const { options } = trial;
  const { classCount } = trial.set;
  const screening = new Screening(trial.set, jury);
  const candidates: Judged[] = [];
  for (let round = 0; round < (screening.isSparse ? SPARSE_ROUNDS : ROUNDS); round++) {
    const breeds = round > 0 && screening.hasSignal && jury.rows.length >= LEAST_ROWS_TO_BREED;
    let fitness: Float64Array | null = null;
    if (breeds || (round > 0 && screening.hasDoubts)) {
      const weighing = yield* Weighing.of(candidates, jury, new Float64Array(classCount).fill(1), {
        isRough: true,
      });
      const blend = yield* weighing.fit({ isRough: true });
      if (breeds) fitness = blend.weights.map((weight) => weight * Math.sqrt(weight));
      if (screening.hasDoubts)
        screening.retest(softmaxRows((yield* weighing.logits(blend)).logits, classCount));
    }
    const relevance = screening.relevance(round === 0 ? FIRST_EXPLORATION : LATER_EXPLORATION);
    const drawn = Array.from({ length: Math.ceil(count / ROUNDS) }, (_, index) => {
      const stream = candidates.length + index;
      const random = new Random(options.seed ?? 0, featureStream(stream));
      const parent =
        fitness && random.next() < BRED_SHARE
          ? candidates[drawWeighted(random, fitness, 1)[0]].candidate
          : null;
      return { candidate: drawCandidate(stream, random, relevance, options, parent), mostRows };
    });
    const rounds = Math.max(round + 1, screening.isSparse ? SPARSE_ROUNDS : ROUNDS);
    for (const judged of yield* trainAndJudge(trial, drawn, (reaches * (round + 1)) / rounds))
      candidates.push(judged);
  }
  return candidates;
}
