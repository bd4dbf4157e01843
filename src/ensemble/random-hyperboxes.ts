import { sequence, sum } from "../arrays";
import { classNumbers, type Label, readLabels, rowsByClass } from "../data/labels";
import { minMax, rankBlend, type Scaler } from "../data/scaling";
import type { Rows } from "../data/table";
import type { TrainingSet } from "../data/training-set";
import { HyperboxesError } from "../errors";
import { BoxEstimator } from "../model/box-estimator";
import type { Ensemble, OutOfBagScore } from "../model/ensembles";
import { WeightedVote } from "../model/weighted-vote";
import { checkOptions, oneOf } from "../options";
import { bagRows } from "./candidate";
import type { Examination } from "./examination";
import { importancesOf } from "./importances";
import { fingerprintOf, placesOutOfBag } from "./jury";
import { type MarginReport, marginsOf } from "./margins";
import { checkCombination, ensembleRules, type RandomHyperboxesOptions } from "./options";
import { trainDefault } from "./train-default";
import { paperRows, trainPaper } from "./train-paper";

export interface MemberSummary {
  /** The columns that the member reads. */
  readonly features: number[];
  /** Its training rows, in order. A model file does not hold drawn rows, so after `load` they are null. */
  readonly rows: number[] | null;
  /** Its share of the vote. */
  readonly weight: number;
  readonly boxCount: number;
}

export interface ExamineOptions {
  /**
   * Whether each row is judged only by the members that did not train on it. By default it is,
   * exactly when X and y are the training rows in their training order.
   */
  readonly outOfBag?: boolean;
}

export interface FeatureImportance {
  readonly column: number;
  readonly name: string | null;
  /** The rise in the Brier score when the column is shuffled. About 0 for a column that plays no part. */
  readonly importance: number;
}

/** An ensemble of IOL-GFMM learners on random rows and features. */
export class RandomHyperboxes extends BoxEstimator<RandomHyperboxesOptions, Ensemble> {
  private trainingGroups: readonly Int32Array[] | null = null;

  constructor(options: RandomHyperboxesOptions = {}) {
    super("RandomHyperboxes", options, ensembleRules);
    checkCombination(this.options);
  }

  get members(): MemberSummary[] {
    const { members, weights } = this.fitted.scorer;
    const groups = this.trainingGroups ?? (this.options.members ? [] : null);
    const totalWeight = sum(weights);
    return members.map((boxes, member) => ({
      features: [...boxes.features],
      rows: groups && [...this.rowsOf(member, groups)],
      weight: weights[member] / totalWeight,
      boxCount: boxes.labels.length,
    }));
  }

  /** The expected score on new rows. Null if every member saw every row. */
  get outOfBag(): OutOfBagScore | null {
    return this.fitted.scorer.record.outOfBag;
  }

  margins(X: Rows, y: ArrayLike<Label>, options: ExamineOptions = {}): MarginReport {
    return marginsOf(this.examine("margins", X, y, options));
  }

  /** One for each column, the most important first. */
  featureImportances(X: Rows, y: ArrayLike<Label>, options: ExamineOptions = {}): FeatureImportance[] {
    const { columns } = this;
    const importances = importancesOf(this.examine("featureImportances", X, y, options), columns.length);
    const entries = columns.map(({ name }, column) => ({ column, name, importance: importances[column] }));
    return entries.sort((a, b) => b.importance - a.importance);
  }

  protected override get scaler(): Scaler {
    return this.options.preset === "paper" ? minMax : rankBlend;
  }

  protected train(set: TrainingSet): Ensemble {
    const ensemble = (this.options.preset === "paper" ? trainPaper : trainDefault)(
      this.kernel,
      set,
      this.options,
    );
    this.trainingGroups = rowsByClass(set.labels, set.classCount);
    return ensemble;
  }

  private rowsOf(member: number, groups: readonly Int32Array[]): Int32Array {
    const { scorer } = this.fitted;
    if (scorer instanceof WeightedVote) return bagRows(groups, this.options.seed ?? 0, scorer.bags[member]);
    return paperRows(groups, member, this.options);
  }

  private examine(method: string, X: Rows, y: ArrayLike<Label>, options: ExamineOptions): Examination {
    const { outOfBag } = checkOptions<ExamineOptions>(method, options, { outOfBag: oneOf(true, false) });
    const { encoder, classes, scorer } = this.fitted;
    const samples = encoder.encode(this.read(X));
    const labels = classNumbers(readLabels(y, samples.rows, classes[0]), classes);
    if (samples.rows === 0) throw new HyperboxesError(`X has 0 rows; ${method} expects at least one`);
    const isTraining = fingerprintOf({ samples, labels }) === scorer.record.fingerprint;
    if (outOfBag && !isTraining) {
      throw new HyperboxesError(
        `${method}: outOfBag needs the training rows in their training order; X and y differ from them`,
      );
    }
    const groups = (outOfBag ?? isTraining) ? rowsByClass(labels, classes.length) : null;
    return {
      kernel: this.kernel,
      ensemble: scorer,
      samples: scorer.prepare(samples),
      labels,
      isOutOfBag: groups !== null,
      placesFor: (member, rows) =>
        groups ? placesOutOfBag(rows, this.rowsOf(member, groups), samples.rows) : sequence(rows.length),
    };
  }
}
