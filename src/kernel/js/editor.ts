import { doubled } from "../../core/arrays";
import type { Bounds } from "../contract/prediction";
import {
  type BoxEditor,
  copyOfBounds,
  type EditorInput,
  type Partner,
  type Similarity,
} from "../contract/training";
import { distanceTo, summedDistanceTo } from "./distance";

const NONE = -1;

/** Plain scans over the boxes of each class. An unset axis is NaN, so tests are written to pass on it. */
export class ScanningEditor implements BoxEditor, Bounds {
  lower: Float32Array = new Float32Array();
  upper: Float32Array = new Float32Array();
  private readonly axes: number;
  /** The input's samples, then the staged one. */
  private readonly ranges: Float32Array;
  private readonly staged: number;
  private readonly boxesOf: number[][];
  private readonly labels: number[] = [];
  private readonly hull: Float32Array;
  private readonly candidates: number[] = [];
  private readonly distances: number[] = [];

  constructor(private readonly input: EditorInput) {
    this.axes = input.gamma.length;
    this.staged = input.ranges.length / (2 * this.axes);
    this.ranges = new Float32Array(input.ranges.length + 2 * this.axes);
    this.ranges.set(input.ranges);
    this.boxesOf = Array.from({ length: input.classCount }, () => []);
    this.hull = new Float32Array(2 * this.axes);
  }

  stage(range: Float32Array): number {
    this.ranges.set(range, this.input.ranges.length);
    return this.staged;
  }

  read(box: number, range: Float32Array): Float32Array {
    for (let axis = 0; axis < this.axes; axis++) {
      range[2 * axis] = this.lower[box * this.axes + axis];
      range[2 * axis + 1] = this.upper[box * this.axes + axis];
    }
    return range;
  }

  firstContaining(sample: number, label: number): number {
    const { lower, upper, ranges, axes } = this;
    const boxes = this.boxesOf[label];
    for (let index = 0; index < boxes.length; index++) {
      let axis = 0;
      for (let cell = boxes[index] * axes, pair = 2 * sample * axes; axis < axes; axis++, cell++, pair += 2) {
        const isInside = lower[cell] <= ranges[pair] && ranges[pair + 1] <= upper[cell];
        if (!isInside && !Number.isNaN(ranges[pair])) break;
      }
      if (axis === axes) return boxes[index];
    }
    return NONE;
  }

  nearestGrowable(sample: number, label: number, theta: number, avoidsRivals: boolean): number {
    const distanceOf = (box: number) =>
      Math.min(1, distanceTo(this, box, this.input.gamma, this.ranges, 2 * sample * this.axes, 1));
    const listed = this.listFitting(sample, label, theta, distanceOf, 1);
    const nearest = this.nearestClear(listed, sample, label, NONE, avoidsRivals);
    return nearest === NONE ? NONE : this.candidates[nearest];
  }

  bestPartner(
    box: number,
    label: number,
    theta: number,
    similarity: Similarity,
    farthest: number,
  ): Partner | null {
    const sample = this.stage(this.read(box, this.hull));
    const distanceOf = (other: number) =>
      other === box ? Infinity : this.dissimilarity(box, other, similarity);
    const listed = this.listFitting(sample, label, theta, distanceOf, Math.fround(farthest));
    const nearest = this.nearestClear(listed, sample, label, box, true);
    return nearest === NONE ? null : { box: this.candidates[nearest], distance: this.distances[nearest] };
  }

  nearestBySum(sample: number, label: number, k: number): number[] {
    const ranked: Partner[] = [];
    const start = 2 * sample * this.axes;
    for (const box of this.boxesOf[label]) {
      const limit = ranked.length < k ? Infinity : ranked[k - 1].distance;
      const distance = summedDistanceTo(this, box, this.input.gamma, this.ranges, start, limit);
      if (distance >= limit) continue;
      ranked.splice(ranked.findLastIndex((other) => other.distance <= distance) + 1, 0, { box, distance });
      ranked.length = Math.min(k, ranked.length);
    }
    return ranked.map(({ box }) => box);
  }

  rivalsMeeting(sample: number, label: number): number[] {
    this.hull.set(this.ranges.subarray(2 * sample * this.axes, 2 * (sample + 1) * this.axes));
    const rivals: number[] = [];
    for (const [other, boxes] of this.boxesOf.entries()) {
      if (other === label && other !== this.input.unlabelled) continue;
      for (let index = 0; index < boxes.length; index++)
        if (this.meetsHull(boxes[index])) rivals.push(boxes[index]);
    }
    return rivals.sort((a, b) => a - b);
  }

  grow(box: number, sample: number): void {
    this.takeHull(box, sample);
    this.setBounds(box, this.hull, 0);
  }

  write(box: number, sample: number): void {
    this.setBounds(box, this.ranges, 2 * sample * this.axes);
  }

  add(sample: number, label: number): number {
    const box = this.labels.push(label) - 1;
    if (box * this.axes === this.lower.length)
      [this.lower, this.upper] = [this.lower, this.upper].map((bounds) => doubled(bounds, this.axes));
    this.write(box, sample);
    this.boxesOf[label].push(box);
    return box;
  }

  relabel(box: number, label: number): void {
    this.remove(box);
    this.labels[box] = label;
    this.boxesOf[label].splice(this.boxesOf[label].findLastIndex((other) => other < box) + 1, 0, box);
  }

  remove(box: number): void {
    const boxes = this.boxesOf[this.labels[box]];
    boxes.splice(boxes.indexOf(box), 1);
  }

  bounds(): Bounds {
    const cells = this.labels.length * this.axes;
    return copyOfBounds(this.lower.subarray(0, cells), this.upper.subarray(0, cells));
  }

  private setBounds(box: number, source: Float32Array, start: number): void {
    for (let axis = 0; axis < this.axes; axis++) {
      this.lower[box * this.axes + axis] = source[start + 2 * axis];
      this.upper[box * this.axes + axis] = source[start + 2 * axis + 1];
    }
  }

  private listFitting(
    sample: number,
    label: number,
    theta: number,
    distanceOf: (box: number) => number,
    farthest: number,
  ): number {
    const { lower, upper, ranges, axes } = this;
    const { unlabelled } = this.input;
    const widest = Math.fround(theta);
    const start = 2 * sample * axes;
    let count = 0;
    for (let other = 0; other < this.boxesOf.length; other++) {
      if (other !== label && other !== unlabelled && label !== unlabelled) continue;
      const boxes = this.boxesOf[other];
      for (let index = 0; index < boxes.length; index++) {
        let axis = 0;
        for (let cell = boxes[index] * axes, pair = start; axis < axes; axis++, cell++, pair += 2) {
          const width = greater(upper[cell], ranges[pair + 1]) - lesser(lower[cell], ranges[pair]);
          if (Math.fround(width) > widest) break;
        }
        if (axis < axes) continue;
        this.candidates[count] = boxes[index];
        this.distances[count] = distanceOf(boxes[index]);
        if (this.distances[count] <= farthest) count++;
      }
    }
    return count;
  }

  /** The place in `candidates` of the nearest whose hull meets no rival. */
  private nearestClear(
    listed: number,
    sample: number,
    label: number,
    ownBox: number,
    avoidsRivals: boolean,
  ): number {
    const { candidates, distances, labels } = this;
    const { unlabelled } = this.input;
    const hullLabelOf = (box: number) => (label === unlabelled ? labels[box] : label);
    for (let count = listed, kept = 0; count > 0; count = kept, kept = 0) {
      let nearest = 0;
      for (let index = 1; index < count; index++) {
        if ((distances[index] - distances[nearest] || candidates[index] - candidates[nearest]) < 0)
          nearest = index;
      }
      this.takeHull(candidates[nearest], sample);
      const rival = avoidsRivals
        ? this.rivalMeetingHull(hullLabelOf(candidates[nearest]), candidates[nearest], ownBox)
        : NONE;
      if (rival === NONE) return nearest;
      // A rival that blocks one hull usually blocks many.
      for (let index = 0; index < count; index++) {
        const box = candidates[index];
        this.takeHull(box, sample);
        const isRival = labels[rival] === unlabelled || labels[rival] !== hullLabelOf(box);
        if (box !== rival && isRival && this.meetsHull(rival)) continue;
        candidates[kept] = box;
        distances[kept++] = distances[index];
      }
    }
    return NONE;
  }

  private dissimilarity(a: number, b: number, similarity: Similarity): number {
    const { lower, upper, axes } = this;
    // max_j γ_j · max(p_j − q_j, r_j − s_j), with p and s from box a and q and r from box b.
    const measure = (p: Float32Array, q: Float32Array, r: Float32Array, s: Float32Array) => {
      let most = 0;
      for (let axis = 0, ofA = a * axes, ofB = b * axes; axis < axes; axis++, ofA++, ofB++) {
        const gap = Math.fround(
          this.input.gamma[axis] * Math.fround(Math.max(p[ofA] - q[ofB], r[ofB] - s[ofA])),
        );
        if (gap > most) most = gap;
      }
      return Math.min(1, most);
    };
    if (similarity === "shortest") return measure(lower, upper, lower, upper);
    if (similarity === "longest") return measure(upper, lower, upper, lower);
    const both = [measure(upper, upper, lower, lower), measure(lower, lower, upper, upper)];
    return similarity === "middle-max" ? Math.min(...both) : Math.max(...both);
  }

  private takeHull(box: number, sample: number): void {
    const { lower, upper, ranges, axes, hull } = this;
    for (let axis = 0, cell = box * axes, pair = 2 * sample * axes; axis < axes; axis++, cell++, pair += 2) {
      hull[2 * axis] = lesser(lower[cell], ranges[pair]);
      hull[2 * axis + 1] = greater(upper[cell], ranges[pair + 1]);
    }
  }

  private meetsHull(box: number): boolean {
    const { lower, upper, axes, hull } = this;
    for (let axis = 0, cell = box * axes; axis < axes; axis++, cell++) {
      if (lower[cell] > hull[2 * axis + 1] || upper[cell] < hull[2 * axis]) return false;
    }
    return true;
  }

  private rivalMeetingHull(label: number, candidate: number, ownBox: number): number {
    for (let other = 0; other < this.boxesOf.length; other++) {
      if (other === label && other !== this.input.unlabelled) continue;
      const boxes = this.boxesOf[other];
      for (let index = 0; index < boxes.length; index++) {
        if (this.meetsHull(boxes[index]) && boxes[index] !== candidate && boxes[index] !== ownBox)
          return boxes[index];
      }
    }
    return NONE;
  }
}

/** The lesser of two bounds, or the one that is set. */
function lesser(a: number, b: number): number {
  return b < a || Number.isNaN(a) ? b : a;
}

function greater(a: number, b: number): number {
  return b > a || Number.isNaN(a) ? b : a;
}
