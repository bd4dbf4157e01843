const STEEPEST = 1e20;

/** A non-decreasing map from scores to shares: `base`, plus ramps of [start, slope, rise]. */
export interface Calibration {
  readonly base: number;
  readonly ramps: number[];
}

export interface Observation {
  readonly score: number;
  readonly weight: number;
  readonly isPositive: boolean;
}

interface Run {
  first: number;
  last: number;
  weight: number;
  positive: number;
}

/** Isotonic regression by pooling adjacent violators, interpolated linearly between its steps. */
export function calibrate(observations: Observation[]): Calibration {
  observations.sort((a, b) => a.score - b.score);
  const runs: Run[] = [];
  for (let index = 0; index < observations.length; ) {
    const { score } = observations[index];
    const run = { first: score, last: score, weight: 0, positive: 0 };
    do {
      run.weight += observations[index].weight;
      if (observations[index].isPositive) run.positive += observations[index].weight;
    } while (observations[++index]?.score === score);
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
  const shares = runs.map(({ positive, weight }) => positive / weight);
  const ramps = runs.slice(1).flatMap(({ first }, at) => {
    const rise = shares[at + 1] - shares[at];
    return [runs[at].last, Math.min(STEEPEST, rise / (first - runs[at].last)), rise];
  });
  return { base: shares[0] ?? 0, ramps };
}
