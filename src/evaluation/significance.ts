// Tests that compare methods over several data sets.

import { sum } from "../core/arrays";
import { HyperboxesError, plural } from "../core/errors";
import { checkOptions, integerIn, numberIn, type Validators } from "../core/options";
import { chiSquaredTail, fCritical, fTail, normalCritical } from "./distributions";
import { type RankOptions, rankMethods, rankValidators, readScores, type ScoreTable } from "./ranks";

export interface SignificanceOptions extends RankOptions {
  /** The significance level. Default 0.05. */
  readonly alpha?: number;
}

export interface BonferroniDunnOptions extends SignificanceOptions {
  /** The column of the method that the others are compared with. Default 0. */
  readonly control?: number;
}

export interface FriedmanResult {
  readonly meanRanks: number[];
  /** Friedman's statistic, with no correction for ties. */
  readonly chiSquared: number;
  readonly chiSquaredPValue: number;
  /** Iman and Davenport's statistic, which the remaining fields judge. Infinite if all data sets agree. */
  readonly f: number;
  readonly criticalF: number;
  readonly pValue: number;
  readonly significant: boolean;
}

export interface BonferroniDunnResult {
  readonly meanRanks: number[];
  readonly criticalDifference: number;
  /** For each method, whether its mean rank is further than the critical difference from the control's. */
  readonly differs: boolean[];
}

export interface SignTestResult {
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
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
