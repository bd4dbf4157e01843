import { pick, sequence } from "../core/arrays";
import { HyperboxesError, optionError, show } from "../core/errors";
import { checkOptions } from "../core/options";
import type { Labels } from "../data/inputs";
import { encodeRows } from "../data/intervals";
import { classNumbers, type Label, readLabels } from "../data/labels";
import type { Cell, Row, Rows } from "../data/table";
import { labelList } from "../data/target";
import type { BoxScorer } from "../fitted/box-scorer";
import { type Box, describeBoxes } from "../fitted/describe-boxes";
import {
  type ContributionOptions,
  type Contributions,
  contributionsOf,
} from "../inspect/explain/contributions";
import { type ExplainOptions, explainRow } from "../inspect/explain/explain";
import type { Explanation } from "../inspect/explain/explanation";
import { attributeMembers } from "../inspect/explain/member-contributions";
import { drawStandIns } from "../inspect/explain/stand-ins";
import type { FeatureImportance } from "../inspect/importances";
import { labelledRowsOf } from "../inspect/inspection";
import { type ParallelCoordinates, parallelCoordinatesOf } from "../inspect/parallel-coordinates";
import { pickSamples } from "../kernel/contract/samples";
import { type PruneOptions, prune, pruneValidators } from "../learning/pruning";
import type { LearningAlgorithm } from "./algorithm";
import { LearningEstimator } from "./learning-estimator";
import type { EstimatorOptions } from "./options";

/** An estimator whose boxes each have a class. */
export class BoxEstimator<
  Options extends EstimatorOptions,
  Core extends BoxScorer,
  OwnAlgorithm extends LearningAlgorithm<Core> = LearningAlgorithm<Core>,
> extends LearningEstimator<Options, Core, OwnAlgorithm> {
  /** Each class's highest box membership, from 0 to 1. For an ensemble, the mean over its members. */
  memberships(X: Rows): number[][] {
    return this.nestedScores(X, undefined, (samples) => this.fitted.scorer.memberships(this.kernel, samples));
  }

  /** The boxes of one member, in the units and categories of the training rows. A single learner is member 0. */
  boxes(member = 0): Box[] {
    const { members } = this.fitted.scorer;
    if (members[member]) return describeBoxes(this.fitted, members[member]);
    throw optionError(
      `boxes: the member is ${show(member)}; expected a whole number from 0 to ${members.length - 1}`,
    );
  }

  /** One member's largest boxes, laid out for drawing. Null if there are none. `importances` choose the member and its columns. */
  parallelCoordinates(importances?: readonly FeatureImportance[]): ParallelCoordinates | null {
    return parallelCoordinatesOf(this.fitted, importances);
  }

  /** Whether these are all the rows of its fit, in their order. Only an ensemble can tell. */
  wasTrainedOn(X: Rows, y: Labels<Label> | string): boolean {
    return this.fitted.scorer.record !== null && labelledRowsOf(this.fitted, X, y).isTrainingSet;
  }

  /** Why a row gets its answer, in the names, units and categories of the training rows. */
  explain(row: Row, options: ExplainOptions = {}): Explanation {
    return explainRow(this.kernel, this.fitted, this.read([row]), options);
  }

  /** Reason codes in bulk: what each column of X adds to each row's score for one class. */
  contributions(X: Rows, options: ContributionOptions = {}): Contributions {
    return contributionsOf(attributeMembers, this.kernel, this.fitted, this.read(X), options);
  }

  protected drawStandIns(count: number): Cell[][] {
    return drawStandIns(this.fitted, count);
  }

  /** Drops the boxes that are mostly wrong on these validation rows. Each member is pruned by itself. */
  prune(X: Rows, y: Labels<Label | null> | string, options: PruneOptions = {}): this {
    const checked = checkOptions("prune", options, pruneValidators);
    const { encoder, classes, scorer } = this.fitted;
    const table = this.read(X);
    const given = readLabels(labelList(X, y, encoder.names), table.rows, classes.at(-1), true);
    const rows = sequence(table.rows).filter((row) => given[row] !== null);
    if (rows.length === 0)
      throw new HyperboxesError("prune was given no labelled row; expected at least one");
    const samples = pickSamples(scorer.prepare(encodeRows(encoder, table)), rows);
    const labels = pick(classNumbers(given, classes), rows);
    const members = scorer.members.map((boxes) =>
      prune(boxes, { kernel: this.kernel, samples, labels, classCount: classes.length }, checked),
    );
    this.commit({ ...this.fitted, scorer: scorer.withMembers(members), held: undefined, stream: undefined });
    return this;
  }
}
