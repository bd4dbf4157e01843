import { sequence } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { checkOptions, isRecord, oneOf, type Validators } from "../../core/options";
import { withFills } from "../../data/fills";
import { rowsByClass } from "../../data/labels";
import { featureColumns, type TrainingSet } from "../../data/training-set";
import { BoxEstimator } from "../../estimator/box-estimator";
import {
  type BaggingOptions,
  baggingValidators,
  checkMemberPlans,
  checkPlanCombination,
  checkTieRule,
} from "../../estimator/ensemble-options";
import { PAPER_THETA } from "../../estimator/options";
import { NearestBox } from "../../fitted/box-scorer";
import { type OutOfBagScore, PlainVote } from "../../fitted/fit-record";
import type { Scorer } from "../../fitted/scorer";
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
import { type LearnerInput, learnerInputOf, withBoxesAsSamples } from "../../learning/rules/learner-input";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { batchRows, continueVoters, memberCountOf, memberRows, trainVoters } from "./voters";

/** Merging takes time by the square of the members' boxes, so the model level has few members. */
const ESTIMATORS = { decision: 100, model: 10 };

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
    learnAgglo2(
      withBoxesAsSamples(learnerInputOf(kernel, set, space, new Int32Array(), start), members, keepsCounts),
      merging,
    ),
};

/** Learners on random rows and all features (Gabrys, 2002). */
export class HyperboxBagging extends BoxEstimator<HyperboxBaggingOptions, PlainVote | NearestBox> {
  constructor(options: HyperboxBaggingOptions = {}) {
    super("HyperboxBagging", options, validators);
    checkPlanCombination(this.kind, this.options, false);
    if (this.options.merge && this.options.level !== "model")
      throw new HyperboxesError('HyperboxBagging: option merge needs level "model"');
    if (this.options.level === "model")
      checkTieRule(this.kind, this.options, "manhattan", 'level "decision"');
  }

  /** The expected score on new rows. Null at the model level, and after `partialFit`. */
  get outOfBag(): OutOfBagScore | null {
    const { scorer } = this.fitted;
    return scorer instanceof PlainVote ? scorer.record.outOfBag : null;
  }

  protected owns(scorer: Scorer): boolean {
    return scorer instanceof (this.options.level === "model" ? NearestBox : PlainVote);
  }

  protected train(set: TrainingSet): Steps<PlainVote | NearestBox> {
    const { options } = this;
    checkMemberPlans(this.kind, options.members, set.samples.rows, null);
    const features = new Array<Int32Array>(
      memberCountOf(options, ESTIMATORS[options.level ?? "decision"]),
    ).fill(featureColumns(set.columns));
    if (options.level !== "model") return trainVoters(set, features, options);
    const { membership } = learnerOf(options.learner);
    const groups = rowsByClass(set.labels, set.classCount);
    const axes = axesFor(
      set,
      features[0],
      sequence(set.samples.rows),
      options.gamma ?? 1,
      membership.isSimpson,
    );
    return this.merged(
      set,
      features.map((_, member) => memberRows(groups, member, options)),
      axes,
      null,
      fillsFor(membership, set),
    );
  }

  protected continue(scorer: PlainVote | NearestBox, set: TrainingSet): Steps<PlainVote | NearestBox> {
    if (scorer instanceof PlainVote) return continueVoters(scorer, set, this.options);
    const sizes = rowsByClass(set.labels, set.classCount).map(({ length }) => Math.max(1, length));
    const bags = batchRows(set, sizes, memberCountOf(this.options, ESTIMATORS.model), this.options);
    return this.merged(set, bags, scorer.members[0], scorer.members[0], scorer.fills);
  }

  private *merged(
    given: TrainingSet,
    bags: readonly Int32Array[],
    axes: Axes,
    start: Boxes | null,
    fills: Float32Array | null,
  ): Steps<NearestBox> {
    const { theta = PAPER_THETA, learner, merge } = this.options;
    const { membership, keepsCounts } = learnerOf(learner);
    const set = { ...given, samples: withFills(given.samples, fills) };
    const jobs = bags.map((rows) => ({ space: { ...axes, ...membership }, rows, start: null }));
    const members = yield* inParallel(learnerTask, { set, learner, theta }, jobs, 0.3);
    const space = { ...axes, isSimpson: false, tieRule: "manhattan" } as const;
    const job = { space, start, members, keepsCounts, merging: { ...merge, theta: merge?.theta ?? theta } };
    return new NearestBox(yield* inParallel(mergerTask, { set }, [job], 1), set.classCount, fills);
  }
}
