import { sequence } from "../../core/arrays";
import type { Validators } from "../../core/options";
import { withFills } from "../../data/fills";
import type { TrainingSet } from "../../data/training-set";
import { BoxEstimator } from "../../estimator/box-estimator";
import { type BoxOptions, boxValidators, PAPER_THETA } from "../../estimator/options";
import { NearestBox } from "../../fitted/box-scorer";
import type { Scorer } from "../../fitted/scorer";
import type { Boxes } from "../../kernel/contract/prediction";
import { axesFor, fillsFor } from "../../learning/axes";
import {
  LEARNERS,
  type LearnerChoice,
  type LearnerName,
  learnerOf,
  learnerTask,
  type Settings,
} from "../../learning/rules/catalog";
import type { LearnerInput } from "../../learning/rules/learner-input";
import { inParallel, type Steps } from "../../workers/steps";

/** One list of boxes, learnt from all rows in the order given. */
export abstract class SingleLearner<Options extends BoxOptions & Settings> extends BoxEstimator<
  Options,
  NearestBox
> {
  private readonly learner: LearnerChoice;

  constructor(kind: string, name: LearnerName, options: Options) {
    super(kind, options, { ...LEARNERS[name].validators, ...boxValidators } as Validators<Options>);
    this.learner = { ...this.options, name };
  }

  protected override get takesUncertainRows(): boolean {
    return !learnerOf(this.learner).membership.isSimpson;
  }

  protected override get msForRow(): number {
    return 0.02;
  }

  protected owns(scorer: Scorer): boolean {
    return scorer instanceof NearestBox && scorer.takesIntervals === this.takesUncertainRows;
  }

  protected train(set: TrainingSet): Steps<NearestBox> {
    const { membership } = learnerOf(this.learner);
    // Empty columns are axes too, so that later batches can fill them.
    const usable = sequence(set.columns.length).filter((index) => {
      const column = set.columns[index];
      return column.kind !== "ignored" || column.reason === "constant" || column.reason === "empty";
    });
    const axes = axesFor(
      set,
      usable,
      sequence(set.samples.rows),
      this.options.gamma ?? 1,
      membership.isSimpson,
    );
    return this.learnAll(set, { ...axes, ...membership }, null, fillsFor(membership, set));
  }

  protected continue(scorer: NearestBox, set: TrainingSet): Steps<NearestBox> {
    return this.learnAll(set, scorer.members[0], scorer.members[0], scorer.fills);
  }

  private *learnAll(
    given: TrainingSet,
    space: LearnerInput["space"],
    start: Boxes | null,
    fills: Float32Array | null,
  ): Steps<NearestBox> {
    const set = { ...given, samples: withFills(given.samples, fills) };
    const context = { set, learner: this.learner, theta: this.options.theta ?? PAPER_THETA };
    const members = yield* inParallel(
      learnerTask,
      context,
      [{ space, rows: sequence(set.samples.rows), start }],
      1,
    );
    return new NearestBox(members, set.classCount, fills);
  }
}
