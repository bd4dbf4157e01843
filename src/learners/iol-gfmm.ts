import { sequence } from "../arrays";
import { featureColumns, type TrainingSet } from "../data/training-set";
import { BoxEstimator } from "../model/box-estimator";
import { NearestBox } from "../model/box-scorer";
import { axesFor } from "./axes";
import { learnIol } from "./iol-rule";
import { type BoxOptions, boxRules, PAPER_THETA } from "./options";

export type IolGfmmOptions = BoxOptions;

/** One fuzzy min-max learner on all rows and features, in the order given. */
export class IolGfmm extends BoxEstimator<IolGfmmOptions, NearestBox> {
  constructor(options: IolGfmmOptions = {}) {
    super("IolGfmm", options, boxRules);
  }

  protected train(set: TrainingSet): NearestBox {
    const { theta = PAPER_THETA, gamma = 1 } = this.options;
    const rows = sequence(set.samples.rows);
    const axes = axesFor(set, featureColumns(set.columns), rows, gamma);
    return new NearestBox([learnIol(this.kernel, set, axes, rows, theta)], set.classCount);
  }
}
