// Scores of what `predictProba` returns. Rows with a `null` label are passed over.

import { sequence } from "../core/arrays";
import { HyperboxesError, plural, show } from "../core/errors";
import { isList, numberIn } from "../core/options";
import {
  averagePrecisionOf,
  type Forecasts,
  logLossOf,
  rocAucOf,
  squaredErrorOf,
} from "../core/probability-scores";
import { classesOf, classNumbers, type Label, readLabels } from "../data/labels";
import { readTargets, type Targets } from "./targets";

/** For each row, the probability of each class. */
export type Probabilities = ArrayLike<ArrayLike<number>>;

function checkRow(shares: unknown, row: number, classCount: number): ArrayLike<number> {
  if (isList(shares) && shares.length === classCount && Array.from(shares).every(numberIn(0, 1).test))
    return shares as ArrayLike<number>;
  throw new HyperboxesError(
    `probabilities row ${row} is ${show(shares)}; expected ${plural(classCount, "number")} from 0 to 1, one for each class`,
    { row },
  );
}

/** A label that is not among `classes` is one more class, whose probability is always 0. */
function readForecasts(y: Targets, given: Probabilities, classes: readonly Label[]): Forecasts {
  const targets = readTargets(y);
  if (!isList(classes) || classes.length === 0 || new Set(classes).size < classes.length)
    throw new HyperboxesError(`classes is ${show(classes)}; expected the model's classes, each once`);
  if (!isList(given) || given.length !== targets.length)
    throw new HyperboxesError(
      `probabilities is ${show(given)}; expected ${plural(targets.length, "row")}, one for each label of y`,
    );
  readLabels(targets, targets.length, classes.at(-1), true);
  const rows = sequence(targets.length).filter((row) => targets[row] !== null);
  const truths = targets.filter((label) => label !== null);
  const all = [...new Set([...classes, ...classesOf(truths)])];
  const probabilities = new Float64Array(rows.length * all.length);
  for (const [at, row] of rows.entries())
    probabilities.set(checkRow(given[row], row, classes.length), at * all.length);
  const weights = new Uint8Array(rows.length).fill(1);
  return { probabilities, classCount: all.length, labels: classNumbers(truths, all), weights };
}

function requireDefined(score: number, problem: string): number {
  if (Number.isNaN(score)) throw new HyperboxesError(problem);
  return score;
}

/**
 * The area under the ROC curve: how often a row of a class gets a higher probability of it than a row of another class.
 * With more than two classes, each is taken against the rest, and weighted by its size.
 */
export function rocAuc(y: Targets, probabilities: Probabilities, classes: readonly Label[]): number {
  const score = rocAucOf(readForecasts(y, probabilities, classes));
  return requireDefined(score, "y holds one class; rocAuc expects at least two");
}

/**
 * The area under the precision-recall curve. With two classes, the second of `classes` is the one sought.
 * With more, each is taken against the rest, and weighted by its size.
 */
export function averagePrecision(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
): number {
  const score = averagePrecisionOf(readForecasts(y, probabilities, classes));
  return requireDefined(score, `y has no row of ${show(classes[1])}; averagePrecision expects at least one`);
}

/** The mean of −ln(the true class's probability). Lower is better. */
export function logLoss(y: Targets, probabilities: Probabilities, classes: readonly Label[]): number {
  return logLossOf(readForecasts(y, probabilities, classes));
}

/** The mean squared error of the probabilities: of one class if there are two, and otherwise summed over all. Lower is better. */
export function brierScore(y: Targets, probabilities: Probabilities, classes: readonly Label[]): number {
  const forecasts = readForecasts(y, probabilities, classes);
  return squaredErrorOf(forecasts) / (forecasts.classCount === 2 ? 2 : 1);
}
