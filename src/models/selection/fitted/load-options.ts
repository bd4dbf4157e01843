import type { Validators } from "../../../core/options";
import { type BackendChoice, backendValidator } from "../../../kernel/backend";
import { membersValidator, type PoolMember } from "./outside-pool";

export interface LoadOptions {
  readonly backend?: BackendChoice;
  /** The members of the outside pool that a selection model was fitted with, in the same order. */
  readonly pool?: readonly PoolMember[];
}

export const loadValidators: Validators<LoadOptions> = { backend: backendValidator, pool: membersValidator };
