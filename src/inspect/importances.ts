import { pick, sequence } from "../core/arrays";
import { squaredErrorOf } from "../core/probability-scores";
import { Random } from "../core/random";
import type { Encoder } from "../data/columns";
import { pickSamples, pointsOf } from "../kernel/contract/samples";
import { type MemberScores, sumMemberScores } from "../learning/out-of-bag";
import { finish } from "../workers/steps";
import type { Inspection } from "./inspection";

/** How much a model relies on one column. */
export interface FeatureImportance {
  /** The column of X, from 0. */
  readonly column: number;
  /** The column's name, or null if the columns have none. */
  readonly name: string | null;
  /** The rise in the Brier score when the column is shuffled. About 0 for a column that plays no part. */
  readonly importance: number;
}

export const MOST_ROWS = 2000;

function brierScore(
  { ensemble }: Inspection,
  memberScores: readonly MemberScores[],
  labels: Int32Array,
): number {
  const { classCount, weights } = ensemble;
  const { sums } = finish(sumMemberScores(memberScores, weights, labels.length, classCount));
  const probabilities = ensemble.probabilitiesOf(sums);
  return squaredErrorOf({
    probabilities,
    classCount,
    labels,
    weights: new Uint8Array(labels.length).fill(1),
  });
}

/** For each column, how much the Brier score rises when its cells are shuffled among the rows. Its features move together. */
export function importancesOf(inspection: Inspection, featuresOf: Encoder["featuresOf"]): Float64Array {
  const { kernel, ensemble, samples } = inspection;
  const random = new Random(0);
  const rows = random.shuffle(sequence(samples.rows)).slice(0, MOST_ROWS);
  const donors = random.shuffle(rows.slice());
  const labels = pick(inspection.labels, rows);
  const views = ensemble.members.map(({ features }, member) => {
    const places = inspection.placesFor(member, rows);
    return { places, samples: pickSamples(samples, pick(rows, places), features) };
  });
  const memberScores = views.map(({ places, samples }, member) => ({
    places,
    scores: new Uint8ClampedArray(ensemble.scoresOf(kernel, member, samples)),
  }));
  const baseline = brierScore(inspection, memberScores, labels);
  const used = ensemble.readColumns;

  const withShuffled = (moved: ReadonlySet<number>, member: number): MemberScores => {
    const axes = [...ensemble.members[member].features.entries()].filter(([, feature]) => moved.has(feature));
    if (axes.length === 0) return memberScores[member];
    const { places, samples: seen } = views[member];
    const values = seen.lower.slice();
    for (const [axis, feature] of axes) {
      for (let at = 0; at < places.length; at++)
        values[axis * places.length + at] = samples.lower[feature * samples.rows + donors[places[at]]];
    }
    const scores = ensemble.scoresOf(kernel, member, pointsOf(values, places.length));
    return { places, scores: new Uint8ClampedArray(scores) };
  };
  return Float64Array.from(featuresOf, (features) => {
    const moved = new Set(features.filter((feature) => used.has(feature)));
    if (moved.size === 0) return 0;
    const shuffled = views.map((_, member) => withShuffled(moved, member));
    return brierScore(inspection, shuffled, labels) - baseline;
  });
}

/** The most important first. */
export function rankedImportances(
  columns: readonly { readonly name: string | null }[],
  importances: Float64Array,
): FeatureImportance[] {
  const entries = columns.map(({ name }, column) => ({ column, name, importance: importances[column] }));
  return entries.sort((a, b) => b.importance - a.importance);
}
