// From probabilities to a decision: a row is flagged if its probability of one class reaches a threshold.

import { firstAbove, sum } from "../core/arrays";
import { HyperboxesError, optionError, show, showList } from "../core/errors";
import { checkOptions, isRecord, numberIn, positiveUpTo, type Validators } from "../core/options";
import type { Forecasts } from "../core/probability-scores";
import { roundestBetween, significant } from "../core/wording";
import type { Label } from "../data/labels";
import { type Probabilities, type RankingOptions, rankingValidators, readForecasts } from "./forecasts";
import type { Targets } from "./targets";

/** What happens if the rows whose probability is `threshold` or more are flagged. */
export interface ThresholdScore {
  /** The least probability at which a row is flagged. */
  readonly threshold: number;
  /** The share of the flagged rows that are of the class. */
  readonly precision: number;
  /** The share of the class's rows that are flagged. */
  readonly recall: number;
  /** The harmonic mean of precision and recall. */
  readonly f1: number;
  /** The share of the other classes' rows that are flagged. */
  readonly falsePositiveRate: number;
  /** The share of all rows that are flagged. */
  readonly flagged: number;
}

/** Give at most one of `minRecall`, `minPrecision` and `costs`. With none, the best F1 decides. */
export interface ThresholdOptions extends RankingOptions {
  /** Asks for the highest threshold that finds at least this share of the class. */
  readonly minRecall?: number;
  /** Asks for the threshold that finds most of the class while at least this share of the flagged rows are right. */
  readonly minPrecision?: number;
  /** Asks for the lowest total cost, given that of a row flagged wrongly and that of a row missed. */
  readonly costs?: { readonly falsePositive: number; readonly falseNegative: number };
}

/** The result of `chooseThreshold`. */
export interface ChosenThreshold<L extends Label = Label> extends ThresholdScore {
  /** The class whose probability is to be compared with `threshold`. */
  readonly label: L;
}

const GOALS = ["minRecall", "minPrecision", "costs"] as const;
/** Sums of weights round, so a share may fall this far short of a goal that it meets exactly. */
const TOLERANCE = 1e-12;

const cost = numberIn(0, Number.MAX_VALUE);

const thresholdValidators: Validators<ThresholdOptions> = {
  ...rankingValidators,
  minRecall: positiveUpTo(1),
  minPrecision: positiveUpTo(1),
  costs: {
    accepts: "{ falsePositive, falseNegative }, each a finite number, 0 or more",
    test: (value) =>
      isRecord(value) &&
      Object.keys(value).length === 2 &&
      cost.test(value.falsePositive) &&
      cost.test(value.falseNegative),
  },
};

/** `forecasts` has two classes, of which the second is sought. */
function curveOf({ probabilities, labels, weights }: Forecasts): ThresholdScore[] {
  const scores = Float64Array.from(labels, (_, row) => probabilities[2 * row + 1]);
  const distinct = scores
    .slice()
    .sort()
    .filter((score, at, all) => score !== all[at - 1]);
  const weightAt = [0, 1].map(() => new Float64Array(distinct.length));
  for (let row = 0; row < scores.length; row++)
    weightAt[labels[row]][distinct.length - firstAbove(distinct, scores[row])] += weights[row];
  const [negatives, positives] = weightAt.map(sum);
  let [hits, falseAlarms] = [0, 0];
  return Array.from(distinct.reverse(), (threshold, at) => {
    falseAlarms += weightAt[0][at];
    hits += weightAt[1][at];
    return {
      threshold,
      precision: hits / (hits + falseAlarms),
      recall: hits / positives,
      f1: (2 * hits) / (positives + hits + falseAlarms),
      falsePositiveRate: negatives > 0 ? falseAlarms / negatives : 0,
      flagged: (hits + falseAlarms) / (positives + negatives),
    };
  });
}

function readCurve(
  owner: string,
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: RankingOptions,
): { label: Label; curve: ThresholdScore[] } {
  const label = options.label ?? (classes?.length === 2 ? classes[1] : undefined);
  const forecasts = readForecasts(owner, y, probabilities, classes, { ...options, label });
  if (label === undefined)
    throw optionError(
      `${owner}: option label must name the class that is sought, one of ${showList(classes)}`,
    );
  if (sum(forecasts.labels) === 0)
    throw new HyperboxesError(`y has no row of ${show(label)}; ${owner} expects at least one`);
  return { label, curve: curveOf(forecasts) };
}

/**
 * The scores at each distinct probability of the class `label`, from the highest down. They are the points of the ROC and
 * precision-recall curves. `label` may be left out with two classes, and is then the second.
 */
export function thresholdCurve(
  y: Targets,
  probabilities: Probabilities,
  classes: readonly Label[],
  options: RankingOptions = {},
): ThresholdScore[] {
  const checked = checkOptions("thresholdCurve", options, rankingValidators);
  return readCurve("thresholdCurve", y, probabilities, classes, checked).curve;
}

/** The higher the better, and −Infinity for a threshold that misses the goal. */
function meritOf(
  { minRecall, minPrecision, costs }: ThresholdOptions,
  classShare: number,
): (point: ThresholdScore) => number {
  if (minRecall) return ({ recall }) => (recall >= minRecall - TOLERANCE ? 0 : -Infinity);
  if (minPrecision)
    return ({ precision, recall }) => (precision >= minPrecision - TOLERANCE ? recall : -Infinity);
  if (!costs) return ({ f1 }) => f1;
  return ({ recall, falsePositiveRate }) =>
    costs.falseNegative * classShare * recall - costs.falsePositive * (1 - classShare) * falsePositiveRate;
}

/** A number with few digits that flags the same rows as the threshold at this place of the curve. */
function shortThreshold(curve: readonly ThresholdScore[], at: number): number {
  const { threshold } = curve[at];
  const below = curve[at + 1]?.threshold ?? 0;
  const margin = (Math.min(1, threshold) - below) / 4;
  const short = roundestBetween(below + margin, Math.min(1, threshold) - margin);
  return short > below ? short : threshold;
}

const NONE_FLAGGED = {
  threshold: Infinity,
  precision: 0,
  recall: 0,
  f1: 0,
  falsePositiveRate: 0,
  flagged: 0,
};

/**
 * Picks the probability from which a row is flagged as the class `label`: for the best F1, a least recall or precision, or the
 * lowest cost. Give it probabilities of rows that the model did not train on, such as those of `crossValidate`.
 */
export function chooseThreshold<L extends Label>(
  y: Targets<L>,
  probabilities: Probabilities,
  classes: readonly L[],
  options: ThresholdOptions = {},
): ChosenThreshold<L> {
  const owner = "chooseThreshold";
  const checked = checkOptions(owner, options, thresholdValidators);
  const goals = GOALS.filter((goal) => goal in checked);
  if (goals.length > 1)
    throw optionError(`${owner}: options ${goals.join(" and ")} are given; give only one`);
  const { label, curve: points } = readCurve(owner, y, probabilities, classes, checked);
  // Flagging no row can be the cheapest choice.
  const curve = [NONE_FLAGGED, ...points];
  const merits = curve.map(meritOf(checked, points[points.length - 1].precision));
  const best = merits.reduce((leader, merit, at) => (merit > merits[leader] ? at : leader), 0);
  if (merits[best] === -Infinity) {
    const highest = points.reduce((most, { precision }) => Math.max(most, precision), 0);
    throw new HyperboxesError(
      `${owner}: no threshold reaches a precision of ${checked.minPrecision} for ${show(label)}; the highest is ${significant(highest)}`,
    );
  }
  return { label: label as L, ...curve[best], threshold: shortThreshold(curve, best) };
}
