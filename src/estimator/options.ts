import { optionError } from "../core/errors";
import { MAX_COLUMNS, MAX_GAMMA, MIN_GAMMA } from "../core/limits";
import { either, integerIn, listOf, numberIn, oneOf, text, type Validators } from "../core/options";
import { type Notation, notationValidator } from "../data/notation";
import { type BackendChoice, backendValidator } from "../kernel/backend";
import type { TieRule } from "../kernel/contract/prediction";
import type { Gamma } from "../learning/axes";
import { type LearnerChoice, thetaValidator } from "../learning/rules/catalog";

/** The options that every model's constructor takes. */
export interface EstimatorOptions {
  /** With `false`, numbers are taken as they are. Default `true`. */
  readonly scale?: boolean;
  /** Columns, by name or number, to use even if they look like identifiers or free text. */
  readonly keepColumns?: readonly (string | number)[];
  /** Columns, by name or number, whose values are categories even if they look like numbers or dates, such as postcodes. */
  readonly categorical?: readonly (string | number)[];
  /** Default `"auto"`: WebAssembly SIMD where it can be compiled, else pure TypeScript. */
  readonly backend?: BackendChoice;
}

/** The options of `fit` and `partialFit`. */
export interface FitOptions {
  /** Names for the columns of X. For records and named columns, those to use, in order. */
  readonly featureNames?: readonly string[];
  /** The name of the labels. A column of X with this name is never learnt from. */
  readonly targetName?: string;
  /** How the training file writes numbers and dates. `hyperboxes/csv` gives it, and reads later files by it. */
  readonly notation?: Notation;
  /** How much each row counts; 0 leaves it out. The published algorithms refuse it. */
  readonly sampleWeight?: ArrayLike<number>;
}

/** The options of `save`. */
export interface SaveOptions {
  /** With `true`, the file is a checkpoint: it also holds the training rows that `partialFit` learns again from. Default `false`. */
  readonly keptRows?: boolean;
}

const columnList = listOf(either(text, integerIn(0, MAX_COLUMNS - 1)), 0);

export const estimatorValidators: Validators<EstimatorOptions> = {
  scale: oneOf(true, false),
  keepColumns: columnList,
  categorical: columnList,
  backend: backendValidator,
};

export const fitValidators: Validators<Omit<FitOptions, "sampleWeight">> = {
  featureNames: listOf(text),
  targetName: text,
  notation: notationValidator,
};

export interface BoxOptions extends EstimatorOptions {
  /** The greatest width of a box on any axis, in scaled units. */
  readonly theta?: number;
  /** How fast membership falls with distance: one value, or one for each column. Default 1. */
  readonly gamma?: Gamma;
}

export const PAPER_THETA = 0.1;

const sensitivity = numberIn(MIN_GAMMA, MAX_GAMMA);

export const boxValidators: Validators<BoxOptions> = {
  theta: thetaValidator,
  gamma: either(sensitivity, listOf(sensitivity)),
  ...estimatorValidators,
};

export interface EnsembleOptions extends BoxOptions {
  /** The kind of the members. Default `"iol-gfmm"`. */
  readonly learner?: LearnerChoice;
  /** The number of members. */
  readonly estimators?: number;
  /** The share of the rows that each member trains on. */
  readonly sampleRate?: number;
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

/** For ensembles that read all boxes by one tie rule, whichever learner made them. */
export function checkTieRule(
  kind: string,
  { learner }: EnsembleOptions,
  used: TieRule,
  remedy: string,
): void {
  if (typeof learner === "object" && (learner.tieRule ?? used) !== used)
    throw optionError(`${kind}: the learner's option tieRule has no effect; it needs ${remedy}`);
}
