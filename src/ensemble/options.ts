import { HyperboxesError } from "../errors";
import { type BoxOptions, boxRules } from "../learners/options";
import { MAX_COLUMNS, MAX_ESTIMATORS, MAX_TRAINING_CELLS } from "../limits";
import { checkOptions, integerIn, isRecord, listOf, oneOf, positiveUpTo, type Rules } from "../options";

/** The rows of one member, in training order, and its columns. Both count from 0. */
export interface MemberPlan {
  readonly rows: ArrayLike<number>;
  readonly features: ArrayLike<number>;
}

export interface RandomHyperboxesOptions extends BoxOptions {
  /** `"paper"` is the published algorithm with its published settings. Other options override them. */
  readonly preset?: "default" | "paper";
  /** The number of members. */
  readonly estimators?: number;
  /** The share of the rows that each member trains on. */
  readonly sampleRate?: number;
  /** The most features that a member may have. */
  readonly maxFeatures?: number;
  /** With `"balanced"`, a member takes equally many rows from each class. Default `"stratified"`. */
  readonly sampling?: "stratified" | "balanced";
  /** Each member's rows and features, in place of random draws. */
  readonly members?: readonly MemberPlan[];
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

export const ensembleRules: Rules<RandomHyperboxesOptions> = {
  preset: oneOf("default", "paper"),
  estimators: integerIn(1, MAX_ESTIMATORS),
  sampleRate: positiveUpTo(1),
  maxFeatures: integerIn(1, MAX_COLUMNS),
  sampling: oneOf("stratified", "balanced"),
  members: {
    accepts: `an array of 1 to ${MAX_ESTIMATORS} objects with rows and features`,
    test: (value) =>
      Array.isArray(value) &&
      value.length <= MAX_ESTIMATORS &&
      listOf({ accepts: "", test: isRecord }).test(value),
  },
  seed: integerIn(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  ...boxRules,
};

const DRAWING_OPTIONS = ["estimators", "sampleRate", "maxFeatures", "sampling"] as const;

export function checkCombination(options: RandomHyperboxesOptions): void {
  if (!options.members) return;
  const drawing = DRAWING_OPTIONS.find((name) => options[name] !== undefined);
  if (drawing) {
    throw new HyperboxesError(
      `RandomHyperboxes: option ${drawing} has no effect beside members; give only one`,
    );
  }
  checkMemberPlans(options.members, MAX_TRAINING_CELLS, MAX_COLUMNS);
}

export function checkMemberPlans(plans: readonly MemberPlan[], rowCount: number, columnCount: number): void {
  for (const [member, plan] of plans.entries()) {
    const owner = `RandomHyperboxes: members[${member}]`;
    const rules = {
      rows: listOf(integerIn(0, rowCount - 1)),
      features: listOf(integerIn(0, columnCount - 1)),
    };
    const { rows, features } = checkOptions<Partial<MemberPlan>>(owner, plan, rules);
    if (!rows || !features)
      throw new HyperboxesError(`${owner} has no ${rows ? "features" : "rows"}; expected both`);
  }
}
