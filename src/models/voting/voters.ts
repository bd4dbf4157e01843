// Ensembles of equal votes, which the paper preset and bagging both are.

import { rowShares, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { withFills } from "../../data/fills";
import { rowsByClass } from "../../data/labels";
import { batchRandom, drawEach, drawRows, quotasOf, withBatchSizes } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import type { ContinualAlgorithm, EnsembleAlgorithm } from "../../estimator/algorithm";
import { publishedTraining } from "../../estimator/extend-boxes";
import { PAPER_THETA } from "../../estimator/options";
import { demand } from "../../file/checks";
import { memberVoter } from "../../fitted/box-scorer";
import type { Boxes } from "../../kernel/contract/prediction";
import { axesFor, fillsFor } from "../../learning/axes";
import {
  drawValidationRows,
  forecastsOf,
  type MemberScores,
  placesOutOfBag,
  recordOf,
  scoreForecasts,
  scoreMember,
  sumMemberScores,
} from "../../learning/out-of-bag";
import { learnerOf, learnerTask } from "../../learning/rules/catalog";
import { learnRows } from "../../learning/rules/learner-input";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { type PlainVote, plainVote, readPlainVote, writePlainVote } from "./fitted/plain-vote";
import type { BaggingOptions } from "./options";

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
  const sizes = groups.map(({ length }) => length);
  const total = sum(sizes);
  const wanted = Math.floor(sampleRate * total);
  const equalShare = Math.min(Math.floor(wanted / groups.length), ...sizes);
  const quotas = quotasOf(groups, (size) => (sampling === "balanced" ? equalShare : (wanted * size) / total));
  return drawRows(new Random(seed, member), groups, quotas);
}

interface VoterContext {
  readonly set: TrainingSet;
  readonly groups: readonly Int32Array[];
  readonly validationRows: Int32Array;
  readonly options: BaggingOptions;
}

interface Voter {
  readonly boxes: Boxes;
  readonly memberScores: MemberScores;
}

export const voterTask: Task<VoterContext, { member: number; features: Int32Array }, Voter> = {
  name: "voter",
  run(kernel, { set, groups, validationRows, options }, { member, features }) {
    const { membership, learn } = learnerOf(options.learner);
    const [rows, theta] = [memberRows(groups, member, options), options.theta ?? PAPER_THETA];
    const space = {
      ...axesFor(set, features, rows, options.gamma ?? 1, membership.isSimpson),
      ...membership,
    };
    const boxes = learnRows({ kernel, set, space, start: null }, rows, (input) => learn(input, theta));
    const places = placesOutOfBag(validationRows, rows, set.samples.rows);
    return { boxes, memberScores: scoreMember(kernel, memberVoter, boxes, set, validationRows, places) };
  },
};

/** One member for each list of features. */
function* trainVoters(
  given: TrainingSet,
  features: readonly Int32Array[],
  options: BaggingOptions,
): Steps<PlainVote> {
  const fills = fillsFor(learnerOf(options.learner).membership, given);
  const set = { ...given, samples: withFills(given.samples, fills) };
  const validation = drawValidationRows(set, VALIDATION_ROWS, options.seed ?? 0);
  const groups = rowsByClass(set.labels, set.classCount);
  const jobs = features.map((own, member) => ({ member, features: own }));
  const voters = yield* inParallel(
    voterTask,
    { set, groups, validationRows: validation.rows, options },
    jobs,
    0.98,
  );
  const scores = voters.map(({ memberScores }) => memberScores);
  const equal = new Float64Array(voters.length).fill(1);
  const { sums, totalWeights } = yield* sumMemberScores(
    scores,
    equal,
    validation.rows.length,
    set.classCount,
  );
  const members = voters.map(({ boxes }) => boxes);
  const outOfBag = scoreForecasts(forecastsOf(validation, rowShares(sums, set.classCount), totalWeights));
  return plainVote(members, fills, recordOf(given, members, groups, outOfBag));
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

function* continueVoters(earlier: PlainVote, given: TrainingSet, options: BaggingOptions): Steps<PlainVote> {
  const set = { ...given, samples: earlier.prepare(given.samples) };
  const classSizes = withBatchSizes(earlier.record.classSizes, set.labels);
  const bags = batchRows(set, classSizes, earlier.members.length, options);
  const jobs = earlier.members.map((boxes, member) => ({ space: boxes, rows: bags[member], start: boxes }));
  const context = { set, learner: options.learner, theta: options.theta ?? PAPER_THETA };
  const members = yield* inParallel(learnerTask, context, jobs, 1);
  return plainVote(members, earlier.fills, { outOfBag: null, fingerprint: null, classSizes });
}

/** `featuresOf` gives the columns of each of the `memberCount` members. */
export function votingAlgorithm(
  options: BaggingOptions,
  memberCount: number,
  featuresOf: (set: TrainingSet) => Int32Array[],
): ContinualAlgorithm<PlainVote> & Pick<EnsembleAlgorithm<PlainVote>, "rowsOf"> {
  return {
    ...publishedTraining(options),
    train: (set) => trainVoters(set, featuresOf(set), options),
    update: (scorer, set) => continueVoters(scorer, set, options),
    rowsOf: (_, member, groups) => memberRows(groups, member, options),
    read(file) {
      const scorer = readPlainVote(file);
      demand(scorer.members.length === memberCount, "number of members");
      return scorer;
    },
    write: writePlainVote,
  };
}
