// Which columns mattered to one answer: each in turn takes the values of other rows.

import { sum } from "../arrays";
import type { Category } from "../data/columns";
import { readTable } from "../data/table";
import type { Kernel, Samples } from "../kernel/contract";
import { pickSamples } from "../kernel/samples";
import type { BoxScorer } from "../model/box-scorer";
import type { Fitted } from "../model/classifier";
import { cellOf, placeOf, type Subject } from "./near-box";
import { drawStandIns } from "./stand-ins";
import type { Place } from "./wording";

/** Each column takes this many other values, or fewer where that would make too many rows to predict. */
const MOST_DONORS = 32;
const LEAST_DONORS = 4;
const MOST_VARIANTS = 1024;

export interface FeatureEffect extends Place {
  readonly value: number | Category | null;
  /** How much the answer's probability falls, on average, when the cell takes values typical of training. */
  readonly effect: number;
}

interface Donors {
  /** The columns that some member reads. */
  readonly columns: readonly number[];
  readonly samples: Samples;
}

const knownDonors = new WeakMap<Fitted, Donors>();

function donorsOf(fitted: Fitted<BoxScorer>): Donors {
  const known = knownDonors.get(fitted);
  if (known) return known;
  const { encoder, scorer } = fitted;
  const read = new Set(scorer.members.flatMap(({ features }) => [...features]));
  const columns = [...read].filter((column) => encoder.columns[column].kind !== "ignored");
  const count = Math.max(LEAST_DONORS, Math.min(MOST_DONORS, Math.floor(MOST_VARIANTS / columns.length)));
  const table = readTable(drawStandIns(fitted, count), encoder.columns.length, encoder.names);
  const donors = { columns: columns.sort((a, b) => a - b), samples: scorer.prepare(encoder.encode(table)) };
  knownDonors.set(fitted, donors);
  return donors;
}

/** The largest effect first. `probability` is that of class `label` for the row as it is. */
export function featureEffects(
  kernel: Kernel,
  subject: Subject,
  label: number,
  probability: number,
): FeatureEffect[] {
  const { scorer } = subject.fitted;
  const { columns, samples: donors } = donorsOf(subject.fitted);
  const effects = columns.map((column) => {
    const variants = pickSamples(subject.prepared, new Int32Array(donors.rows));
    const start = column * donors.rows;
    for (const bounds of [variants.lower, variants.upper])
      bounds.set(donors.lower.subarray(start, start + donors.rows), start);
    const changed = scorer
      .probabilities(kernel, variants)
      .filter((_, at) => at % scorer.classCount === label);
    const effect = probability - sum(changed) / donors.rows;
    return { ...placeOf(subject.fitted, column), value: cellOf(subject, column), effect };
  });
  return effects.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}
