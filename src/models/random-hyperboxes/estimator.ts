import { pick, sequence, sum } from "../../core/arrays";
import { HyperboxesError, optionError } from "../../core/errors";
import { MAX_COLUMNS } from "../../core/limits";
import { checkOptions, integerIn, oneOf, type Validators } from "../../core/options";
import { firstCopies, originalsByClass } from "../../data/duplicates";
import type { Labels } from "../../data/inputs";
import type { Label } from "../../data/labels";
import type { Rows } from "../../data/table";
import { labelList } from "../../data/target";
import type { EnsembleAlgorithm } from "../../estimator/algorithm";
import { BoxEstimator } from "../../estimator/box-estimator";
import { prepareTraining } from "../../estimator/learn";
import { forgetValidator } from "../../estimator/stream/streaming";
import type { Ensemble } from "../../fitted/box-scorer";
import type { OutOfBagScore } from "../../fitted/fit-record";
import { type FeatureImportance, importancesOf, rankedImportances } from "../../inspect/importances";
import { type Inspection, labelledRowsOf } from "../../inspect/inspection";
import { type MarginReport, marginsOf } from "../../inspect/margins";
import { classWeightValidator } from "../../learning/class-weights";
import { placesOutOfBag } from "../../learning/out-of-bag";
import { finish } from "../../workers/steps";
import { baggingValidators } from "../voting/options";
import { type PaperOptions, paperAlgorithm } from "../voting/paper";
import { weightedAlgorithm } from "../weighted/algorithm";
import type { WeightedOptions } from "../weighted/options";

/** One member of a `RandomHyperboxes`. */
export interface MemberSummary {
  /** The columns that the member reads. */
  readonly features: number[];
  /** Its training rows, in order. A model file does not hold drawn rows, so they are null after `load`, as after `partialFit`. */
  readonly rows: number[] | null;
  /** Its share of the vote. */
  readonly weight: number;
  /** How many boxes it has. */
  readonly boxCount: number;
}

/** The options of `margins` and `featureImportances`. */
export interface ExamineOptions {
  /**
   * Whether each row is scored only by the members that did not train on it. By default it is,
   * exactly when X and y are the training rows in their training order.
   */
  readonly outOfBag?: boolean;
}

/** `sampling` and `members` belong to the paper preset; `maxBoxes`, `classWeight` and `forget` to the default. */
export interface RandomHyperboxesOptions extends PaperOptions, WeightedOptions {
  /** `"paper"` is the published algorithm with its published settings. Other options override them. */
  readonly preset?: "default" | "paper";
}

const validators: Validators<RandomHyperboxesOptions> = {
  preset: oneOf("default", "paper"),
  maxFeatures: integerIn(1, MAX_COLUMNS),
  maxBoxes: integerIn(1, Number.MAX_SAFE_INTEGER),
  classWeight: classWeightValidator,
  forget: forgetValidator,
  ...baggingValidators,
};

const PRESETS = {
  default: { algorithmOf: weightedAlgorithm, ownOptions: ["maxBoxes", "classWeight", "forget"] },
  paper: { algorithmOf: paperAlgorithm, ownOptions: ["sampling", "members"] },
};

function algorithmOf(options: RandomHyperboxesOptions): EnsembleAlgorithm<Ensemble> {
  const chosen = PRESETS[options.preset ?? "default"];
  for (const [name, preset] of Object.entries(PRESETS)) {
    const misplaced = preset !== chosen && preset.ownOptions.find((option) => option in options);
    if (misplaced) throw optionError(`RandomHyperboxes: option ${misplaced} needs preset "${name}"`);
  }
  return chosen.algorithmOf(options);
}

/** An ensemble whose members each cover random rows and columns with boxes, and answer by the nearest box. */
export class RandomHyperboxes extends BoxEstimator<
  RandomHyperboxesOptions,
  Ensemble,
  EnsembleAlgorithm<Ensemble>
> {
  constructor(options: RandomHyperboxesOptions = {}) {
    super({ name: "RandomHyperboxes", validators, algorithmOf }, options);
  }

  /** Each member's columns, rows, weight and number of boxes. */
  get members(): MemberSummary[] {
    const { scorer } = this.fitted;
    const { members, weights, record } = scorer;
    const groups = record.fingerprint === null ? null : (record.groups ?? (this.options.members ? [] : null));
    const totalWeight = sum(weights);
    return members.map((boxes, member) => ({
      features: [...boxes.features],
      rows: groups && [...this.algorithm.rowsOf(scorer, member, groups)],
      weight: weights[member] / totalWeight,
      boxCount: boxes.labels.length,
    }));
  }

  /** The expected score on new rows. After `partialFit`, the default preset gives that on the newest rows, and the paper preset null. */
  get outOfBag(): OutOfBagScore | null {
    return this.expectedScore(this.fitted.scorer.record);
  }

  /** How clearly the vote favours each row's true class, and the paper's bound on the error. */
  margins(X: Rows, y: Labels<Label> | string, options: ExamineOptions = {}): MarginReport {
    return marginsOf(this.inspect("margins", X, y, options));
  }

  /** How much the model relies on each column, the most important first. */
  featureImportances(X: Rows, y: Labels<Label> | string, options: ExamineOptions = {}): FeatureImportance[] {
    const { featuresOf } = this.fitted.encoder;
    const importances = importancesOf(this.inspect("featureImportances", X, y, options), featuresOf);
    return rankedImportances(this.columns, importances);
  }

  /** As the fit found them, from all columns. The fitted encoder has dropped those that no member reads. */
  private copiesIn(X: Rows, y: Labels<Label> | string): Int32Array {
    const labels = labelList(X, y, this.fitted.encoder.names);
    const given = { targetName: this.targetName ?? undefined };
    const { set } = finish(prepareTraining(this.trainer, this.read(X), labels, given));
    return firstCopies(set.samples, set.labels);
  }

  private inspect(method: string, X: Rows, y: Labels<Label> | string, options: ExamineOptions): Inspection {
    const { outOfBag } = checkOptions<ExamineOptions>(method, options, { outOfBag: oneOf(true, false) });
    const { classes, scorer } = this.fitted;
    const { samples, labels, isTrainingSet } = labelledRowsOf(this.fitted, X, y);
    if (samples.rows === 0) throw new HyperboxesError(`X has 0 rows; ${method} expects at least one`);
    if (outOfBag && !isTrainingSet) {
      throw new HyperboxesError(
        `${method}: outOfBag needs the training rows in their training order; X and y differ from them`,
      );
    }
    const isOutOfBag = outOfBag ?? isTrainingSet;
    const copies = isOutOfBag && scorer.record.hasCopies ? this.copiesIn(X, y) : sequence(labels.length);
    const groups = isOutOfBag ? originalsByClass(copies, labels, classes.length) : null;
    return {
      kernel: this.kernel,
      ensemble: scorer,
      samples: scorer.prepare(samples),
      labels,
      isOutOfBag,
      placesFor: (member, rows) =>
        groups
          ? placesOutOfBag(pick(copies, rows), this.algorithm.rowsOf(scorer, member, groups), samples.rows)
          : sequence(rows.length),
    };
  }
}
