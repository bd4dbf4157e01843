// Which columns mattered to one answer: the row's contributions, ranked.

import { sum } from "../../core/arrays";
import { exp, log } from "../../core/math";
import type { Place } from "../../core/wording";
import type { Category } from "../../data/columns";
import { encodeRows } from "../../data/intervals";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import type { Attribution } from "./contributions";
import { cellOf } from "./near-box";

/** A probability is taken to lie at least this far from 0 and 1, and log-odds to move by at least `LEAST_MOVE`. */
const LEAST_PROBABILITY = 1e-15;
const LEAST_MOVE = 1e-6;
const LARGEST_LOG_ODDS = 700;

/** What one cell of a row does for the class that is explained. */
export interface FeatureEffect extends Place {
  /** The row's cell. Null if it is missing. */
  readonly value: number | Category | null;
  /** What the cell adds to the score of the class, as `contributions` gives it. */
  readonly contribution: number;
  /** The same as a probability: how much the cell raises that of the class, beside values typical of training. */
  readonly effect: number;
}

/** The mean rise of the probability for each unit of log-odds, on the last `move` of its way to this value. */
function meanSlope(probability: number, move: number): number {
  const end = Math.max(LEAST_PROBABILITY, Math.min(1 - LEAST_PROBABILITY, probability));
  if (Math.abs(move) < LEAST_MOVE) return end * (1 - end);
  const start = 1 / (1 + exp(Math.min(LARGEST_LOG_ODDS, move - log(end / (1 - end)))));
  return (end - start) / move;
}

/** The largest first. `probability` is that of the class, and null if the score is that probability itself. */
export function featureEffects(
  fitted: Fitted,
  table: Table,
  attribution: Attribution,
  probability: number | null,
): FeatureEffect[] {
  const { encoder, scorer } = fitted;
  const values = attribution.valuesOf(encodeRows(encoder, table), 0);
  const slope = probability === null ? 1 : meanSlope(probability, sum(values));
  return [...values.keys()]
    .filter((column) => scorer.readColumns.has(column) && encoder.columns[column].kind !== "ignored")
    .map((column) => ({
      ...encoder.placeOf(column),
      value: cellOf({ fitted, table }, column),
      contribution: values[column],
      effect: slope * values[column],
    }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
}
