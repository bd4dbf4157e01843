// Which columns mattered to one answer: each in turn takes the values of other rows.

import { sequence, sum } from "../../core/arrays";
import type { Place } from "../../core/wording";
import type { Category } from "../../data/columns";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel, Samples } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import { cellOf, placeOf, type Subject } from "./near-box";
import { drawStandIns } from "./stand-ins";

/** Each column takes this many other values, or fewer where that would make too many rows to predict. */
const MOST_DONORS = 32;
const LEAST_DONORS = 4;
const MOST_VARIANTS = 1024;
const MOST_VARIANT_CELLS = 2 ** 20;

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
  const columns = [...scorer.readColumns].filter((column) => encoder.columns[column].kind !== "ignored");
  const count = Math.max(LEAST_DONORS, Math.min(MOST_DONORS, Math.floor(MOST_VARIANTS / columns.length)));
  const table = encoder.read(drawStandIns(fitted, count));
  const donors = { columns: columns.sort((a, b) => a - b), samples: scorer.prepare(encoder.encode(table)) };
  knownDonors.set(fitted, donors);
  return donors;
}

/** The row once for each of its `columns` and each donor, with the donor's cell in that column. */
export function variantsOf(row: Samples, donors: Samples, columns: ArrayLike<number>): Samples {
  const variants = pickSamples(row, new Int32Array(columns.length * donors.rows));
  for (let place = 0; place < columns.length; place++) {
    const cells = donors.lower.subarray(columns[place] * donors.rows, (columns[place] + 1) * donors.rows);
    for (const bounds of [variants.lower, variants.upper])
      bounds.set(cells, columns[place] * variants.rows + place * donors.rows);
  }
  return variants;
}

/** Each member's scores for the row. */
export function ownScores(kernel: Kernel, scorer: BoxScorer, row: Samples): (Int32Array | Float64Array)[] {
  return scorer.members.map(({ features }, member) =>
    scorer.scoresOf(kernel, member, pickSamples(row, Int32Array.of(0), features)),
  );
}

/** Gives the probabilities of a column's variants. Only the members that read the column are asked about them. */
function variantAnswers(kernel: Kernel, scorer: BoxScorer, row: Samples, donors: Samples) {
  const { classCount, weights } = scorer;
  const width = donors.rows * classCount;
  const unchanged = new Float64Array(classCount);
  const changes = new Map<number, Float64Array>();
  for (const [member, own] of ownScores(kernel, scorer, row).entries()) {
    const { features } = scorer.members[member];
    const ownRow = pickSamples(row, Int32Array.of(0), features);
    const ownDonors = pickSamples(donors, sequence(donors.rows), features);
    const axesAtOnce = Math.ceil(MOST_VARIANT_CELLS / (donors.rows * features.length));
    for (let first = 0; first < features.length; first += axesAtOnce) {
      const axes = sequence(features.length).subarray(first, first + axesAtOnce);
      const scores = scorer.scoresOf(kernel, member, variantsOf(ownRow, ownDonors, axes));
      for (const [place, axis] of axes.entries()) {
        const change = changes.get(features[axis]) ?? new Float64Array(width);
        for (let cell = 0; cell < width; cell++)
          change[cell] += weights[member] * (scores[place * width + cell] - own[cell % classCount]);
        changes.set(features[axis], change);
      }
    }
    for (const [label, score] of own.entries()) unchanged[label] += weights[member] * score;
  }
  return (column: number) =>
    scorer.probabilitiesOf(
      changes.get(column)?.map((change, cell) => change + unchanged[cell % classCount]) ?? [],
    );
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
  const answersFor = variantAnswers(kernel, scorer, subject.prepared, donors);
  const effects = columns.map((column) => {
    const changed = answersFor(column).filter((_, at) => at % scorer.classCount === label);
    const effect = probability - sum(changed) / donors.rows;
    return { ...placeOf(subject.fitted, column), value: cellOf(subject, column), effect };
  });
  return effects.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}
