// How far rows lie from a model's boxes: from its summary boxes, and from those of its nearest-box members.

import { sum } from "../../core/arrays";
import type { SummaryBoxes } from "../../fitted/novelty-model";
import type { GridMembers } from "../../fitted/scorer";
import {
  type Boxes,
  type Cover,
  GRID_STEPS,
  type Kernel,
  type Samples,
  type WeightedMembers,
} from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";

/** The kernel's memberships reach 0 at a distance of 1 on every axis, so all places are shrunk by this. */
const SHRINKAGE = 64;
/** How many members are asked. Saved files depend on this. */
const MOST_MEMBERS = 24;

const covers = /* @__PURE__ */ new WeakMap<Uint8Array, Cover>();
const rulers = /* @__PURE__ */ new WeakMap<readonly Boxes[], WeightedMembers>();

function coverOf({ lower, upper, sizes }: SummaryBoxes): Cover {
  const shrunk = (steps: Uint8Array) => new Float32Array(steps).map((step) => step / 255 / SHRINKAGE);
  const starts = Int32Array.of(0, sizes.length);
  const cover = covers.get(lower) ?? {
    axes: lower.length / sizes.length,
    starts,
    lower: shrunk(lower),
    upper: shrunk(upper),
  };
  covers.set(lower, cover);
  return cover;
}

/** The Euclidean distance, as a blend of those to the two nearest boxes. It overwrites `places`. */
export function summaryDistances(
  kernel: Kernel,
  boxes: SummaryBoxes,
  places: Float32Array,
  rows: number,
): Float64Array {
  const distances = new Float64Array(rows);
  if (places.length === 0) return distances;
  const cover = coverOf(boxes);
  for (let cell = 0; cell < places.length; cell++) places[cell] /= SHRINKAGE;
  const memberships = kernel.selection.coverMemberships(cover, pointsOf(places, rows), true);
  const length = SHRINKAGE * Math.sqrt(cover.axes);
  for (let row = 0; row < rows; row++)
    distances[row] = length * Math.max(0, 1 - Math.sqrt(Math.sqrt(memberships[row])));
  return distances;
}

/** The numbers of the members that are asked: those that weigh most and see most columns. */
export function askedMembersOf({ members, weights }: GridMembers): number[] {
  const merit = (member: number) => weights[member] * members[member].features.length;
  return [...members.keys()]
    .filter((member) => members[member].labels.length > 0)
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, MOST_MEMBERS);
}

/**
 * With a penalty of 1 for each step, a member scores 256 + min D − D_c for class c. One more class has no boxes, and so
 * lies 255 steps away. The difference of the two scores then gives D_c.
 */
export function rulerOf(members: readonly Boxes[], classCount: number): WeightedMembers {
  const penalties = new Int32Array(GRID_STEPS).map((_, steps) => steps);
  const weights = new Int32Array(members.length).fill(1);
  return { members, classCount: classCount + 1, weights, biases: new Int32Array(classCount + 1), penalties };
}

/** From the ruler's summed scores of one row: the steps to the class that is nearest in the sum over `count` members. */
export function stepsToNearestClass(scores: Int32Array, first: number, width: number, count: number): number {
  let most = 0;
  for (let cell = first; cell < first + width; cell++) most = Math.max(most, scores[cell]);
  return scores[first + width - 1] + (GRID_STEPS - 1) * count - most;
}

/** The members' mean distance to the class that is nearest, as a share of the grid. */
export function memberDistances(kernel: Kernel, nearest: GridMembers, samples: Samples): Float64Array {
  const distances = new Float64Array(samples.rows);
  const { members, classCount } = nearest;
  const ruler =
    rulers.get(members) ??
    rulerOf(
      askedMembersOf(nearest).map((member) => members[member]),
      classCount,
    );
  rulers.set(members, ruler);
  const count = sum(ruler.weights);
  if (count === 0) return distances;
  const scores = kernel.sumScores(ruler, nearest.prepare(samples), false);
  return distances.map(
    (_, row) =>
      stepsToNearestClass(scores, row * ruler.classCount, ruler.classCount, count) / (GRID_STEPS * count),
  );
}

export function combinedDistances(
  ofSummary: Float64Array,
  memberFactor: number,
  ofMembers: Float64Array,
): Float64Array {
  return ofSummary.map((own, row) => {
    const other = memberFactor * ofMembers[row];
    return Math.sqrt(own * own + other * other);
  });
}
