import { sequence, sum } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { checkOptions, oneOf } from "../../core/options";
import { Random } from "../../core/random";
import { classNumbers, type Label, readLabels, rowsByClass } from "../../data/labels";
import { drawFeatures, featureStream } from "../../data/sampling";
import { minMax, rankBlend, type Scaler } from "../../data/scaling";
import type { Rows, Table } from "../../data/table";
import { featureColumns, type TrainingSet } from "../../data/training-set";
import { BoxEstimator } from "../../estimator/box-estimator";
import {
  checkMemberPlans,
  checkPlanCombination,
  checkPreset,
  ensembleValidators,
  type RandomHyperboxesOptions,
} from "../../estimator/ensemble-options";
import type { Fitted } from "../../fitted/classifier";
import { type Ensemble, type OutOfBagScore, PlainVote } from "../../fitted/fit-record";
import type { Scorer, Source } from "../../fitted/scorer";
import { importancesOf } from "../../inspect/importances";
import type { Inspection } from "../../inspect/inspection";
import { type MarginReport, marginsOf } from "../../inspect/margins";
import { fingerprintOf, placesOutOfBag } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { continueVoters, memberCountOf, memberRows, trainVoters } from "../voting/voters";
import { bagRows } from "../weighted/candidate";
import { WeightedVote } from "../weighted/fitted/weighted-vote";
import { withRoomFor } from "../weighted/rescale";
import { trainDefault } from "../weighted/train";
import { continueDefault, withReservoir } from "../weighted/update";

export interface MemberSummary {
  /** The columns that the member reads. */
  readonly features: number[];
  /** Its training rows, in order. A model file does not hold drawn rows, so they are null after `load`, as after `partialFit`. */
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

const PAPER_ESTIMATORS = 100;
/** The default's choice of members is as much part of its start as its scaling is. */
const DEFAULT_WARM_UP_ROWS = 3000;

/** Each member has 1 to 2·√p features. */
function paperFeatures({ columns }: TrainingSet, options: RandomHyperboxesOptions): Int32Array[] {
  const pool = featureColumns(columns);
  const { members, maxFeatures = Math.floor(2 * Math.sqrt(pool.length)), seed = 0 } = options;
  return Array.from({ length: memberCountOf(options, PAPER_ESTIMATORS) }, (_, member) =>
    members
      ? Int32Array.from(members[member].features)
      : drawFeatures(new Random(seed, featureStream(member)), pool, maxFeatures),
  );
}

/** An ensemble of IOL-GFMM learners on random rows and features. */
export class RandomHyperboxes extends BoxEstimator<RandomHyperboxesOptions, Ensemble> {
  constructor(options: RandomHyperboxesOptions = {}) {
    super("RandomHyperboxes", options, ensembleValidators);
    checkPreset(this.options);
    checkPlanCombination(this.kind, this.options, true);
  }

  get members(): MemberSummary[] {
    const { scorer, trainingLabels } = this.fitted;
    const { members, weights, record, classCount } = scorer;
    const knownGroups = trainingLabels ? rowsByClass(trainingLabels, classCount) : this.options.members && [];
    const groups = record.fingerprint === null ? null : (knownGroups ?? null);
    const totalWeight = sum(weights);
    return members.map((boxes, member) => ({
      features: [...boxes.features],
      rows: groups && [...this.rowsOf(member, groups)],
      weight: weights[member] / totalWeight,
      boxCount: boxes.labels.length,
    }));
  }

  /** The expected score on new rows. Null if every member saw every row, or if later rows have outdated it. */
  get outOfBag(): OutOfBagScore | null {
    const { outOfBag, isOutdated } = this.fitted.scorer.record;
    return isOutdated ? null : outOfBag;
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

  protected override get warmUpRows(): number {
    return this.options.preset === "paper" ? super.warmUpRows : DEFAULT_WARM_UP_ROWS;
  }

  protected owns(scorer: Scorer): boolean {
    if (this.options.preset !== "paper") return scorer instanceof WeightedVote;
    return (
      scorer instanceof PlainVote && scorer.members.length === memberCountOf(this.options, PAPER_ESTIMATORS)
    );
  }

  protected *train(set: TrainingSet, _: Source, willContinue: boolean): Steps<Ensemble> {
    const { options } = this;
    checkMemberPlans(this.kind, options.members, set.samples.rows, set.columns.length);
    const trained =
      options.preset === "paper"
        ? yield* trainVoters(set, paperFeatures(set, options), options)
        : yield* trainDefault(this.kernel, set, options, willContinue);
    return willContinue && trained instanceof WeightedVote
      ? withReservoir(trained, set, options.seed ?? 0)
      : trained;
  }

  protected override beforeBatch(fitted: Fitted<Ensemble>, table: Table): Fitted<Ensemble> {
    const { scorer } = fitted;
    return scorer instanceof WeightedVote
      ? withRoomFor({ ...fitted, scorer }, table)
      : super.beforeBatch(fitted, table);
  }

  protected continue(scorer: Ensemble, set: TrainingSet): Steps<Ensemble> {
    if (scorer instanceof WeightedVote) return continueDefault(this.kernel, scorer, set, this.options);
    return continueVoters(scorer as PlainVote, set, this.options);
  }

  private rowsOf(member: number, groups: readonly Int32Array[]): Int32Array {
    const { scorer } = this.fitted;
    if (scorer instanceof WeightedVote)
      return bagRows(groups, this.options.seed ?? 0, scorer.parts.bags[member]);
    return memberRows(groups, member, this.options);
  }

  private examine(method: string, X: Rows, y: ArrayLike<Label>, options: ExamineOptions): Inspection {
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
