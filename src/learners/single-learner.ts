import { sequence } from "../arrays";
import { withFills } from "../data/fills";
import type { TrainingSet } from "../data/training-set";
import type { Boxes } from "../kernel/contract";
import { NearestBox } from "../model/box-scorer";
import type { Scorer } from "../model/scorer";
import type { Rules } from "../options";
import { inParallel, type Steps } from "../steps";
import { axesFor, fillsFor } from "./axes";
import { BoxEstimator } from "./box-estimator";
import {
  LEARNERS,
  type LearnerChoice,
  type LearnerName,
  learnerTask,
  methodOf,
  type Settings,
} from "./catalog";
import type { Course } from "./course";
import { type BoxOptions, boxRules, PAPER_THETA } from "./options";

/** One list of boxes, learnt from all rows in the order given. */
export abstract class SingleLearner<Options extends BoxOptions & Settings> extends BoxEstimator<
  Options,
  NearestBox
> {
  private readonly learner: LearnerChoice;

  constructor(kind: string, name: LearnerName, options: Options) {
    super(kind, options, { ...LEARNERS[name].rules, ...boxRules } as Rules<Options>);
    this.learner = { ...this.options, name };
  }

  protected override get takesUncertainRows(): boolean {
    return !methodOf(this.learner).reading.isSummed;
  }

  protected override get msForRow(): number {
    return 0.02;
  }

  protected owns(scorer: Scorer): boolean {
    return scorer instanceof NearestBox && scorer.takesIntervals === this.takesUncertainRows;
  }

  protected train(set: TrainingSet): Steps<NearestBox> {
    const { reading } = methodOf(this.learner);
    // Empty columns are axes too, so that later batches can fill them.
    const usable = sequence(set.columns.length).filter((index) => {
      const column = set.columns[index];
      return column.kind !== "ignored" || column.reason === "constant" || column.reason === "empty";
    });
    const axes = axesFor(set, usable, sequence(set.samples.rows), this.options.gamma ?? 1, reading.isSummed);
    return this.learnAll(set, { ...axes, ...reading }, null, fillsFor(reading, set));
  }

  protected continue(scorer: NearestBox, set: TrainingSet): Steps<NearestBox> {
    return this.learnAll(set, scorer.members[0], scorer.members[0], scorer.fills);
  }

  private *learnAll(
    given: TrainingSet,
    space: Course["space"],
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
