import type { Label } from "../../data/labels";
import type { FeatureEffect } from "./feature-effects";
import type { NearBox, Novelty } from "./near-box";

export interface ClassEvidence {
  readonly label: Label;
  readonly probability: number;
  /** `bias` plus the members' shares: a logit for the default ensemble, and otherwise the probability. */
  readonly score: number;
  readonly bias: number;
}

export interface MemberShares {
  readonly member: number;
  /** What the member adds to each class's score, in the order of `classes`. */
  readonly shares: number[];
}

/** A member's nearest box of one class. */
export interface MemberBox extends NearBox {
  readonly member: number;
  readonly label: Label;
  /** How many training rows it has taken in. */
  readonly count: number;
}

export interface Explanation {
  /** The class that is explained: what `predict` answers, unless another was chosen. */
  readonly label: Label;
  /** The most probable other class. Null if there is none. */
  readonly rival: Label | null;
  /** In the order of `model.classes`. */
  readonly classes: ClassEvidence[];
  readonly members: MemberShares[];
  /** From the members that put the answer furthest ahead of the rival. */
  readonly boxes: MemberBox[];
  /** From the member that most favours the rival. */
  readonly rivalBox: MemberBox | null;
  readonly features: FeatureEffect[];
  readonly novelty: Novelty;
  /** What `model.novelty` gives for the row. Null for a model from a file of format 1. */
  readonly noveltyShare: number | null;
  /** All this in a few lines. */
  readonly text: string;
}
