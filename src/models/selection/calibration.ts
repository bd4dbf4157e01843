import { firstAbove } from "../../core/arrays";

const STEEPEST = 1e20;

/** A non-decreasing map from scores to shares: `base`, plus ramps of [start, slope, rise]. */
export interface Calibration {
  readonly base: number;
  readonly ramps: number[];
}

/** Each row's score, how often it counts, and its class. */
export interface Observations {
  readonly scores: Float64Array;
  readonly weights: Float32Array;
  readonly labels: Int32Array;
}

interface Run {
  first: number;
  last: number;
  weight: number;
  positive: number;
}

/**
 * In rising order, a run for each score of a positive row, and one for the negative rows between two such scores,
 * which would be pooled anyway. So only the positive rows are sorted, and among many classes they are few.
 */
function firstRuns({ scores, weights, labels }: Observations, positive: number): Run[] {
  const positives: number[] = [];
  for (let row = 0; row < scores.length; row++) if (labels[row] === positive) positives.push(scores[row]);
  const marks = new Float64Array(positives).sort();
  const runs = new Array<Run | undefined>(2 * marks.length + 1);
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row];
    const place = firstAbove(marks, score);
    const slot = 2 * place - Number(place > 0 && marks[place - 1] === score);
    const run = runs[slot] ?? { first: score, last: score, weight: 0, positive: 0 };
    if (score < run.first) run.first = score;
    if (score > run.last) run.last = score;
    run.weight += weights[row];
    if (labels[row] === positive) run.positive += weights[row];
    runs[slot] = run;
  }
  return runs.filter((run) => run !== undefined);
}

/** Isotonic regression by pooling adjacent violators, interpolated linearly between its steps. */
export function calibrate(observations: Observations, positive: number): Calibration {
  const runs: Run[] = [];
  for (const run of firstRuns(observations, positive)) {
    for (
      let before = runs.at(-1);
      before && before.positive * run.weight >= run.positive * before.weight;
      before = runs.at(-1)
    ) {
      run.first = before.first;
      run.weight += before.weight;
      run.positive += before.positive;
      runs.pop();
    }
    runs.push(run);
  }
  const shareOf = (run: Run) => run.positive / run.weight;
  const ramps: number[] = [];
  for (let at = 1; at < runs.length; at++) {
    const [start, rise] = [runs[at - 1].last, shareOf(runs[at]) - shareOf(runs[at - 1])];
    ramps.push(start, Math.min(STEEPEST, rise / (runs[at].first - start)), rise);
  }
  return { base: runs.length > 0 ? shareOf(runs[0]) : 0, ramps };
}
