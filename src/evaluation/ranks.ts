import { HyperboxesError, plural, show } from "../core/errors";
import { checkOptions, isList, oneOf, type Validators } from "../core/options";

/** One row for each data set, with one score for each method. */
export type ScoreTable = readonly ArrayLike<number>[];

/** The options of `meanRanks`. */
export interface RankOptions {
  /** For error rates and times. Default `false`. */
  readonly lowerIsBetter?: boolean;
}

export const rankValidators: Validators<RankOptions> = { lowerIsBetter: oneOf(true, false) };

/** Checks a list of scores, and turns them so that higher is better. */
export function readScores(place: string, scores: unknown, { lowerIsBetter }: RankOptions): number[] {
  if (!isList(scores) || scores.length < 2) {
    throw new HyperboxesError(`${place} is ${show(scores)}; expected an array of two or more numbers`);
  }
  return Array.from(scores, (score, at) => {
    if (typeof score === "number" && Number.isFinite(score)) return lowerIsBetter ? -score : score;
    throw new HyperboxesError(`${place}[${at}] is ${show(score)}; expected a finite number`);
  });
}

export function rankMethods(owner: string, scores: ScoreTable, options: RankOptions): number[] {
  if (!Array.isArray(scores) || scores.length < 2) {
    throw new HyperboxesError(
      `${owner}: scores is ${show(scores)}; expected a row for each of two or more data sets`,
    );
  }
  const rows = Array.from(scores, (row, at) => readScores(`${owner}: scores[${at}]`, row, options));
  const totals = rows[0].map(() => 0);
  for (const [at, row] of rows.entries()) {
    if (row.length !== totals.length) {
      throw new HyperboxesError(
        `${owner}: scores[${at}] has ${plural(row.length, "score")}; expected ${totals.length}, as in scores[0]`,
      );
    }
    const ranking = [...row].sort((a, b) => b - a);
    for (const [method, score] of row.entries()) {
      totals[method] += 1 + (ranking.indexOf(score) + ranking.lastIndexOf(score)) / 2;
    }
  }
  return totals.map((total) => total / rows.length);
}

/** Each method's mean rank over the data sets, with 1 the best. Equal scores share the mean of their ranks. */
export function meanRanks(scores: ScoreTable, options: RankOptions = {}): number[] {
  return rankMethods("meanRanks", scores, checkOptions("meanRanks", options, rankValidators));
}
