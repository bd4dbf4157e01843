// How far the training rows would lie from the nearest-box members if they were new: each is measured by the members
// that did not learn it.

import { sequence, sum } from "../../core/arrays";
import type { GridMembers } from "../../fitted/scorer";
import { GRID_STEPS, type Kernel, type Samples } from "../../kernel/contract/prediction";
import { pickSamples } from "../../kernel/contract/samples";
import type { Steps } from "../../workers/steps";
import { askedMembersOf, rulerOf, stepsToNearestClass } from "./distances";
import { MEMBERS } from "./settings";

/** The training rows that a member learnt. */
export type Bags = (member: number) => Int32Array;

/** NaN for a row that too few members left out. `rows` are places in `samples`, which are all the training rows. */
export function* heldOutDistances(
  kernel: Kernel,
  nearest: GridMembers,
  bagOf: Bags,
  samples: Samples,
  rows: Int32Array,
): Steps<Float64Array> {
  const prepared = nearest.prepare(pickSamples(samples, rows));
  const width = nearest.classCount + 1;
  const [scores, counts, usual] = [
    new Int32Array(rows.length * width),
    new Int32Array(rows.length),
    new Float64Array(rows.length),
  ];
  const means: number[] = [];
  for (const member of askedMembersOf(nearest)) {
    const isLearnt = new Uint8Array(samples.rows);
    for (const row of bagOf(member)) isLearnt[row] = 1;
    const places = sequence(rows.length).filter((place) => !isLearnt[rows[place]]);
    if (places.length === 0) continue;
    const ruler = rulerOf([nearest.members[member]], nearest.classCount);
    const own = kernel.sumScores(ruler, pickSamples(prepared, places), false);
    // A member of more columns finds every row farther, so a sum is judged by what is usual for the members in it.
    const mean =
      1 + sum(places.map((_, at) => stepsToNearestClass(own, at * width, width, 1))) / places.length;
    means.push(mean);
    for (let at = 0; at < places.length; at++) {
      for (let label = 0; label < width; label++)
        scores[places[at] * width + label] += own[at * width + label];
      counts[places[at]]++;
      usual[places[at]] += mean;
    }
    yield;
  }
  const scale = sum(means) / means.length / GRID_STEPS;
  return usual.map((own, row) =>
    counts[row] < MEMBERS.leastHeldOut
      ? Number.NaN
      : (scale * stepsToNearestClass(scores, row * width, width, counts[row])) / own,
  );
}
