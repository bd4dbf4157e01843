// Ensembles of equal votes: Algorithm 1 of "Random Hyperboxes" (Khuat and Gabrys), and bagging.

import { pick, sum } from "../arrays";
import { withFills } from "../data/fills";
import { rowsByClass } from "../data/labels";
import type { TrainingSet } from "../data/training-set";
import type { Boxes } from "../kernel/contract";
import { axesFor, fillsFor } from "../learners/axes";
import { learnerTask, methodOf } from "../learners/catalog";
import { courseOf } from "../learners/course";
import { PAPER_THETA } from "../learners/options";
import { PlainVote, soloVoter } from "../model/ensembles";
import { Random } from "../random";
import { inParallel, type Steps, type Task } from "../steps";
import {
  drawJury,
  JURY_STREAM,
  narrowTo,
  placesOutOfBag,
  recordOf,
  scoreJury,
  sumVerdicts,
  type Verdicts,
} from "./jury";
import type { BaggingOptions } from "./options";
import { batchRandom, classQuotas, drawEach, drawRows, withBatchSizes } from "./sampling";

const SAMPLE_RATE = 0.5;
const JURY_ROWS = 1000;

export function memberCountOf({ estimators, members }: BaggingOptions, usual: number): number {
  return estimators ?? members?.length ?? usual;
}

export function memberRows(
  groups: readonly Int32Array[],
  member: number,
  options: BaggingOptions,
): Int32Array {
  const { members, sampleRate = SAMPLE_RATE, sampling, seed = 0 } = options;
  if (members) return Int32Array.from(members[member].rows);
  return drawRows(new Random(seed, member), groups, classQuotas(groups, sampleRate, sampling === "balanced"));
}

interface VoterContext {
  readonly set: TrainingSet;
  readonly groups: readonly Int32Array[];
  readonly juryRows: Int32Array;
  readonly options: BaggingOptions;
}

export const voterTask: Task<
  VoterContext,
  { member: number; features: Int32Array },
  { boxes: Boxes; verdicts: Verdicts }
> = {
  name: "voter",
  run(kernel, { set, groups, juryRows, options }, { member, features }) {
    const { reading, learn } = methodOf(options.learner);
    const rows = memberRows(groups, member, options);
    const space = { ...axesFor(set, features, rows, options.gamma ?? 1, reading.isSummed), ...reading };
    const boxes = learn(courseOf(kernel, set, space, rows, null), options.theta ?? PAPER_THETA);
    const places = placesOutOfBag(juryRows, rows, set.samples.rows);
    const unseen = narrowTo(boxes, set.samples, pick(juryRows, places));
    return {
      boxes,
      verdicts: {
        places,
        scores: new Uint8ClampedArray(soloVoter(unseen.boxes, set.classCount)(kernel, unseen.samples)),
      },
    };
  },
};

/** One member for each list of features. */
export function* trainVoters(
  given: TrainingSet,
  features: readonly Int32Array[],
  options: BaggingOptions,
): Steps<PlainVote> {
  const fills = fillsFor(methodOf(options.learner).reading, given);
  const set = { ...given, samples: withFills(given.samples, fills) };
  const jury = drawJury(set, JURY_ROWS, new Random(options.seed ?? 0, JURY_STREAM));
  const context = { set, groups: rowsByClass(set.labels, set.classCount), juryRows: jury.rows, options };
  const members = yield* inParallel(
    voterTask,
    context,
    features.map((own, member) => ({ member, features: own })),
    0.98,
  );
  const verdicts = members.map((member) => member.verdicts);
  const { sums, judged } = yield* sumVerdicts(
    verdicts,
    new Float64Array(members.length).fill(1),
    jury.rows.length,
    set.classCount,
  );
  const lists = members.map(({ boxes }) => boxes);
  return new PlainVote(lists, set.classCount, fills, recordOf(given, lists, scoreJury(jury, sums, judged)));
}

/** For each of `count` members, the rows that it takes of a later batch: each with the chance that a `fit` would give it. */
export function batchRows(
  set: TrainingSet,
  classSizes: readonly number[],
  count: number,
  options: BaggingOptions,
): Int32Array[] {
  const { sampleRate = SAMPLE_RATE, sampling, seed } = options;
  const total = sum(classSizes);
  const equalShare = Math.min((sampleRate * total) / classSizes.length, ...classSizes);
  const random = batchRandom(seed, total);
  return Array.from({ length: count }, () =>
    drawEach(random, set.labels, (label) =>
      sampling === "balanced" ? equalShare / classSizes[label] : sampleRate,
    ),
  );
}

export function* continueVoters(
  earlier: PlainVote,
  given: TrainingSet,
  options: BaggingOptions,
): Steps<PlainVote> {
  const set = { ...given, samples: earlier.prepare(given.samples) };
  const classSizes = withBatchSizes(earlier.record.classSizes, set.labels);
  const bags = batchRows(set, classSizes, earlier.members.length, options);
  const jobs = earlier.members.map((boxes, member) => ({ space: boxes, rows: bags[member], start: boxes }));
  const members = yield* inParallel(
    learnerTask,
    { set, learner: options.learner, theta: options.theta ?? PAPER_THETA },
    jobs,
    1,
  );
  return new PlainVote(members, set.classCount, earlier.fills, {
    outOfBag: null,
    fingerprint: null,
    classSizes,
  });
}
