import { type BackendChoice, backendRule } from "./kernel/choice";
import type { Rules } from "./options";
import { membersRule, type PoolMember } from "./selection/outside-pool";

export interface LoadOptions {
  readonly backend?: BackendChoice;
  /** The members of the outside pool that a selection model was fitted with, in the same order. */
  readonly pool?: readonly PoolMember[];
}

export const loadRules: Rules<LoadOptions> = { backend: backendRule, pool: membersRule };
