// The contributions of a model that answers by the nearest box. Its score is a sum over its members, so each member
// is walked by itself, through its own few columns and from its own stand-ins.

import { sequence, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { readFeatures } from "../../data/features";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import { type Attribution, contrastOf, remembering } from "./contributions";
import { drawStandIns } from "./stand-ins";
import { addCredits, Walks } from "./walks";

/** The members share this many stand-ins by their weights, or fewer where a row would need too many scores. */
const STAND_INS = 128;
const MOST_SCORES_A_ROW = 2048;
const LEAST_STAND_INS = 2;

/** How many stand-ins there are for walks through this many columns. */
export function standInCountOf(columns: number): number {
  return Math.max(LEAST_STAND_INS, Math.min(STAND_INS, Math.floor(MOST_SCORES_A_ROW / (2 * columns))));
}

/** Whether its scores are logits. If not, they are the probabilities. */
export function scoresLogits(scorer: BoxScorer): boolean {
  return "logits" in scorer;
}

function combined(scores: ArrayLike<number>, factors: readonly number[]): Float64Array {
  const totals = new Float64Array(scores.length / factors.length);
  for (let row = 0, cell = 0; row < totals.length; row++)
    for (let label = 0; label < factors.length; label++) totals[row] += factors[label] * scores[cell++];
  return totals;
}

/** The score that is explained is the sum of the classes' scores times their `factors`. */
export function attributeScores(
  kernel: Kernel,
  fitted: Fitted<BoxScorer>,
  factors: readonly number[],
): Attribution {
  const { scorer, encoder } = fitted;
  const { members, weights } = scorer;
  const voting = [...members.keys()].filter(
    (member) => weights[member] > 0 && members[member].labels.length > 0,
  );
  const totalWeight = sum(voting.map((member) => weights[member]));
  const meanWidth =
    sum(voting.map((member) => weights[member] * members[member].features.length)) / totalWeight;
  const counts = voting.map((member) =>
    Math.ceil((standInCountOf(meanWidth) * weights[member]) / totalWeight),
  );
  const standIns = scorer.prepare(encoder.encode(readFeatures(encoder, drawStandIns(fitted, sum(counts)))));
  const { unit, biases } = scorer.explainedTerms(totalWeight);
  const random = new Random(0);
  let drawn = 0;
  const walkers = voting.map((member, at) => {
    const { features } = members[member];
    const own = factors.map((factor) => factor * unit * weights[member]);
    const score = (samples: Samples) => combined(scorer.scoresOf(kernel, member, samples), own);
    const rows = new Int32Array(counts[at]).map(() => drawn++);
    return { features, score, walks: new Walks(pickSamples(standIns, rows, features), score, random) };
  });
  return {
    baseline: combined(biases, factors)[0] + sum(walkers.map(({ walks }) => walks.baseline)),
    valuesOf(samples) {
      const [prepared, rows] = [scorer.prepare(samples), sequence(samples.rows)];
      const values = new Float64Array(samples.rows * encoder.columns.length);
      for (const { features, score, walks } of walkers)
        addCredits(
          values,
          encoder.columns.length,
          features,
          walks.creditsOf(pickSamples(prepared, rows, features), score),
        );
      return values;
    },
  };
}

export const attributeMembers = /* @__PURE__ */ remembering<Fitted<BoxScorer>>((kernel, fitted, label) => {
  const { scorer, classes } = fitted;
  const factors = scoresLogits(scorer)
    ? contrastOf(label, classes.length)
    : classes.map((_, own) => Number(own === label));
  return attributeScores(kernel, fitted, factors);
});
