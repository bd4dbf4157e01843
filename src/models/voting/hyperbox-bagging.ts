import { sequence } from "../../core/arrays";
import { optionError } from "../../core/errors";
import { checkOptions, isRecord, oneOf, type Validators } from "../../core/options";
import { withFills } from "../../data/fills";
import { rowsByClass } from "../../data/labels";
import { type TrainingSet, usableColumns } from "../../data/training-set";
import type { ContinualAlgorithm } from "../../estimator/algorithm";
import { BoxEstimator } from "../../estimator/box-estimator";
import { publishedTraining } from "../../estimator/extend-boxes";
import { checkTieRule, PAPER_THETA } from "../../estimator/options";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { OutOfBagScore } from "../../fitted/fit-record";
import type { Axes, Boxes } from "../../kernel/contract/prediction";
import { axesFor, fillsFor } from "../../learning/axes";
import { learnAgglo2, type Merging } from "../../learning/rules/agglomerative";
import {
  learnerOf,
  learnerTask,
  type MergeSettings,
  mergeValidators,
  thetaValidator,
} from "../../learning/rules/catalog";
import { type LearnerInput, learnRows, withBoxesAsSamples } from "../../learning/rules/learner-input";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { type NearestBox, nearestBox, readNearestBox, writeNearestBox } from "../single/fitted/nearest-box";
import type { PlainVote } from "./fitted/plain-vote";
import { type BaggingOptions, baggingValidators, checkMemberPlans, checkPlanCombination } from "./options";
import { batchRows, memberCountOf, memberRows, votingAlgorithm } from "./voters";

const KIND = "HyperboxBagging";
const VOTERS = 100;
/** Merging takes time by the square of the members' boxes, so the model level has few members. */
const MERGED_MEMBERS = 10;

/** The options of `HyperboxBagging`. */
export interface HyperboxBaggingOptions extends BaggingOptions {
  /** With `"decision"`, the default, the members vote. With `"model"`, their boxes are merged into one list. */
  readonly level?: "decision" | "model";
  /** Model level: the settings of the AGGLO-2 that merges. Its θ is the members' by default. */
  readonly merge?: MergeSettings & { readonly theta?: number };
}

const validators: Validators<HyperboxBaggingOptions> = {
  level: oneOf("decision", "model"),
  merge: {
    accepts: "an object",
    test: (value) =>
      isRecord(value) &&
      Boolean(checkOptions<object>("merge", value, { theta: thetaValidator, ...mergeValidators })),
  },
  ...baggingValidators,
};

interface MergerJob extends Pick<LearnerInput, "space" | "start"> {
  readonly members: readonly Boxes[];
  readonly keepsCounts: boolean;
  readonly merging: Merging;
}

export const mergerTask: Task<{ set: TrainingSet }, MergerJob, Boxes> = {
  name: "merge",
  run: (kernel, { set }, { space, start, members, keepsCounts, merging }) =>
    learnRows({ kernel, set, space, start }, new Int32Array(), (input) =>
      learnAgglo2(withBoxesAsSamples(input, members, keepsCounts), merging),
    ),
};

function featuresOf({ columns, samples }: TrainingSet, { members }: BaggingOptions): Int32Array {
  checkMemberPlans(KIND, members, samples.rows, null);
  return usableColumns(columns, "constant");
}

function decisionLevel(options: HyperboxBaggingOptions): ContinualAlgorithm<PlainVote> {
  if (options.merge) throw optionError(`${KIND}: option merge needs level "model"`);
  const count = memberCountOf(options, VOTERS);
  return votingAlgorithm(options, count, (set) =>
    new Array<Int32Array>(count).fill(featuresOf(set, options)),
  );
}

function modelLevel(options: HyperboxBaggingOptions): ContinualAlgorithm<NearestBox> {
  checkTieRule(KIND, options, "manhattan", 'level "decision"');
  const { theta = PAPER_THETA, gamma = 1, learner, merge } = options;
  const { membership, keepsCounts } = learnerOf(learner);
  const count = memberCountOf(options, MERGED_MEMBERS);
  function* merged(
    given: TrainingSet,
    bags: readonly Int32Array[],
    axes: Axes,
    start: Boxes | null,
    fills: Float32Array | null,
  ): Steps<NearestBox> {
    const set = { ...given, samples: withFills(given.samples, fills) };
    const jobs = bags.map((rows) => ({ space: { ...axes, ...membership }, rows, start: null }));
    const members = yield* inParallel(learnerTask, { set, learner, theta }, jobs, 0.3);
    const space = { ...axes, isSimpson: false, tieRule: "manhattan" } as const;
    const job = { space, start, members, keepsCounts, merging: { ...merge, theta: merge?.theta ?? theta } };
    return nearestBox(yield* inParallel(mergerTask, { set }, [job], 1), set.classCount, fills);
  }
  return {
    ...publishedTraining(options),
    train(set) {
      const axes = axesFor(
        set,
        featuresOf(set, options),
        sequence(set.samples.rows),
        gamma,
        membership.isSimpson,
      );
      const groups = rowsByClass(set.labels, set.classCount);
      const bags = Array.from({ length: count }, (_, member) => memberRows(groups, member, options));
      return merged(set, bags, axes, null, fillsFor(membership, set));
    },
    update({ members: [boxes], fills }, set) {
      const sizes = rowsByClass(set.labels, set.classCount).map(({ length }) => Math.max(1, length));
      return merged(set, batchRows(set, sizes, count, options), boxes, boxes, fills);
    },
    read: readNearestBox,
    write: writeNearestBox,
  };
}

const LEVELS = { decision: decisionLevel, model: modelLevel };

function algorithmOf(options: HyperboxBaggingOptions): ContinualAlgorithm<BoxScorer> {
  checkPlanCombination(KIND, options, false);
  return LEVELS[options.level ?? "decision"](options);
}

/** Learners on random rows and all features (Gabrys, 2002). */
export class HyperboxBagging extends BoxEstimator<HyperboxBaggingOptions, BoxScorer> {
  constructor(options: HyperboxBaggingOptions = {}) {
    super({ name: KIND, validators, algorithmOf }, options);
  }

  /** The expected score on new rows. Null at the model level, and after `partialFit`. */
  get outOfBag(): OutOfBagScore | null {
    return this.fitted.scorer.record?.outOfBag ?? null;
  }
}
