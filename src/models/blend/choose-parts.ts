// Which parts earn their time and bytes, and with what weights.

import { sum } from "../../core/arrays";
import { rowsByClass } from "../../data/labels";
import type { TrainingSet } from "../../data/training-set";
import type { BoostingTrainer } from "../../kernel/contract/boosting-training";
import type { ValidationRows } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { type BlendRows, type BlendWeights, fitWeights } from "./fit-weights";
import type { PartName } from "./fitted/blend";
import { BLENDING } from "./settings";

/** A part's out-of-bag logits on the validation rows, less the prior, row by row and output by output. */
export interface ScoredPart {
  readonly name: PartName;
  readonly logits: Float32Array;
  /** The share of the loss that it must save to be kept. */
  readonly price: number;
}

export type ScoredRows = Pick<ValidationRows, "rows" | "labels" | "weights">;

export interface Choice extends BlendWeights {
  readonly parts: readonly ScoredPart[];
}

/** A class of one row cannot be predicted from the others, so that row says nothing of the weights. */
export function blendRowsOf(
  trainer: BoostingTrainer,
  set: TrainingSet,
  { labels, weights }: ScoredRows,
  prior: Float64Array,
): BlendRows {
  const groups = rowsByClass(set.labels, set.classCount);
  return {
    trainer,
    labels,
    prior,
    weights: weights.map((weight, at) => (groups[labels[at]].length > 1 ? weight : 0)),
  };
}

/** The listed rows of a matrix of logits, less the prior. */
export function centredRows(
  logits: Float32Array | Float64Array,
  rows: Int32Array,
  prior: Float64Array,
): Float32Array {
  const centred = new Float32Array(rows.length * prior.length);
  for (let at = 0, cell = 0; at < rows.length; at++)
    for (let output = 0; output < prior.length; output++)
      centred[cell++] = logits[rows[at] * prior.length + output] - prior[output];
  return centred;
}

export function priceOf(boxCount: number): number {
  return Math.min(BLENDING.highestPrice, BLENDING.price + BLENDING.priceOfBox * boxCount);
}

export function choiceOf(rows: BlendRows, parts: readonly ScoredPart[]): Choice {
  return {
    parts,
    ...fitWeights(
      rows,
      parts.map(({ logits }) => logits),
    ),
  };
}

export function earnsItsPrice(rows: BlendRows, part: ScoredPart, withIt: Choice, without: Choice): boolean {
  const price = part.price * (without.loss + BLENDING.lossFloor * sum(rows.weights));
  return (
    without.loss - withIt.loss >= Math.max(price, part.name === "nearest" ? BLENDING.leastNearestGain : 0)
  );
}

/** On few rows some part fits the labels by chance. So the weights shrink where they save little more than chance would. */
function tempered(rows: BlendRows, choice: Choice): Choice {
  const gain = choiceOf(rows, []).loss - choice.loss;
  const doubt = BLENDING.chanceGain / Math.max(gain, BLENDING.chanceGain);
  const factor = Math.max(BLENDING.leastFactor, 1 - doubt * doubt);
  return {
    ...choice,
    weights: choice.weights.map((weight) => factor * weight),
    biases: choice.biases.map((bias, output) => factor * bias + (1 - factor) * rows.prior[output]),
  };
}

/** Tries to do without each part in turn. One always stays. */
export function* chooseParts(rows: BlendRows, parts: readonly ScoredPart[]): Steps<Choice> {
  let choice = choiceOf(rows, parts);
  for (const part of parts) {
    if (choice.parts.length === 1) break;
    yield;
    const without = choiceOf(
      rows,
      choice.parts.filter((other) => other !== part),
    );
    if (!earnsItsPrice(rows, part, choice, without)) choice = without;
  }
  return tempered(rows, choice);
}

/** The blend's out-of-bag logits, row by row and output by output. */
export function blendedLogits(
  { parts, weights, biases }: Choice,
  rowCount: number,
  shifts: Float64Array,
): Float64Array {
  return new Float64Array(rowCount * biases.length).map((_, cell) => {
    let logit = biases[cell % biases.length] + shifts[cell % biases.length];
    for (let part = 0; part < parts.length; part++) logit += weights[part] * parts[part].logits[cell];
    return logit;
  });
}
