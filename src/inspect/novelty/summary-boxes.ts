// Summary boxes: the fullest group of rows is halved at its mean, on the axis where it spreads most, again and again.
// A box spans the middle of its group, so that it has no bound of any one row.

import { sequence } from "../../core/arrays";
import type { Random } from "../../core/random";
import { drawWeighted } from "../../data/sampling";
import type { SummaryBoxes } from "../../fitted/novelty-model";
import { BOXES } from "./settings";

const TOP_STEP = 255;

interface Group {
  readonly rows: Int32Array;
  readonly means: Float64Array;
  readonly deviations: Float64Array;
}

function groupOf(places: Float32Array, height: number, rows: Int32Array): Group {
  const [means, deviations] = [0, 1].map(() => new Float64Array(places.length / height));
  for (let axis = 0; axis < means.length; axis++) {
    let total = 0;
    let squares = 0;
    for (let at = 0; at < rows.length; at++) {
      const place = places[axis * height + rows[at]];
      total += place;
      squares += place * place;
    }
    means[axis] = total / rows.length;
    deviations[axis] = Math.sqrt(Math.max(0, squares / rows.length - means[axis] * means[axis]));
  }
  return { rows, means, deviations };
}

/** Null if no axis leaves enough rows on both sides. */
function halvesOf(
  places: Float32Array,
  height: number,
  { rows, means, deviations }: Group,
): Int32Array[] | null {
  const spreads = deviations.slice();
  for (let tries = 0; tries < BOXES.leastRows && rows.length >= 2 * BOXES.leastRows; tries++) {
    const axis = spreads.indexOf(Math.max(...spreads));
    const parted = new Int32Array(rows.length);
    let low = 0;
    for (let at = 0, high = rows.length; at < rows.length; at++)
      parted[places[axis * height + rows[at]] > means[axis] ? --high : low++] = rows[at];
    if (Math.min(low, rows.length - low) >= BOXES.leastRows)
      return [parted.subarray(0, low), parted.subarray(low)];
    spreads[axis] = -1;
  }
  return null;
}

/** `given` holds the places of `height` rows, axis by axis. */
export function summaryBoxesOf(given: Float32Array, height: number): SummaryBoxes {
  const places = new Float32Array(given.length);
  for (let cell = 0; cell < places.length; cell++) places[cell] = Math.max(0, Math.min(1, given[cell]));
  const axes = places.length / height;
  const wanted = Math.max(BOXES.least, Math.min(BOXES.most, Math.floor(BOXES.mostCells / axes)));
  const open = [groupOf(places, height, sequence(height))];
  const groups: Group[] = [];
  while (open.length > 0) {
    const fullest = open.reduce(
      (best, { rows }, at) => (rows.length > open[best].rows.length ? at : best),
      0,
    );
    const [group] = open.splice(fullest, 1);
    const halves = open.length + groups.length + 1 < wanted ? halvesOf(places, height, group) : null;
    if (halves) open.push(...halves.map((rows) => groupOf(places, height, rows)));
    else groups.push(group);
  }
  const [lower, upper] = [0, 1].map(() => new Uint8Array(groups.length * axes));
  for (const [box, { means, deviations }] of groups.entries()) {
    for (let axis = 0; axis < axes; axis++) {
      lower[box * axes + axis] = Math.max(
        0,
        Math.floor(TOP_STEP * (means[axis] - BOXES.reach * deviations[axis])),
      );
      upper[box * axes + axis] = Math.min(
        TOP_STEP,
        Math.ceil(TOP_STEP * (means[axis] + BOXES.reach * deviations[axis])),
      );
    }
  }
  return { lower, upper, sizes: Uint16Array.from(groups, ({ rows }) => rows.length) };
}

/** For each axis, the places of rows with the means and deviations of the boxes' own. */
export function drawFromBoxes(
  { lower, upper, sizes }: SummaryBoxes,
  count: number,
  random: Random,
): Float64Array[] {
  const chances = Float64Array.from(sizes, (size) => size || 1);
  const boxes = new Int32Array(count).map(() => drawWeighted(random, chances, 1)[0]);
  const axes = lower.length / sizes.length;
  return Array.from({ length: axes }, (_, axis) =>
    Float64Array.from(boxes, (box) => {
      const [from, to] = [lower[box * axes + axis], upper[box * axes + axis]];
      const width = (Math.sqrt(3) * Math.max(0, to - from - 1)) / BOXES.reach;
      return ((from + to) / 2 + (random.next() - 0.5) * width) / TOP_STEP;
    }),
  );
}
