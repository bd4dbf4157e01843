// Scores of what `predictProba` returns. Rows with a `null` label are passed over.

import { HyperboxesError, show } from "../core/errors";
import { checkOptions } from "../core/options";
import { averagePrecisionOf, logLossOf, rocAucOf, squaredErrorOf } from "../core/probability-scores";
import type { Label } from "../data/labels";
import { type Probabilities, type RankingOptions, rankingValidators, readForecasts } from "./forecasts";
import type { Targets } from "./targets";
import { checkScoreOptions, type ScoreOptions } from "./weights";

function requireDefined(score: number, problem: string): number {
  if (Number.isNaN(score)) throw new HyperboxesError(problem);
  return score;
}

/**
 * The area under the ROC curve: how often a row of a class gets a higher probability of it than a row of another class.
 * With more than two classes and no `label`, each is taken against the rest, and weighted by its size.
 */
export function rocAuc(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: RankingOptions = {},
): number {
  const checked = checkOptions("rocAuc", options, rankingValidators);
  const score = rocAucOf(readForecasts("rocAuc", y, probabilities, classes, checked));
  const found = checked.label === undefined ? "one class" : `only or never ${show(checked.label)}`;
  return requireDefined(score, `y holds ${found}; rocAuc expects at least two`);
}

/**
 * The area under the precision-recall curve of the class `label`. By default that is the second of two `classes`.
 * With more, each is taken against the rest, and weighted by its size.
 */
export function averagePrecision(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: RankingOptions = {},
): number {
  const checked = checkOptions("averagePrecision", options, rankingValidators);
  const score = averagePrecisionOf(readForecasts("averagePrecision", y, probabilities, classes, checked));
  const sought = show(checked.label ?? classes[1]);
  return requireDefined(score, `y has no row of ${sought}; averagePrecision expects at least one`);
}

/** The mean of −ln(the true class's probability). Lower is better. */
export function logLoss(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: ScoreOptions = {},
): number {
  return logLossOf(
    readForecasts("logLoss", y, probabilities, classes, checkScoreOptions("logLoss", options)),
  );
}

/** The mean squared error of the probabilities: of one class if there are two, and otherwise summed over all. Lower is better. */
export function brierScore(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: ScoreOptions = {},
): number {
  const checked = checkScoreOptions("brierScore", options);
  const forecasts = readForecasts("brierScore", y, probabilities, classes, checked);
  return squaredErrorOf(forecasts) / (forecasts.classCount === 2 ? 2 : 1);
}
