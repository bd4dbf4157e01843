import { HyperboxesError } from "../errors";
import { type BoxOptions, boxRules } from "../learners/options";
import { MAX_COLUMNS, MAX_ESTIMATORS, MAX_TRAINING_CELLS } from "../limits";
import {
  checkOptions,
  integerIn,
  isRecord,
  listOf,
  numberIn,
  oneOf,
  positiveUpTo,
  type Rules,
  seedRule,
} from "../options";
import type { ClassWeight } from "./class-weights";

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
  /** Default preset: a budget for the boxes of all members together, for models that are downloaded. */
  readonly maxBoxes?: number;
  /** Default preset: how much a row of each class counts. `"balanced"` makes all classes count equally. */
  readonly classWeight?: ClassWeight;
  /** Paper preset: with `"balanced"`, a member takes equally many rows from each class. Default `"stratified"`. */
  readonly sampling?: "stratified" | "balanced";
  /** Paper preset: each member's rows and features, in place of random draws. */
  readonly members?: readonly MemberPlan[];
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

export const ensembleRules: Rules<RandomHyperboxesOptions> = {
  preset: oneOf("default", "paper"),
  estimators: integerIn(1, MAX_ESTIMATORS),
  sampleRate: positiveUpTo(1),
  maxFeatures: integerIn(1, MAX_COLUMNS),
  maxBoxes: integerIn(1, Number.MAX_SAFE_INTEGER),
  classWeight: {
    accepts: `"balanced", or an object that gives labels a weight from 1e-6 to 1e6`,
    test: (value) =>
      value === "balanced" || (isRecord(value) && Object.values(value).every(numberIn(1e-6, 1e6).test)),
  },
  sampling: oneOf("stratified", "balanced"),
  members: {
    accepts: `an array of 1 to ${MAX_ESTIMATORS} objects with rows and features`,
    test: (value) =>
      Array.isArray(value) &&
      value.length <= MAX_ESTIMATORS &&
      listOf({ accepts: "", test: isRecord }).test(value),
  },
  seed: seedRule,
  ...boxRules,
};

const DRAWING_OPTIONS = ["estimators", "sampleRate", "maxFeatures", "sampling"] as const;

const PRESET_OF = {
  maxBoxes: "default",
  classWeight: "default",
  sampling: "paper",
  members: "paper",
} as const;

export function checkCombination(options: RandomHyperboxesOptions): void {
  for (const [name, preset] of Object.entries(PRESET_OF)) {
    if (name in options && (options.preset ?? "default") !== preset) {
      throw new HyperboxesError(`RandomHyperboxes: option ${name} needs preset "${preset}"`);
    }
  }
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
