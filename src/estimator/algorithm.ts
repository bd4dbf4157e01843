// An algorithm is a record of the functions that make one kind of scorer. An estimator holds one, made from its options.

import type { Validator } from "../core/options";
import { refuseIntervals } from "../data/intervals";
import { type Label, readLabels } from "../data/labels";
import { minMax, type Scaler } from "../data/scaling";
import type { Table } from "../data/table";
import type { TrainingSet } from "../data/training-set";
import type { Ensemble } from "../fitted/box-scorer";
import type { Renumbering } from "../fitted/fit-record";
import type { ModelFile } from "../fitted/model-file";
import type { Fitted, Scorer, Source } from "../fitted/scorer";
import type { Bags } from "../inspect/novelty/held-out-members";
import type { TrainingKernel } from "../kernel/contract/training";
import type { Steps } from "../workers/steps";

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
  write(scorer: Core, hasKeptRows: boolean): Steps<object>;
}

/** An algorithm that can go on learning. */
export interface ContinualAlgorithm<Core extends Scorer> extends Algorithm<Core> {
  /** How many rows `partialFit` holds back before it fixes the scaling. */
  readonly warmUpRows: number;
  /** Makes room in the scorer for the classes and categories that `fitted` has gained, and for the batch's values. */
  extend(fitted: Fitted<Core>, renumbering: Renumbering, batch: Table): Fitted<Core>;
  update(scorer: Core, set: TrainingSet, call: TrainingCall): Steps<Core>;
}

/** An algorithm whose members each train on some of the rows. */
export interface EnsembleAlgorithm<Core extends Ensemble> extends ContinualAlgorithm<Core> {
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
