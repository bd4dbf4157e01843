// Ensembles of equal votes: Algorithm 1 of "Random Hyperboxes" (Khuat and Gabrys), and bagging.

import { pick, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { withFills } from "../../data/fills";
import { rowsByClass } from "../../data/labels";
import { batchRandom, classQuotas, drawEach, drawRows, withBatchSizes } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { BaggingOptions } from "../../estimator/ensemble-options";
import { PAPER_THETA } from "../../estimator/options";
import { memberVoter, PlainVote } from "../../fitted/fit-record";
import type { Boxes } from "../../kernel/contract/prediction";
import { axesFor, fillsFor } from "../../learning/axes";
import {
  drawValidationRows,
  type MemberScores,
  narrowTo,
  placesOutOfBag,
  recordOf,
  scoreValidation,
  sumMemberScores,
  VALIDATION_STREAM,
} from "../../learning/out-of-bag";
import { learnerOf, learnerTask } from "../../learning/rules/catalog";
import { learnerInputOf } from "../../learning/rules/learner-input";
import { inParallel, type Steps, type Task } from "../../workers/steps";

const SAMPLE_RATE = 0.5;
const VALIDATION_ROWS = 1000;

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
  readonly validationRows: Int32Array;
  readonly options: BaggingOptions;
}

export const voterTask: Task<
  VoterContext,
  { member: number; features: Int32Array },
  { boxes: Boxes; memberScores: MemberScores }
> = {
  name: "voter",
  run(kernel, { set, groups, validationRows, options }, { member, features }) {
    const { membership, learn } = learnerOf(options.learner);
    const rows = memberRows(groups, member, options);
    const space = {
      ...axesFor(set, features, rows, options.gamma ?? 1, membership.isSimpson),
      ...membership,
    };
    const boxes = learn(learnerInputOf(kernel, set, space, rows, null), options.theta ?? PAPER_THETA);
    const places = placesOutOfBag(validationRows, rows, set.samples.rows);
    const unseen = narrowTo(boxes, set.samples, pick(validationRows, places));
    return {
      boxes,
      memberScores: {
        places,
        scores: new Uint8ClampedArray(memberVoter(unseen.boxes, set.classCount)(kernel, unseen.samples)),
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
  const fills = fillsFor(learnerOf(options.learner).membership, given);
  const set = { ...given, samples: withFills(given.samples, fills) };
  const validation = drawValidationRows(
    set,
    VALIDATION_ROWS,
    new Random(options.seed ?? 0, VALIDATION_STREAM),
  );
  const context = {
    set,
    groups: rowsByClass(set.labels, set.classCount),
    validationRows: validation.rows,
    options,
  };
  const members = yield* inParallel(
    voterTask,
    context,
    features.map((own, member) => ({ member, features: own })),
    0.98,
  );
  const memberScores = members.map((member) => member.memberScores);
  const { sums, judged } = yield* sumMemberScores(
    memberScores,
    new Float64Array(members.length).fill(1),
    validation.rows.length,
    set.classCount,
  );
  const lists = members.map(({ boxes }) => boxes);
  return new PlainVote(
    lists,
    set.classCount,
    fills,
    recordOf(given, lists, scoreValidation(validation, sums, judged)),
  );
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
