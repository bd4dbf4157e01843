import { HyperboxesError, optionError, show } from "../../core/errors";
import { integerIn, seedValidator, type Validators } from "../../core/options";
import type { Labels } from "../../data/inputs";
import type { Label } from "../../data/labels";
import { sampleWeightValidator } from "../../data/row-weights";
import { rankBlend } from "../../data/scaling";
import type { Cell, Row, Rows } from "../../data/table";
import { type LearningAlgorithm, USUAL_TRAINING } from "../../estimator/algorithm";
import { LearningEstimator } from "../../estimator/learning-estimator";
import { estimatorValidators } from "../../estimator/options";
import { forgetValidator, streaming } from "../../estimator/stream/streaming";
import type { OutOfBagScore } from "../../fitted/fit-record";
import {
  type ContributionOptions,
  type Contributions,
  contributionsOf,
} from "../../inspect/explain/contributions";
import type { ExplainOptions } from "../../inspect/explain/explain";
import { type FeatureImportance, rankedImportances } from "../../inspect/importances";
import { labelledRowsOf } from "../../inspect/inspection";
import { scorerImportancesOf } from "../../inspect/scorer-importances";
import { classWeightValidator } from "../../learning/class-weights";
import { bagsOf } from "../weighted/bags";
import { attributeBlend } from "./contributions";
import { type BoostedBox, describeBox } from "./describe";
import { type BlendExplanation, explainBlend } from "./explain";
import { extendBlend } from "./extend";
import { type Blend, PART_NAMES, type PartName } from "./fitted/blend";
import { readBlend, writeBlend } from "./fitted/format";
import { mixBlends } from "./mix";
import type { BlendOptions } from "./options";
import { drawStandIns, drawStandInsOf } from "./stand-ins";
import { trainBlend } from "./train";

/** A part that the fit of a `HyperboxClassifier` kept. */
export interface PartSummary {
  /** Which part it is. */
  readonly name: PartName;
  /** What its logits are multiplied by. */
  readonly weight: number;
}

const validators: Validators<BlendOptions> = {
  maxBoxes: integerIn(1, Number.MAX_SAFE_INTEGER),
  classWeight: classWeightValidator,
  forget: forgetValidator,
  seed: seedValidator,
  ...estimatorValidators,
};

function blendAlgorithm(options: BlendOptions, mayUse: readonly PartName[]): LearningAlgorithm<Blend> {
  const quick = {
    options: { ...options, maxBoxes: undefined },
    mayUse: mayUse.filter((name) => name !== "nearest"),
  };
  return streaming<Blend>({
    ...USUAL_TRAINING,
    scaler: rankBlend,
    msPerRow: 0.03,
    fitValidators: { sampleWeight: sampleWeightValidator },
    train: (set, call) => trainBlend(set, { options, mayUse }, call),
    trainQuickly: (set, call) => trainBlend(set, quick, call),
    bagsOf: ({ parts }, set) => (parts.nearest ? bagsOf(parts.nearest, set, options.seed ?? 0) : undefined),
    extend: extendBlend,
    mix: mixBlends,
    drawStandIns: drawStandInsOf,
    read: readBlend,
    write: writeBlend,
  });
}

/** What the two estimators share. They differ only in the parts that they may use beside the boosted boxes. */
class BlendEstimator extends LearningEstimator<BlendOptions, Blend> {
  constructor(name: string, mayUse: readonly PartName[], options: BlendOptions) {
    super({ name, validators, algorithmOf: (checked) => blendAlgorithm(checked, mayUse) }, options);
  }

  /** The parts that the fit kept. */
  get parts(): PartSummary[] {
    const { weights } = this.fitted.scorer.parts;
    return PART_NAMES.filter((name) => weights[name] > 0).map((name) => ({ name, weight: weights[name] }));
  }

  /** The expected score on new rows. After `partialFit`, it is that on the newest rows, before they were learnt. Null if there were too few. */
  get outOfBag(): OutOfBagScore | null {
    return this.expectedScore(this.fitted.scorer.record);
  }

  /** How many rounds of boosted boxes there are. A row lies in one box of each. */
  get roundCount(): number {
    return this.fitted.scorer.parts.layers.reduce(
      (count, { boosted }) => count + (boosted ? boosted.starts.length - 1 : 0),
      0,
    );
  }

  /** The boosted boxes of one round, in the names, units and categories of the training rows. */
  roundBoxes(round = 0): BoostedBox[] {
    const { fitted } = this;
    let own = round;
    for (const { grid, boosted } of fitted.scorer.parts.layers) {
      if (!boosted) continue;
      const length = boosted.starts[own + 1] - boosted.starts[own];
      if (Number.isInteger(round) && length > 0)
        return Array.from({ length }, (_, box) => describeBox(fitted, grid, boosted, own, box));
      own -= boosted.starts.length - 1;
    }
    throw optionError(
      `roundBoxes: the round is ${show(round)}; expected a whole number from 0 and below roundCount, which is ${this.roundCount}`,
    );
  }

  /** Whether these are all the rows of its fit, in their order. */
  wasTrainedOn(X: Rows, y: Labels<Label> | string): boolean {
    return labelledRowsOf(this.fitted, X, y).isTrainingSet;
  }

  /** How much the model relies on each column, the most important first. Held-out rows give the truest figures. */
  featureImportances(X: Rows, y: Labels<Label> | string): FeatureImportance[] {
    const { samples, labels, isTrainingSet } = labelledRowsOf(this.fitted, X, y);
    if (samples.rows === 0)
      throw new HyperboxesError("X has 0 rows; featureImportances expects at least one");
    const { scorer } = this.fitted;
    const importances = scorerImportancesOf(
      this.kernel,
      scorer,
      scorer.prepare(samples),
      isTrainingSet ? null : labels,
      this.fitted.encoder.featuresOf,
    );
    return rankedImportances(this.columns, importances);
  }

  /** Why a row gets its answer, in the names, units and categories of the training rows. */
  explain(row: Row, options: ExplainOptions = {}): BlendExplanation {
    return explainBlend(this.kernel, this.fitted, this.read([row]), options);
  }

  /** Reason codes in bulk: what each column of X adds to each row's log-odds of one class. */
  contributions(X: Rows, options: ContributionOptions = {}): Contributions {
    return contributionsOf(attributeBlend, this.kernel, this.fitted, this.read(X), options);
  }

  protected drawStandIns(count: number): Cell[][] {
    return drawStandIns(this.fitted, count);
  }
}

/**
 * The recommended model, which needs no tuning. It blends boosted boxes, nearest boxes and a linear term,
 * and keeps each only if it helps.
 *
 * @example
 * const model = new HyperboxClassifier().fit(customers, "churn");
 * model.predictOne({ months: 3, plan: "basic" });
 */
export class HyperboxClassifier extends BlendEstimator {
  constructor(options: BlendOptions = {}) {
    super("HyperboxClassifier", ["nearest", "linear"], options);
  }
}

/** Gradient boosting with hyperboxes, each a rule with a value for each class. */
export class BoostedHyperboxes extends BlendEstimator {
  constructor(options: BlendOptions = {}) {
    super("BoostedHyperboxes", [], options);
  }
}
