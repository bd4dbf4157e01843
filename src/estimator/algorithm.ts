// An algorithm is a record of the functions that make one kind of scorer. An estimator holds one, made from its options.

import type { Validator } from "../core/options";
import { refuseIntervals } from "../data/intervals";
import { type Label, readLabels } from "../data/labels";
import { minMax, type Scaler } from "../data/scaling";
import type { Rows, Table } from "../data/table";
import type { TrainingSet } from "../data/training-set";
import type { Ensemble } from "../fitted/box-scorer";
import type { OutOfBagScore, Renumbering } from "../fitted/fit-record";
import type { ModelFile } from "../fitted/model-file";
import type { Fitted, Scorer, Source } from "../fitted/scorer";
import type { Bags } from "../inspect/novelty/held-out-members";
import type { TrainingKernel } from "../kernel/contract/training";
import type { Steps } from "../workers/steps";
import type { EstimatorOptions, FitOptions } from "./options";

export interface TrainingCall {
  readonly kernel: TrainingKernel;
  /** The rows and options as the caller gave them. */
  readonly source: Source;
  /** Whether `partialFit` is calling, so that more rows will come. */
  readonly willContinue: boolean;
}

export interface Algorithm<Core extends Scorer> {
  readonly scaler: Scaler;
  /** About how long a narrow row takes to learn. */
  readonly msPerRow: number;
  /** For what `fit` may be given beside the names. */
  readonly fitValidators: Readonly<Record<string, Validator>>;
  /** Checks that it can learn from such rows and labels. `example` is a label that it knows already. */
  readLabels(kind: string, table: Table, y: unknown, example?: Label): ArrayLike<Label>;
  train(set: TrainingSet, call: TrainingCall): Steps<Core>;
  /** The rows of `set` that the grid members of a scorer learnt, right after `train` made it. */
  bagsOf?(scorer: Core, set: TrainingSet): Bags | undefined;
  /** Corrects the classes, where training changed them. */
  withTrainedClasses(fitted: Fitted<Core>): Fitted<Core>;
  /** It refuses a scorer that this algorithm could not have trained. */
  read(file: ModelFile): Core;
  write(scorer: Core): Steps<object>;
  readonly stream?: StreamHooks<Core>;
}

/** The latest time that `partialFit` found that new rows contradict earlier ones, and forgot those. */
export interface Drift {
  /** How often that has happened. */
  readonly count: number;
  /** About how many rows the model had been given, those of its fit too, when the change began. */
  readonly since: number;
  /** How many it had been given when the change was found. */
  readonly foundAt: number;
}

/** What an algorithm that follows a stream adds to `fit`, `save` and `load`, and tells of the stream. */
export interface StreamHooks<Core extends Scorer> {
  afterFit(fitted: Fitted<Core>, table: Table, y: ArrayLike<Label>, given: FitOptions): Fitted<Core>;
  read(fitted: Fitted<Core>, file: ModelFile): Fitted<Core>;
  write(fitted: Fitted<Core>, hasKeptRows: boolean): Steps<object>;
  /** On the newest rows, before they were learnt. Null if none has been scored. */
  scoreOf(fitted: Fitted<Core>): OutOfBagScore | null;
  driftOf(fitted: Fitted<Core>): Drift | null;
}

export interface Trainer<OwnAlgorithm> {
  readonly kind: string;
  readonly algorithm: OwnAlgorithm;
  readonly kernel: TrainingKernel;
  readonly options: EstimatorOptions;
}

/** An algorithm that has `partialFit`. */
export interface LearningAlgorithm<Core extends Scorer> extends Algorithm<Core> {
  /** `earlier` is null for the first batch. */
  learnMore(
    trainer: Trainer<this>,
    earlier: Fitted<Core> | null,
    X: Rows,
    y: unknown,
    given: FitOptions,
  ): Fitted<Core>;
}

/** An algorithm whose boxes go on growing with each batch, as the published ones do. */
export interface ContinualAlgorithm<Core extends Scorer> extends LearningAlgorithm<Core> {
  /** How many rows `partialFit` holds back before it fixes the scaling. */
  readonly warmUpRows: number;
  /** Makes room in the scorer for the classes and categories that `fitted` has gained, and for the batch's values. */
  extend(fitted: Fitted<Core>, renumbering: Renumbering, batch: Table): Fitted<Core>;
  update(scorer: Core, set: TrainingSet, call: TrainingCall): Steps<Core>;
}

/** An algorithm whose members each train on some of the rows. */
export interface EnsembleAlgorithm<Core extends Ensemble> extends LearningAlgorithm<Core> {
  /** Draws a member's training rows again. `groups` are the rows of each class. */
  rowsOf(scorer: Core, member: number, groups: readonly Int32Array[]): Int32Array;
}

/** What most algorithms share: they learn from labelled points, under min-max scaling. */
export const USUAL_TRAINING = {
  scaler: minMax,
  msPerRow: 0.15,
  fitValidators: {},
  readLabels: (kind: string, table: Table, y: unknown, example?: Label) =>
    table.upper ? refuseIntervals(kind) : readLabels(y, table.rows, example),
  withTrainedClasses: <Core extends Scorer>(fitted: Fitted<Core>) => fitted,
};
