// What a model knows of its stream, and what the stream needs of an algorithm. docs/continual-learning.md describes both.

import type { Column } from "../../data/columns";
import type { Label } from "../../data/labels";
import type { Cell } from "../../data/table";
import type { TrainingSet } from "../../data/training-set";
import type { FitRecord, OutOfBagScore, Renumbering } from "../../fitted/fit-record";
import type { ModelFile } from "../../fitted/model-file";
import type { Fitted, Scorer } from "../../fitted/scorer";
import type { Samples } from "../../kernel/contract/prediction";
import type { ClassWeight } from "../../learning/class-weights";
import type { Steps } from "../../workers/steps";
import type { Algorithm, Drift, Trainer, TrainingCall } from "../algorithm";
import type { EstimatorOptions } from "../options";

export interface StreamOptions extends EstimatorOptions {
  /** With `false`, `partialFit` treats all rows alike however old they are, and does not follow drift. Default `true`. */
  readonly forget?: boolean;
  /** A budget for the boxes of the whole model, for models that are downloaded. */
  readonly maxBoxes?: number;
  /** How much a row of each class counts. `"balanced"` makes all classes count equally. */
  readonly classWeight?: ClassWeight;
  /** The same seed and data give the same model. Default 0. */
  readonly seed?: number;
}

export interface Mixable extends Scorer {
  readonly record: FitRecord;
}

/** Logits that are the sum of the terms' logits times their shares, and of a bias for each class. */
export interface Mixture<Core> {
  /** The newest first. All have the same classes. */
  readonly terms: readonly { readonly scorer: Core; readonly share: number }[];
  readonly biases: Float64Array;
  readonly columns: readonly Column[];
  /** The term that has learnt from the whole memory. */
  readonly main: Core;
  readonly record: FitRecord;
}

export interface EncodedRows {
  readonly samples: Samples;
  readonly labels: Int32Array;
}

export interface StreamAlgorithm<Core extends Mixable> extends Algorithm<Core> {
  /** A smaller model that takes a fraction of the time. */
  trainQuickly(set: TrainingSet, call: TrainingCall): Steps<Core>;
  /** One ordinary scorer. */
  mix(mixture: Mixture<Core>): Core;
  /** The scorer with room for new classes, of which it says nothing, and for new categories. */
  extend(scorer: Core, renumbering: Renumbering, columns: readonly Column[]): Core;
  /** An encoded row like the training rows for each label, drawn from the model alone. */
  drawStandIns(fitted: Fitted<Core>, labels: Int32Array): Samples;
  /** The rows that a file of format 1 holds within its scorer. */
  releasedRowsOf?(file: ModelFile): EncodedRows | undefined;
}

export interface StreamTrainer<Core extends Mixable> extends Trainer<StreamAlgorithm<Core>> {
  readonly options: StreamOptions;
}

export interface KeptRow {
  /** As the caller gave them. Keys that came later have none. */
  readonly cells: readonly Cell[];
  readonly label: Label;
  readonly weight: number;
  /** From 0 to 1. Thinning keeps the rows with the lowest. */
  readonly key: number;
  /** Set for a stand-in: the group of the summary that it was drawn from, or −1 if it was drawn from the model. */
  readonly group?: number;
}

/** Groups of similar rows of one class, in place of the rows. */
export interface Summary {
  readonly labels: Int32Array;
  readonly sizes: Int32Array;
  /** Column by column and group by group, the rounded cells in ascending order. */
  readonly codes: Uint16Array;
  /** The groups from this one on hold the rows that came since the alarm began. */
  readonly firstAlarmed: number;
}

export interface Alarm {
  readonly errorRate: number;
  /** How many rows that rate is a mean of. */
  readonly rows: number;
  /** For each test, its cumulative log likelihood ratio, and the rows since that was last 0. */
  readonly sums: readonly number[];
  readonly lengths: readonly number[];
  /** How many rows the present alarm covered when it was last acted on. */
  readonly handledRows: number;
}

export interface SeenRows {
  /** The least hashes of the rows, ascending. */
  readonly hashes: readonly number[];
  /** How many rows have lately had so low a hash, and how many of those equalled an earlier one by chance. */
  readonly sampled: number;
  readonly repeated: number;
}

/** The part of the state that holds no rows, and is in every file once `partialFit` has been called. */
export interface Progress {
  /** All the rows that it has learnt, those of its fit too. */
  readonly rows: number;
  /** The rows of each class since the last drift, now and at the last refit. */
  readonly classSizes: readonly number[];
  readonly fittedSizes: readonly number[];
  readonly alarm: Alarm;
  readonly drift: Drift | null;
}

export interface ScoredRow {
  readonly label: Label;
  readonly weight: number;
  /** Those of the model that scored it. */
  readonly classes: readonly Label[];
  readonly probabilities: ArrayLike<number>;
}

/** The short-term corrections of the base model. */
export interface Recent<Core> {
  readonly scorer: Core | null;
  readonly biases: Float64Array;
  /** For each candidate mixture, the loss that it has lately saved. */
  readonly gains: Float64Array;
  /** The rows since the mixtures were last compared, since the scorer was trained, and since a class was new. */
  readonly unreviewed: number;
  readonly unlearnt: number;
  readonly age: number;
}

export interface Stream<Core> extends Progress {
  /** Oldest first. A call appends in place, and takes its rows back if it throws. */
  readonly memory: KeptRow[];
  /** The names of the memory's columns. They include keys that no refit has seen yet. */
  readonly names: readonly string[] | null;
  readonly takesNewKeys: boolean;
  readonly seen: SeenRows;
  /** Whether `partialFit` has ever been called. */
  readonly hasBegun: boolean;
  /** Set until the first call after `load`, which draws stand-ins for the rows that are not in memory. */
  readonly lacksRows: boolean;
  readonly summary: Summary | null;
  /** The model without its short-term corrections. */
  readonly base: Core;
  /** A model whose rows are not all in memory. It stays a part of the base, with at most `share`. */
  readonly earlier: { readonly scorer: Core; readonly rows: number; readonly share: number } | null;
  readonly recent: Recent<Core>;
  /** The rows that refits may yet learn. */
  readonly credit: number;
  /** Set if a row since the last refit had a category, a key or a varying column that the model does not read. */
  readonly hasNews: boolean;
  /** The rows since `fit` or `load`. */
  readonly streamedRows: number;
  readonly scored: readonly ScoredRow[];
  /** The score of the scored rows that a file has left out. */
  readonly savedScore: OutOfBagScore | null;
}

export interface Streaming<Core extends Mixable> extends Fitted<Core> {
  readonly stream: Stream<Core>;
}

export function withStream<Core extends Mixable>(
  model: Streaming<Core>,
  changes: Partial<Stream<Core>>,
): Streaming<Core> {
  return { ...model, stream: { ...model.stream, ...changes } };
}
