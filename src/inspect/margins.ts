// The theory of "Random Hyperboxes": margins, strength, correlation and the error bound.

import { largestInRows, sequence, sum } from "../core/arrays";
import { memberVoter } from "../fitted/box-scorer";
import { scoreMember } from "../learning/out-of-bag";
import type { Inspection } from "./inspection";

/** The result of `margins`: how clearly an ensemble's vote favours the true classes. */
export interface MarginReport {
  /** Whether each row was voted on only by the members that did not train on it. */
  readonly outOfBag: boolean;
  /** For each row, the vote share of its class minus the largest other share. Null if no member could vote. */
  readonly margins: (number | null)[];
  /** The mean margin, S. */
  readonly strength: number | null;
  /** The mean correlation ρ̄ between the raw margins of two members. Null unless two of them vary. */
  readonly correlation: number | null;
  /** ρ̄·(1/S² − 1), which bounds the error of an infinite ensemble. Null unless S > 0. */
  readonly errorBound: number | null;
}

interface MemberVotes {
  readonly rows: Int32Array;
  readonly votes: Int32Array;
  readonly weight: number;
}

function memberVotesOf(inspection: Inspection): MemberVotes[] {
  const { kernel, ensemble, samples, labels } = inspection;
  const { classCount } = ensemble;
  const allRows = sequence(labels.length);
  return ensemble.members.flatMap((boxes, member) => {
    const rows = inspection.placesFor(member, allRows);
    if (boxes.labels.length === 0 || rows.length === 0) return [];
    const { scores } = scoreMember(kernel, memberVoter, boxes, { samples, classCount }, allRows, rows);
    const votes = largestInRows(scores, classCount);
    return { rows, votes, weight: (ensemble.weights[member] * labels.length) / rows.length };
  });
}

/**
 * With z_k the standardised raw margins, Σ_{k≠l} z_k·z_l = (Σ z_k)² − Σ z_k² on each row, so no pair
 * is visited. A member with a constant raw margin has no correlation and is left out.
 */
function meanCorrelation(
  votesByMember: readonly MemberVotes[],
  labels: Int32Array,
  rivals: Int32Array,
): number | null {
  const scores = new Float64Array(labels.length);
  const weights = new Float64Array(labels.length);
  let [ownScores, ownWeights, varying] = [0, 0, 0];
  for (const { rows, votes, weight } of votesByMember) {
    const raw = votes.map(
      (vote, at) => Number(vote === labels[rows[at]]) - Number(vote === rivals[rows[at]]),
    );
    if (raw.every((value) => value === raw[0])) continue;
    const mean = sum(raw) / raw.length;
    const deviation = Math.sqrt(sum(raw.map(Math.abs)) / raw.length - mean * mean);
    for (let at = 0; at < rows.length; at++) {
      const score = (weight * (raw[at] - mean)) / deviation;
      scores[rows[at]] += score;
      weights[rows[at]] += weight;
      ownScores += score * score;
      ownWeights += weight * weight;
    }
    varying++;
  }
  const pairWeight = sum(weights.map((weight) => weight * weight)) - ownWeights;
  return varying > 1 && pairWeight > 0
    ? (sum(scores.map((score) => score * score)) - ownScores) / pairWeight
    : null;
}

export function marginsOf(inspection: Inspection): MarginReport {
  const { labels } = inspection;
  const { classCount } = inspection.ensemble;
  const votesByMember = memberVotesOf(inspection);
  const tally = new Float64Array(labels.length * classCount);
  for (const { rows, votes, weight } of votesByMember) {
    for (let at = 0; at < rows.length; at++) tally[rows[at] * classCount + votes[at]] += weight;
  }
  const rivals = new Int32Array(labels.length).fill(-1);
  const margins = Array.from(labels, (label, row) => {
    const totals = tally.subarray(row * classCount, (row + 1) * classCount);
    for (let other = 0; other < classCount; other++) {
      if (other !== label && (rivals[row] < 0 || totals[other] > totals[rivals[row]])) rivals[row] = other;
    }
    return sum(totals) > 0 ? ((totals[label] ?? 0) - (totals[rivals[row]] ?? 0)) / sum(totals) : null;
  });
  const known = margins.filter((margin) => margin !== null);
  const strength = known.length > 0 ? sum(known) / known.length : null;
  const correlation = meanCorrelation(votesByMember, labels, rivals);
  const hasBound = strength !== null && strength > 0 && correlation !== null;
  const errorBound = hasBound ? correlation * (1 / (strength * strength) - 1) : null;
  return { outOfBag: inspection.isOutOfBag, margins, strength, correlation, errorBound };
}
