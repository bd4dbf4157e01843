// Reads what `predictProba` and `crossValidate` return, beside the true labels.

import { sequence } from "../core/arrays";
import { HyperboxesError, optionError, plural, show, showList } from "../core/errors";
import { isList, type Validator, type Validators } from "../core/options";
import type { Forecasts } from "../core/probability-scores";
import { classesOf, classNumbers, isLabel, type Label, readLabels } from "../data/labels";
import { readTargets, type Targets } from "./targets";
import { type ScoreOptions, scoreValidators, weightsOf } from "./weights";

/** For each row, the probability of each class. A row that is `null` was not predicted, and is passed over. */
export type Probabilities = ArrayLike<ArrayLike<number> | null>;

/** The options of `rocAuc` and `averagePrecision`. */
export interface RankingOptions extends ScoreOptions {
  /** The class that is sought. It is taken against all the others together. */
  readonly label?: Label;
}

const labelValidator: Validator = { accepts: "one of the classes", test: isLabel };

export const rankingValidators: Validators<RankingOptions> = { ...scoreValidators, label: labelValidator };

export function requireClass(owner: string, label: Label | undefined, classes: readonly Label[]): void {
  if (label === undefined || classes.includes(label)) return;
  throw optionError(`${owner}: option label is ${show(label)}; the classes are ${showList(classes)}`);
}

function checkRow(shares: unknown, row: number, classCount: number): ArrayLike<number> {
  const isProbability = (share: unknown) => typeof share === "number" && share >= 0 && share <= 1;
  if (isList(shares) && shares.length === classCount) {
    let label = 0;
    while (label < classCount && isProbability(shares[label])) label++;
    if (label === classCount) return shares as ArrayLike<number>;
  }
  throw new HyperboxesError(
    `probabilities row ${row} is ${show(shares)}; expected ${plural(classCount, "number")} from 0 to 1, one for each class`,
    { row },
  );
}

/** The same rows with two classes, of which the second is `label`. */
export function againstRest(forecasts: Forecasts, label: number): Forecasts {
  const { classCount, labels, weights } = forecasts;
  const probabilities = new Float64Array(2 * labels.length);
  const isSought = new Uint8Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    const share = forecasts.probabilities[row * classCount + label];
    probabilities[2 * row] = 1 - share;
    probabilities[2 * row + 1] = share;
    isSought[row] = Number(labels[row] === label);
  }
  return { probabilities, classCount: 2, labels: isSought, weights };
}

/** A label that is not among `classes` is one more class, whose probability is always 0. */
export function readForecasts(
  owner: string,
  y: Targets,
  given: Probabilities,
  classes: readonly Label[],
  options: RankingOptions,
): Forecasts {
  const targets = readTargets(y);
  if (!isList(classes) || classes.length === 0 || new Set(classes).size < classes.length)
    throw new HyperboxesError(`classes is ${show(classes)}; expected the model's classes, each once`);
  if (!isList(given) || given.length !== targets.length)
    throw new HyperboxesError(
      `probabilities is ${show(given)}; expected ${plural(targets.length, "row")}, one for each label of y`,
    );
  readLabels(targets, targets.length, classes.at(-1), true);
  requireClass(owner, options.label, classes);
  const weights = weightsOf(options, targets.length);
  const rows = sequence(targets.length).filter(
    (row) => targets[row] !== null && given[row] !== null && weights[row] > 0,
  );
  if (rows.length === 0)
    throw new HyperboxesError(
      `${owner}: no row that counts has both a label and probabilities; expected one`,
    );
  const truths = Array.from(rows, (row) => targets[row] as Label);
  const all = [...new Set([...classes, ...classesOf(truths)])];
  const probabilities = new Float64Array(rows.length * all.length);
  for (let at = 0; at < rows.length; at++)
    probabilities.set(checkRow(given[rows[at]], rows[at], classes.length), at * all.length);
  const forecasts = {
    probabilities,
    classCount: all.length,
    labels: classNumbers(truths, all),
    weights: Float64Array.from(rows, (row) => weights[row]),
  };
  return options.label === undefined ? forecasts : againstRest(forecasts, all.indexOf(options.label));
}
