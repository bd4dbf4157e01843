import { MAX_ESTIMATORS } from "../core/limits";
import type { Validator, Validators } from "../core/options";
import type { Label } from "../data/labels";
import { type BackendChoice, backendValidator } from "../kernel/backend";

/** A classifier from anywhere. It is given rows in the form in which the model was given them. */
export interface PoolMember {
  /** A label for each row. The type `never` admits a member that takes any one form of rows. */
  predict(X: never): ArrayLike<Label>;
  /** Needed by KNOP and META-DES. Its columns follow `classes`, or else the model's classes. */
  predictProba?(X: never): ArrayLike<ArrayLike<number>>;
  /** The labels of the columns that `predictProba` gives. */
  readonly classes?: ArrayLike<Label>;
}

export const membersValidator: Validator = {
  accepts: `an array of 1 to ${MAX_ESTIMATORS} objects with predict(X)`,
  test: (pool) =>
    Array.isArray(pool) &&
    pool.length > 0 &&
    pool.length <= MAX_ESTIMATORS &&
    Array.from(pool).every((member) => typeof member?.predict === "function"),
  isHeldAsGiven: true,
};

/** The options of `load`. */
export interface LoadOptions {
  /** Default `"auto"`: WebAssembly SIMD where it can be compiled, else pure TypeScript. */
  readonly backend?: BackendChoice;
  /** The members of the outside pool that a selection model was fitted with, in the same order. */
  readonly pool?: readonly PoolMember[];
}

export const loadValidators: Validators<LoadOptions> = { backend: backendValidator, pool: membersValidator };
