// The score on the newest rows, each taken before the model learnt it.

import { sum } from "../../core/arrays";
import type { OutOfBagScore } from "../../fitted/fit-record";
import { scoreForecasts } from "../../learning/out-of-bag";
import { labelsOf } from "./memory";
import { SCORE } from "./settings";
import type { Mixable, Streaming } from "./state";

/** Row by row and class by class. A class that came after a row was scored has 0. */
export function probabilitiesOfRows({ classes, stream }: Streaming<Mixable>): Float64Array {
  const probabilities = new Float64Array(stream.scored.length * classes.length);
  const numbers = new Map(classes.map((label, number) => [label, number]));
  for (const [row, own] of stream.scored.entries()) {
    for (const [at, label] of own.classes.entries())
      probabilities[row * classes.length + (numbers.get(label) ?? 0)] = own.probabilities[at];
  }
  return probabilities;
}

function scoreOfRows(model: Streaming<Mixable>): OutOfBagScore | null {
  const { classes, stream } = model;
  return scoreForecasts({
    probabilities: probabilitiesOfRows(model),
    classCount: classes.length,
    labels: labelsOf(stream.scored, classes),
    weights: Float64Array.from(stream.scored, ({ weight }) => weight),
  });
}

/** A saved score stands for the rows that the window still lacks. */
function pooled(own: OutOfBagScore, saved: OutOfBagScore): OutOfBagScore {
  const counts = [own.rows, Math.min(saved.rows, SCORE.rows - own.rows)];
  const mean = (first: number, second: number) => (counts[0] * first + counts[1] * second) / sum(counts);
  const rocAuc = own.rocAuc ?? saved.rocAuc;
  return Object.freeze({
    accuracy: mean(own.accuracy, saved.accuracy),
    weightedF1: mean(own.weightedF1, saved.weightedF1),
    ...(rocAuc !== undefined && { rocAuc: mean(rocAuc, saved.rocAuc ?? rocAuc) }),
    logLoss: mean(own.logLoss ?? 0, saved.logLoss ?? 0),
    rows: sum(counts),
  });
}

/** Null if no row has been scored since the last fit or drift. */
export function recentScoreOf(model: Streaming<Mixable>): OutOfBagScore | null {
  const own = scoreOfRows(model);
  const { savedScore } = model.stream;
  return own && savedScore ? pooled(own, savedScore) : (own ?? savedScore);
}
