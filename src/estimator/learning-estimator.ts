import type { Labels } from "../data/inputs";
import type { Label } from "../data/labels";
import type { Cell, Rows } from "../data/table";
import { labelList } from "../data/target";
import type { FitRecord, OutOfBagScore } from "../fitted/fit-record";
import type { Scorer } from "../fitted/scorer";
import type { NoExtras, TargetIn, Trained } from "../fitted/typed";
import { type RuleList, type RuleOptions, summariseAsRules } from "../inspect/rules/rules";
import type { Drift, LearningAlgorithm } from "./algorithm";
import { Estimator } from "./estimator";
import { withTargetName } from "./learn";
import type { EstimatorOptions, FitOptions } from "./options";

/** An estimator of boxes, which can go on learning. */
export abstract class LearningEstimator<
  Options extends EstimatorOptions,
  Core extends Scorer,
  OwnAlgorithm extends LearningAlgorithm<Core> = LearningAlgorithm<Core>,
> extends Estimator<Options, Core, NoExtras, OwnAlgorithm> {
  /** The latest drift that `partialFit` found. Null if it has found none, and always for the published algorithms. */
  get drift(): Drift | null {
    return this.algorithm.stream?.driftOf(this.fitted) ?? null;
  }

  /** A short list of if-then rules that imitates the whole model. */
  rules(options: RuleOptions = {}): RuleList {
    const { kernel, fitted } = this;
    return summariseAsRules({ kernel, fitted }, (count) => this.drawStandIns(count), options);
  }

  /** Learns further rows on top of the earlier ones. If it throws, the model stays as it was. */
  partialFit<L extends Label | null, Form extends Rows = Rows, Y extends Labels<L> | string = Labels<L>>(
    X: Form,
    y: TargetIn<Form, Y> & (Labels<L> | string),
    options: FitOptions = {},
  ): Trained<Form, Y, L> & this {
    const { algorithm, state } = this;
    const given = withTargetName(this.checkFitOptions("partialFit", options, algorithm.fitValidators), y);
    const labels = labelList(X, y, state ? state.encoder.names : given.featureNames);
    this.commit(algorithm.learnMore(this.trainer, state, X, labels, given));
    return this as Trained<Form, Y, L> & this;
  }

  /** Rows like the training rows, drawn from the model alone. */
  protected abstract drawStandIns(count: number): Cell[][];

  /** The score on the newest rows of a stream, or else that of the fit. */
  protected expectedScore({ outOfBag, isOutdated }: FitRecord): OutOfBagScore | null {
    return this.algorithm.stream?.scoreOf(this.fitted) ?? (isOutdated ? null : outOfBag);
  }
}
