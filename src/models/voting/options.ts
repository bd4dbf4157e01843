import { optionError } from "../../core/errors";
import { MAX_COLUMNS, MAX_ESTIMATORS, MAX_TRAINING_CELLS } from "../../core/limits";
import {
  checkOptions,
  integerIn,
  isRecord,
  listOf,
  oneOf,
  positiveUpTo,
  seedValidator,
  type Validators,
} from "../../core/options";
import { boxValidators, type EnsembleOptions } from "../../estimator/options";
import { learnerValidator } from "../../learning/rules/catalog";

/** The rows of one member, in training order, and its columns. Both count from 0. */
export interface MemberPlan {
  /** The rows that the member trains on. */
  readonly rows: ArrayLike<number>;
  /** The columns that it reads. */
  readonly features: ArrayLike<number>;
}

export interface BaggingOptions extends EnsembleOptions {
  /** With `"balanced"`, a member takes equally many rows from each class. Default `"stratified"`. */
  readonly sampling?: "stratified" | "balanced";
  /** Each member's rows, in place of random draws. */
  readonly members?: readonly Pick<MemberPlan, "rows">[];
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

const DRAWING_OPTIONS = ["estimators", "sampleRate", "maxFeatures", "sampling"];

export function checkPlanCombination(kind: string, options: BaggingOptions, hasFeatures: boolean): void {
  const drawing = options.members && DRAWING_OPTIONS.find((name) => name in options);
  if (drawing) throw optionError(`${kind}: option ${drawing} has no effect beside members; give only one`);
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
    if (absent) throw optionError(`${owner} has no ${absent}; expected a list of numbers`);
  }
}
