import { sequence } from "../arrays";
import { withFills } from "../data/fills";
import type { TrainingSet } from "../data/training-set";
import type { Boxes } from "../kernel/contract";
import { NearestBox } from "../model/box-scorer";
import type { Rules } from "../options";
import { axesFor, fillsFor } from "./axes";
import { BoxEstimator } from "./box-estimator";
import { LEARNERS, type LearnerName, type Method, methodOf, type Settings } from "./catalog";
import { type Course, courseOf } from "./course";
import { type BoxOptions, boxRules, PAPER_THETA } from "./options";

/** One list of boxes, learnt from all rows in the order given. */
export abstract class SingleLearner<Options extends BoxOptions & Settings> extends BoxEstimator<
  Options,
  NearestBox
> {
  private readonly method: Method;

  constructor(kind: string, name: LearnerName, options: Options) {
    super(kind, options, { ...LEARNERS[name].rules, ...boxRules } as Rules<Options>);
    this.method = methodOf({ ...this.options, name });
  }

  protected override get takesUncertainRows(): boolean {
    return !this.method.reading.isSummed;
  }

  protected train(set: TrainingSet): NearestBox {
    const { reading } = this.method;
    // Empty columns are axes too, so that later batches can fill them.
    const usable = sequence(set.columns.length).filter((index) => {
      const column = set.columns[index];
      return column.kind !== "ignored" || column.reason === "constant" || column.reason === "empty";
    });
    const axes = axesFor(set, usable, sequence(set.samples.rows), this.options.gamma ?? 1, reading.isSummed);
    return this.learnAll(set, { ...axes, ...reading }, null, fillsFor(reading, set));
  }

  protected continue(scorer: NearestBox, set: TrainingSet): NearestBox {
    return this.learnAll(set, scorer.members[0], scorer.members[0], scorer.fills);
  }

  private learnAll(
    set: TrainingSet,
    space: Course["space"],
    start: Boxes | null,
    fills: Float32Array | null,
  ): NearestBox {
    const complete = { ...set, samples: withFills(set.samples, fills) };
    const course = courseOf(this.kernel, complete, space, sequence(set.samples.rows), start);
    return new NearestBox(
      [this.method.learn(course, this.options.theta ?? PAPER_THETA)],
      set.classCount,
      fills,
    );
  }
}
