// Prediction in slices that are short enough not to hold up the thread.

import { largestInRows, rowShares } from "../core/arrays";
import type { Kernel, Samples, Voters } from "../kernel/contract/prediction";
import type { Steps } from "../workers/steps";
import { type Answers, answersFor, blockOf, blockRowsOf, type Call } from "./prediction";

const SLICE_MS = 12;
const LEAST_FIRST_ROWS = 8;
/** A first block that goes past all members at once also builds their indexes, so it is this much smaller. */
const FIRST_SHARE = 1 / 8;

/** The answers, and the time of the shortest slice that the block could be cut into. */
interface TimedAnswers {
  readonly answers: Answers;
  readonly leastMs: number;
}

/** A member is slow until its boxes are in the processor's cache, so many rows go past a few members in each slice. */
function* voteInSlices(
  kernel: Kernel,
  voters: Voters,
  block: Samples,
  wantsLabels: boolean,
): Steps<TimedAnswers> {
  const { members, classCount } = voters;
  let votes: Int32Array = new Int32Array(block.rows * classCount);
  let leastMs = 0;
  for (let start = 0, count = 1; start < members.length; ) {
    const end = Math.min(members.length, start + count);
    const began = performance.now();
    votes = kernel.countVotes(voters, block, wantsLabels, { start, end, votes });
    const ms = performance.now() - began;
    leastMs += ms / members.length;
    count = Math.max(1, Math.min(2 * count, Math.floor((count * SLICE_MS) / ms)));
    start = end;
    yield;
  }
  return { answers: (wantsLabels ? largestInRows : rowShares)(votes, classCount), leastMs };
}

function answerAtOnce(
  { kernel, fitted }: Call,
  block: Samples,
  wantsLabels: boolean,
  began: number,
): TimedAnswers {
  return {
    answers: answersFor(fitted.scorer, kernel, block, wantsLabels),
    leastMs: performance.now() - began,
  };
}

/** Each block is sized from the time that the last one took. */
export function* predictInSlices(
  call: Call,
  wantsLabels: boolean,
  take: (answers: Answers, start: number) => void,
): Steps<void> {
  const { table, kernel, fitted } = call;
  const voters = fitted.scorer.equalVoters;
  const most = blockRowsOf(call);
  const guess =
    (SLICE_MS / fitted.scorer.workerMsPerRow(kernel.backend)) * (voters?.members.length ?? FIRST_SHARE);
  for (
    let start = 0, size = Math.min(most, Math.max(LEAST_FIRST_ROWS, Math.ceil(guess)));
    start < table.rows;
  ) {
    const end = Math.min(table.rows, start + size);
    const began = performance.now();
    const block = blockOf(call, start, end);
    const { answers, leastMs } = voters
      ? yield* voteInSlices(kernel, voters, block, wantsLabels)
      : answerAtOnce(call, block, wantsLabels, began);
    take(answers, start);
    size = Math.min(2 * size, most, Math.ceil((size * SLICE_MS) / leastMs));
    start = end;
    yield end / table.rows;
  }
}
