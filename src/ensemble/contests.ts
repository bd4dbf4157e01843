// Out-of-bag scores laid out for fitting weights: for each jury row, how each member that did not
// see it scores the row's strongest rival classes against its true class. Leaving out the weak
// rivals makes a fit cost the same for any number of classes.

import { FULL_SCORE } from "../kernel/contract";
import type { Steps } from "../steps";
import { type Jury, scarcityOf, sumVerdicts, type Verdicts } from "./jury";

const MOST_RIVALS = 4;
const ROUGH_RIVALS = 2;
/** This many of the latest members (twice as many for a careful fit) tell which rivals are the strongest. */
const MOST_ADVISERS = 32;

export interface Contests {
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly rivalCount: number;
  /** Row by row. */
  readonly rivals: Int32Array;
  /** The entries of row r run from `starts[r]` to `starts[r + 1]`. */
  readonly starts: Int32Array;
  readonly members: Int32Array;
  /** The rival's score minus the true class's, from −1 to 1: row by row, rival by rival, entry by entry. */
  readonly gaps: Float32Array;
  readonly scarcities: Float64Array;
}

function strongestRivals(
  sums: Float64Array,
  labels: Int32Array,
  classCount: number,
  rivalCount: number,
): Int32Array {
  const rivals = new Int32Array(labels.length * rivalCount);
  for (let row = 0, start = 0; row < labels.length; row++, start += classCount) {
    sums[start + labels[row]] = -1;
    for (let rank = 0; rank < rivalCount; rank++) {
      let best = 0;
      for (let label = 1; label < classCount; label++)
        if (sums[start + label] > sums[start + best]) best = label;
      rivals[row * rivalCount + rank] = best;
      sums[start + best] = -1;
    }
  }
  return rivals;
}

function startsOf(verdicts: readonly Verdicts[], rowCount: number): Int32Array {
  const starts = new Int32Array(rowCount + 1);
  for (const { places } of verdicts)
    for (let index = 0; index < places.length; index++) starts[places[index] + 1]++;
  for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
  return starts;
}

function addEntries(
  contests: Contests,
  member: number,
  { places, scores }: Verdicts,
  filled: Int32Array,
): void {
  const { labels, classCount, rivalCount, rivals, starts, members, gaps } = contests;
  for (let index = 0; index < places.length; index++) {
    const row = places[index];
    const entries = starts[row + 1] - starts[row];
    const own = scores[index * classCount + labels[row]];
    let cell = starts[row] * rivalCount + filled[row];
    for (let rank = 0; rank < rivalCount; rank++, cell += entries) {
      gaps[cell] = (scores[index * classCount + rivals[row * rivalCount + rank]] - own) / FULL_SCORE;
    }
    members[starts[row] + filled[row]++] = member;
  }
}

export function* contestsOf(
  verdicts: readonly Verdicts[],
  weights: Float64Array,
  { labels, classFactors }: Jury,
  isRough: boolean,
): Steps<Contests> {
  const classCount = classFactors.length;
  const rivalCount = Math.min(isRough ? ROUGH_RIVALS : MOST_RIVALS, classCount - 1);
  // Where every other class is a rival, there is nothing to choose.
  const advisers =
    rivalCount < classCount - 1 ? verdicts.slice(isRough ? -MOST_ADVISERS : -2 * MOST_ADVISERS) : [];
  const { sums } = yield* sumVerdicts(
    advisers,
    weights.subarray(weights.length - advisers.length),
    labels.length,
    classCount,
  );
  const rivals = strongestRivals(sums, labels, classCount, rivalCount);
  const starts = startsOf(verdicts, labels.length);
  const members = new Int32Array(starts[labels.length]);
  const gaps = new Float32Array(members.length * rivalCount);
  const scarcities = Float64Array.from(verdicts, (given) => scarcityOf(given, labels.length));
  const contests = { labels, classCount, rivalCount, rivals, starts, members, gaps, scarcities };
  const filled = new Int32Array(labels.length);
  for (const [member, given] of verdicts.entries()) {
    addEntries(contests, member, given, filled);
    yield;
  }
  return contests;
}
