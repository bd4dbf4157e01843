import { HyperboxesError } from "../core/errors";
import { MAX_COLUMNS, MAX_ESTIMATORS, MAX_TRAINING_CELLS } from "../core/limits";
import {
  checkOptions,
  integerIn,
  isRecord,
  listOf,
  numberIn,
  oneOf,
  positiveUpTo,
  seedValidator,
  type Validators,
} from "../core/options";
import type { TieRule } from "../kernel/contract/prediction";
import type { ClassWeight } from "../learning/class-weights";
import { type LearnerChoice, learnerValidator } from "../learning/rules/catalog";
import { type BoxOptions, boxValidators } from "./options";

/** The rows of one member, in training order, and its columns. Both count from 0. */
export interface MemberPlan {
  readonly rows: ArrayLike<number>;
  readonly features: ArrayLike<number>;
}

export interface BaggingOptions extends BoxOptions {
  /** The kind of the members. Default `"iol-gfmm"`. */
  readonly learner?: LearnerChoice;
  /** The number of members. */
  readonly estimators?: number;
  /** The share of the rows that each member trains on. */
  readonly sampleRate?: number;
  /** With `"balanced"`, a member takes equally many rows from each class. Default `"stratified"`. */
  readonly sampling?: "stratified" | "balanced";
  /** Each member's rows, in place of random draws. */
  readonly members?: readonly Pick<MemberPlan, "rows">[];
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

/** `sampling` and `members` belong to the paper preset; `maxBoxes` and `classWeight` to the default. */
export interface RandomHyperboxesOptions extends BaggingOptions {
  /** `"paper"` is the published algorithm with its published settings. Other options override them. */
  readonly preset?: "default" | "paper";
  /** The most features that a member may have. */
  readonly maxFeatures?: number;
  /** A budget for the boxes of all members together, for models that are downloaded. */
  readonly maxBoxes?: number;
  /** How much a row of each class counts. `"balanced"` makes all classes count equally. */
  readonly classWeight?: ClassWeight;
  /** Each member's rows and features, in place of random draws. */
  readonly members?: readonly MemberPlan[];
}

export const baggingValidators: Validators<BaggingOptions> = {
  learner: learnerValidator,
  estimators: integerIn(1, MAX_ESTIMATORS),
  sampleRate: positiveUpTo(1),
  sampling: oneOf("stratified", "balanced"),
  members: {
    accepts: `an array of 1 to ${MAX_ESTIMATORS} objects`,
    test: (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      value.length <= MAX_ESTIMATORS &&
      Array.from(value).every(isRecord),
  },
  seed: seedValidator,
  ...boxValidators,
};

export const ensembleValidators: Validators<RandomHyperboxesOptions> = {
  preset: oneOf("default", "paper"),
  maxFeatures: integerIn(1, MAX_COLUMNS),
  maxBoxes: integerIn(1, Number.MAX_SAFE_INTEGER),
  classWeight: {
    accepts: `"balanced", or an object that gives labels a weight from 1e-6 to 1e6`,
    test: (value) =>
      value === "balanced" || (isRecord(value) && Object.values(value).every(numberIn(1e-6, 1e6).test)),
  },
  ...baggingValidators,
};

const DRAWING_OPTIONS = ["estimators", "sampleRate", "maxFeatures", "sampling"];
const PRESET_OF = { maxBoxes: "default", classWeight: "default", sampling: "paper", members: "paper" };

export function checkPreset(options: RandomHyperboxesOptions): void {
  for (const [name, preset] of Object.entries(PRESET_OF)) {
    if (name in options && (options.preset ?? "default") !== preset) {
      throw new HyperboxesError(`RandomHyperboxes: option ${name} needs preset "${preset}"`);
    }
  }
  if (options.preset === "paper") return;
  checkTieRule("RandomHyperboxes", options, "count", 'preset "paper"');
  if (typeof options.gamma === "number" && options.gamma !== 1) {
    throw new HyperboxesError(
      'RandomHyperboxes: one gamma for all columns has no effect; give one for each column, or use preset "paper"',
    );
  }
}

/** For ensembles that read all boxes by one tie rule, whichever learner made them. */
export function checkTieRule(kind: string, { learner }: BaggingOptions, used: TieRule, remedy: string): void {
  if (typeof learner === "object" && (learner.tieRule ?? used) !== used)
    throw new HyperboxesError(`${kind}: the learner's option tieRule has no effect; it needs ${remedy}`);
}

export function checkPlanCombination(kind: string, options: BaggingOptions, hasFeatures: boolean): void {
  const drawing = options.members && DRAWING_OPTIONS.find((name) => name in options);
  if (drawing)
    throw new HyperboxesError(`${kind}: option ${drawing} has no effect beside members; give only one`);
  checkMemberPlans(kind, options.members, MAX_TRAINING_CELLS, hasFeatures ? MAX_COLUMNS : null);
}

/** `columnCount` is null for plans without features. */
export function checkMemberPlans(
  kind: string,
  plans: readonly object[] | undefined,
  rowCount: number,
  columnCount: number | null,
): void {
  const validators = {
    rows: listOf(integerIn(0, rowCount - 1)),
    ...(columnCount && { features: listOf(integerIn(0, columnCount - 1)) }),
  };
  for (const [member, plan] of (plans ?? []).entries()) {
    const owner = `${kind}: members[${member}]`;
    const checked = checkOptions<object>(owner, plan, validators);
    const absent = Object.keys(validators).find((name) => !(name in checked));
    if (absent) throw new HyperboxesError(`${owner} has no ${absent}; expected a list of numbers`);
  }
}
