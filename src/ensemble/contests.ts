// Out-of-bag scores laid out for fitting weights: for each jury row, how each member that did not
// see it scores the row's strongest rival classes against its true class. Leaving out the weak
// rivals makes a fit cost the same for any number of classes.

import { LINE_STEP } from "../kernel/contract";
import type { Steps } from "../steps";
import { type Jury, scarcityOf, sumVerdicts, type Verdicts } from "./jury";

const MOST_RIVALS = 4;
const ROUGH_RIVALS = 2;
/** This many of the latest members tell which rivals are the strongest. */
const ADVISERS = 24;
const ROUGH_ADVISERS = 12;
const MOST_HEAT_ROWS = 224;

/** A run of jury rows, from `start` to `end` − 1. */
export interface Heat {
  readonly start: number;
  readonly end: number;
  /**
   * A line for each member. For each row it holds a 1, then each rival's score minus the true class's;
   * or only zeros, if the member saw the row.
   */
  readonly lines: Int16Array;
}

export interface Contests {
  readonly labels: Int32Array;
  readonly classCount: number;
  readonly rivalCount: number;
  /** Row by row. */
  readonly rivals: Int32Array;
  /** An even number of them, so that the jury can be halved. */
  readonly heats: readonly Heat[];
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

function blankHeats(rowCount: number, memberCount: number, rivalCount: number): Heat[] {
  const count = 2 * Math.ceil(rowCount / (2 * MOST_HEAT_ROWS));
  const width = Math.ceil(rowCount / count / LINE_STEP) * LINE_STEP * (1 + rivalCount);
  return Array.from({ length: count }, (_, heat) => ({
    start: Math.floor((heat * rowCount) / count),
    end: Math.floor(((heat + 1) * rowCount) / count),
    lines: new Int16Array(memberCount * width),
  }));
}

function fillLines(contests: Contests, member: number, { places, scores }: Verdicts): void {
  const { labels, classCount, rivalCount, rivals, heats, scarcities } = contests;
  let index = 0;
  for (const { start, end, lines } of heats) {
    const line = member * ((lines.length / scarcities.length) | 0);
    for (; index < places.length && places[index] < end; index++) {
      const row = places[index];
      const own = scores[index * classCount + labels[row]];
      const cell = line + (row - start) * (1 + rivalCount);
      lines[cell] = 1;
      for (let rank = 0; rank < rivalCount; rank++)
        lines[cell + 1 + rank] = scores[index * classCount + rivals[row * rivalCount + rank]] - own;
    }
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
  const advisers = rivalCount < classCount - 1 ? verdicts.slice(isRough ? -ROUGH_ADVISERS : -ADVISERS) : [];
  const { sums } = yield* sumVerdicts(
    advisers,
    weights.subarray(weights.length - advisers.length),
    labels.length,
    classCount,
  );
  const rivals = strongestRivals(sums, labels, classCount, rivalCount);
  const heats = blankHeats(labels.length, verdicts.length, rivalCount);
  const scarcities = Float64Array.from(verdicts, (given) => scarcityOf(given, labels.length));
  const contests = { labels, classCount, rivalCount, rivals, heats, scarcities };
  for (const [member, given] of verdicts.entries()) {
    fillLines(contests, member, given);
    yield;
  }
  return contests;
}
