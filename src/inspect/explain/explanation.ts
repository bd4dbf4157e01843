import type { Label } from "../../data/labels";
import type { FeatureEffect } from "./feature-effects";
import type { NearBox, Novelty } from "./near-box";

/** How one class fares in an explanation. */
export interface ClassEvidence {
  /** The class. */
  readonly label: Label;
  /** Its probability, as `predictProba` gives it. */
  readonly probability: number;
  /** `bias` plus the members' shares: a logit for the default ensemble, and otherwise the probability. */
  readonly score: number;
  /** The part of the score that is the same for every row. */
  readonly bias: number;
}

/** What one member of an ensemble adds to a row's scores. */
export interface MemberShares {
  /** The member's number, from 0. */
  readonly member: number;
  /** What the member adds to each class's score, in the order of `classes`. */
  readonly shares: number[];
}

/** A member's nearest box of one class. */
export interface MemberBox extends NearBox {
  /** The member's number, from 0. */
  readonly member: number;
  /** The box's class. */
  readonly label: Label;
  /** How many training rows it has taken in. */
  readonly count: number;
}

/** Why a model that answers by the nearest box gave a row its answer. */
export interface Explanation {
  /** The class that is explained: what `predict` answers, unless another was chosen. */
  readonly label: Label;
  /** The most probable other class. Null if there is none. */
  readonly rival: Label | null;
  /** In the order of `model.classes`. */
  readonly classes: ClassEvidence[];
  /** What each member adds to the scores. */
  readonly members: MemberShares[];
  /** From the members that put the answer furthest ahead of the rival. */
  readonly boxes: MemberBox[];
  /** From the member that most favours the rival. */
  readonly rivalBox: MemberBox | null;
  /** What each column that the model reads adds to the answer, the largest first. */
  readonly features: FeatureEffect[];
  /** How far the row lies from the training rows, and in which column. */
  readonly novelty: Novelty;
  /** What `model.novelty` gives for the row. Null for a model from a file of format 1. */
  readonly noveltyShare: number | null;
  /** All this in a few lines. */
  readonly text: string;
}
