// Why a blend gives a row its answer.

import { largestInRows, sum } from "../../core/arrays";
import { labelText, percent } from "../../core/wording";
import { encodeRows } from "../../data/intervals";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { type ExplainOptions, memberBoxes, readExplainOptions, rivalOf } from "../../inspect/explain/explain";
import type { Explanation, MemberBox } from "../../inspect/explain/explanation";
import {
  answerLine,
  effectLines,
  memberBoxLines,
  noveltyLine,
  section,
} from "../../inspect/explain/explanation-text";
import { featureEffects } from "../../inspect/explain/feature-effects";
import { beyondRanges, subjectOf } from "../../inspect/explain/near-box";
import { noveltyShareOf } from "../../inspect/novelty/novelty";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { columnsOf, type Feature, featuresByAxis } from "../../kernel/contract/step-grid";
import type { BoostedPart } from "../boosted/fitted/boxes";
import { toClassLogits } from "../boosted/fitted/outputs";
import { attributeBlend } from "./contributions";
import { type BoostedBox, describeBox, type Extents, extentsOf, valuesOf } from "./describe";
import { addParts, type Blend, type PartName } from "./fitted/blend";

/** What one part of a `HyperboxClassifier` adds to a row's scores. */
export interface PartShares {
  /** Which part it is. */
  readonly name: PartName;
  /** What the part adds to each class's score, in the order of `classes`. */
  readonly shares: number[];
}

/** Why a `HyperboxClassifier` or `BoostedHyperboxes` gave a row its answer. */
export interface BlendExplanation
  extends Pick<
    Explanation,
    "label" | "rival" | "classes" | "features" | "rivalBox" | "novelty" | "noveltyShare" | "text"
  > {
  /** A class's score, which is its logit, is its bias plus these shares. */
  readonly parts: PartShares[];
  /** Of the boosted boxes that hold the row, those that put the answer furthest ahead of the rival. */
  readonly boxes: BoostedBox[];
  /** The boxes of the nearest part that do so. Without that part there are none, and `rivalBox` is null. */
  readonly nearestBoxes: MemberBox[];
}

function partSharesOf(kernel: Kernel, { parts, classCount }: Blend, row: Samples): PartShares[] {
  const logits = new Map<PartName, Float64Array>();
  addParts(kernel, parts, row, (name) => {
    const own = logits.get(name) ?? new Float64Array(parts.biases.length);
    logits.set(name, own);
    return own;
  });
  return Array.from(logits, ([name, own]) => ({ name, shares: toClassLogits(own, classCount) }));
}

/** The row's box in a round. `steps` are the row's, `stride` apart. */
function boxOf(
  { starts, axes, parents, edges }: BoostedPart,
  round: number,
  steps: Uint8Array,
  stride: number,
): number {
  let box = 0;
  for (let cut = starts[round] + 1; cut < starts[round + 1]; cut++)
    if (parents[cut] === box && steps[axes[cut] * stride] > edges[cut]) box = cut - starts[round];
  return box;
}

function columnsCut(features: readonly Feature[], extents: Extents): string {
  return [...new Set([...extents.keys()].flatMap((axis) => columnsOf(features[axis])))].sort().join();
}

/** A smaller one would be printed as 0. */
const LEAST_LEAD = 0.005;

function decidingBoxes(
  kernel: Kernel,
  fitted: Fitted<Blend>,
  table: Table,
  row: Samples,
  label: number,
  rival: number,
  count: number,
): BoostedBox[] {
  const holding = fitted.scorer.parts.layers.flatMap(({ grid, boosted }) => {
    if (!boosted) return [];
    const { steps, stride } = kernel.boosting.toSteps(grid, row);
    const features = featuresByAxis(grid);
    return Array.from({ length: boosted.starts.length - 1 }, (_, round) => {
      const box = boxOf(boosted, round, steps, stride);
      const values = valuesOf(boosted, boosted.starts[round] + box, fitted.classes.length);
      return {
        lead: values[label] - values[rival],
        columns: () => columnsCut(features, extentsOf(boosted, round, box)),
        describe: () => describeBox(fitted, grid, boosted, round, box, table),
      };
    });
  });
  // Many rounds cut the same columns at nearly the same places, so only the strongest such box is given.
  const byColumns = new Map<string, BoostedBox>();
  for (const { lead, columns, describe } of holding.sort((a, b) => b.lead - a.lead)) {
    if (byColumns.size === count || lead < LEAST_LEAD) break;
    if (!byColumns.has(columns())) byColumns.set(columns(), describe());
  }
  return [...byColumns.values()];
}

function textOf(facts: Omit<BlendExplanation, "text">, label: number, rival: number): string {
  const leadOf = (scores: number[]) =>
    `${scores[label] >= scores[rival] ? "+" : ""}${(scores[label] - scores[rival]).toFixed(2)}`.padStart(7);
  return [
    answerLine(facts),
    ...section(
      `Lead of ${labelText(facts.label)} in log-odds, by part:`,
      facts.parts.map(({ name, shares }) => `${leadOf(shares)}  ${name}`),
    ),
    ...section(
      "Strongest boxes:",
      facts.boxes.map(({ rule, values, share }) => `${leadOf(values)}  ${rule} (${percent(share)} of rows)`),
    ),
    ...memberBoxLines("Nearest boxes:", facts.nearestBoxes, facts.rivalBox),
    ...effectLines(facts.features),
    noveltyLine(facts),
  ].join("\n");
}

export function explainBlend(
  kernel: Kernel,
  fitted: Fitted<Blend>,
  table: Table,
  options: ExplainOptions,
): BlendExplanation {
  const { maxBoxes, chosen } = readExplainOptions(fitted, options);
  const { scorer, classes, encoder } = fitted;
  const row = scorer.prepare(encodeRows(encoder, table));
  const probabilities = scorer.probabilities(kernel, row);
  const label = chosen ?? largestInRows(probabilities, classes.length)[0];
  const rival = rivalOf(probabilities, label);
  const parts = partSharesOf(kernel, scorer, row);
  const biases = toClassLogits(
    scorer.parts.biases.map((bias, output) => bias + scorer.parts.shifts[output]),
    classes.length,
  );
  const { nearest } = scorer.parts;
  const near =
    nearest && memberBoxes(kernel, subjectOf({ ...fitted, scorer: nearest }, table), label, rival, maxBoxes);
  const facts = {
    label: classes[label],
    rival: rival === undefined ? null : classes[rival],
    classes: classes.map((name, at) => {
      const score = biases[at] + sum(parts.map(({ shares }) => shares[at]));
      return { label: name, probability: probabilities[at], score, bias: biases[at] };
    }),
    parts,
    boxes: decidingBoxes(kernel, fitted, table, row, label, rival ?? label, maxBoxes),
    nearestBoxes: near?.boxes ?? [],
    rivalBox: near?.rivalBox ?? null,
    features: featureEffects(fitted, table, attributeBlend(kernel, fitted, label), probabilities[label]),
    novelty: beyondRanges({ fitted, encoded: row }),
    noveltyShare: noveltyShareOf(kernel, fitted, table),
  };
  return { ...facts, text: textOf(facts, label, rival ?? label) };
}
