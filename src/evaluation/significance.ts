// Tests that compare methods over several data sets.

import { sum } from "../core/arrays";
import { HyperboxesError, plural } from "../core/errors";
import { checkOptions, integerIn, numberIn, type Validators } from "../core/options";
import { chiSquaredTail, fCritical, fTail, normalCritical } from "./distributions";
import { type RankOptions, rankMethods, rankValidators, readScores, type ScoreTable } from "./ranks";

/** The options of the statistical tests. */
export interface SignificanceOptions extends RankOptions {
  /** The significance level. Default 0.05. */
  readonly alpha?: number;
}

/** The options of `bonferroniDunnTest`. */
export interface BonferroniDunnOptions extends SignificanceOptions {
  /** The column of the method that the others are compared with. Default 0. */
  readonly control?: number;
}

/** The result of `friedmanTest`, which asks whether any of the methods differ. */
export interface FriedmanResult {
  /** Each method's mean rank over the data sets. The best possible is 1. */
  readonly meanRanks: number[];
  /** Friedman's statistic, with no correction for ties. */
  readonly chiSquared: number;
  /** The p-value of `chiSquared`. */
  readonly chiSquaredPValue: number;
  /** Iman and Davenport's statistic, which the remaining fields judge. Infinite if all data sets agree. */
  readonly f: number;
  /** The value of `f` above which the methods differ at the level `alpha`. */
  readonly criticalF: number;
  /** The p-value of `f`. */
  readonly pValue: number;
  /** Whether the methods differ at the level `alpha`. */
  readonly significant: boolean;
}

/** The result of `bonferroniDunnTest`, which asks which methods differ from the control. */
export interface BonferroniDunnResult {
  /** Each method's mean rank over the data sets. The best possible is 1. */
  readonly meanRanks: number[];
  /** The difference in mean rank beyond which a method differs from the control. */
  readonly criticalDifference: number;
  /** For each method, whether its mean rank is further than the critical difference from the control's. */
  readonly differs: boolean[];
}

/** The result of `signTest`, which asks whether a method is better than its rival. */
export interface SignTestResult {
  /** On how many data sets the method is better. */
  readonly wins: number;
  /** On how many the two are equal. */
  readonly ties: number;
  /** On how many the rival is better. */
  readonly losses: number;
  /** How many wins are significant at the level `alpha`. */
  readonly criticalWins: number;
  /** Whether the wins and half the ties reach `criticalWins`. */
  readonly significant: boolean;
}

const DEFAULT_ALPHA = 0.05;

const testValidators: Validators<SignificanceOptions> = { alpha: numberIn(1e-6, 0.5), ...rankValidators };

/** Whether the methods differ at all, by the Friedman test and its Iman-Davenport form. */
export function friedmanTest(scores: ScoreTable, options: SignificanceOptions = {}): FriedmanResult {
  const { alpha = DEFAULT_ALPHA, ...order } = checkOptions("friedmanTest", options, testValidators);
  const meanRanks = rankMethods("friedmanTest", scores, order);
  const [sets, methods] = [scores.length, meanRanks.length];
  // χ² = 12D / (m(m+1)) · Σ (R − (m+1)/2)², and F = (D−1)χ² / (D(m−1) − χ²).
  const squares = sum(meanRanks.map((rank) => (rank - (methods + 1) / 2) ** 2));
  const chiSquared = (12 * sets * squares) / (methods * (methods + 1));
  const f = ((sets - 1) * chiSquared) / (sets * (methods - 1) - chiSquared);
  const freedoms = [methods - 1, (methods - 1) * (sets - 1)] as const;
  const criticalF = fCritical(alpha, freedoms);
  return {
    meanRanks,
    chiSquared,
    chiSquaredPValue: chiSquaredTail(chiSquared, methods - 1),
    f,
    criticalF,
    pValue: fTail(f, freedoms),
    significant: f > criticalF,
  };
}

/** Which methods differ from a control. It is the follow-up to a significant `friedmanTest`. */
export function bonferroniDunnTest(
  scores: ScoreTable,
  options: BonferroniDunnOptions = {},
): BonferroniDunnResult {
  const owner = "bonferroniDunnTest";
  const methods = rankMethods(owner, scores, {}).length;
  const validators: Validators<BonferroniDunnOptions> = {
    control: integerIn(0, methods - 1),
    ...testValidators,
  };
  const { alpha = DEFAULT_ALPHA, control = 0, ...order } = checkOptions(owner, options, validators);
  const meanRanks = rankMethods(owner, scores, order);
  // CD = q · √(m(m+1) / 6D), with α shared between both tails of m − 1 comparisons.
  const criticalDifference =
    normalCritical(alpha / (2 * (methods - 1))) * Math.sqrt((methods * (methods + 1)) / (6 * scores.length));
  const differs = meanRanks.map((rank) => Math.abs(rank - meanRanks[control]) > criticalDifference);
  return { meanRanks, criticalDifference, differs };
}

/** Whether one method beats a rival on significantly many data sets. One-sided, by the normal approximation. */
export function signTest(
  scores: ArrayLike<number>,
  rivalScores: ArrayLike<number>,
  options: SignificanceOptions = {},
): SignTestResult {
  const { alpha = DEFAULT_ALPHA, ...order } = checkOptions("signTest", options, testValidators);
  const own = readScores("signTest: scores", scores, order);
  const rival = readScores("signTest: rivalScores", rivalScores, order);
  const sets = own.length;
  if (rival.length !== sets) {
    throw new HyperboxesError(
      `signTest: rivalScores has ${plural(rival.length, "score")}; expected ${sets}, as in scores`,
    );
  }
  const wins = own.filter((score, at) => score > rival[at]).length;
  const ties = own.filter((score, at) => score === rival[at]).length;
  const criticalWins = sets / 2 + (normalCritical(alpha) * Math.sqrt(sets)) / 2;
  return {
    wins,
    ties,
    losses: sets - wins - ties,
    criticalWins,
    significant: wins + ties / 2 >= criticalWins,
  };
}
