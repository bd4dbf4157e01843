import type { Bounds, BoxEditor } from "../contract";
import { distanceTo } from "./distance";

/** Plain scans over the boxes of each class. An unset axis is NaN, so tests are written to pass on it. */
export class ScanningEditor implements BoxEditor, Bounds {
  readonly lower: Float32Array;
  readonly upper: Float32Array;
  private readonly axes: number;
  private readonly boxesOf: number[][];
  private readonly hull: Float32Array;
  private readonly candidates: Int32Array;
  private readonly distances: Float32Array;
  private boxCount = 0;

  constructor(
    private readonly ranges: Float32Array,
    private readonly gamma: Float32Array,
    classCount: number,
  ) {
    this.axes = gamma.length;
    this.lower = new Float32Array(ranges.length / 2);
    this.upper = new Float32Array(ranges.length / 2);
    this.boxesOf = Array.from({ length: classCount }, () => []);
    this.hull = new Float32Array(2 * this.axes);
    this.candidates = new Int32Array(this.lower.length / this.axes);
    this.distances = new Float32Array(this.candidates.length);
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
    return -1;
  }

  nearestGrowable(sample: number, label: number, theta: number): number {
    const { candidates, distances } = this;
    let count = this.listFitting(sample, label, Math.fround(theta));
    while (count > 0) {
      let nearest = 0;
      for (let index = 1; index < count; index++) if (distances[index] < distances[nearest]) nearest = index;
      this.takeHull(candidates[nearest], sample);
      const rival = this.rivalMeetingHull(label);
      if (rival < 0) return candidates[nearest];
      // A rival that blocks one hull usually blocks many.
      let kept = 0;
      for (let index = 0; index < count; index++) {
        this.takeHull(candidates[index], sample);
        if (this.meetsHull(rival)) continue;
        candidates[kept] = candidates[index];
        distances[kept++] = distances[index];
      }
      count = kept;
    }
    return -1;
  }

  grow(box: number, sample: number): void {
    this.takeHull(box, sample);
    this.setBounds(box, this.hull, 0);
  }

  add(sample: number, label: number): number {
    this.setBounds(this.boxCount, this.ranges, 2 * sample * this.axes);
    this.boxesOf[label].push(this.boxCount);
    return this.boxCount++;
  }

  bounds(): Bounds {
    const cells = this.boxCount * this.axes;
    return { lower: this.lower.slice(0, cells), upper: this.upper.slice(0, cells) };
  }

  private setBounds(box: number, source: Float32Array, start: number): void {
    for (let axis = 0; axis < this.axes; axis++) {
      this.lower[box * this.axes + axis] = source[start + 2 * axis];
      this.upper[box * this.axes + axis] = source[start + 2 * axis + 1];
    }
  }

  private listFitting(sample: number, label: number, theta: number): number {
    const { lower, upper, ranges, axes } = this;
    const boxes = this.boxesOf[label];
    const start = 2 * sample * axes;
    let count = 0;
    for (let index = 0; index < boxes.length; index++) {
      const box = boxes[index];
      let axis = 0;
      for (let cell = box * axes, pair = start; axis < axes; axis++, cell++, pair += 2) {
        const width = greater(upper[cell], ranges[pair + 1]) - lesser(lower[cell], ranges[pair]);
        if (Math.fround(width) > theta) break;
      }
      if (axis < axes) continue;
      this.candidates[count] = box;
      this.distances[count++] = distanceTo(this, box, this.gamma, ranges, start, 1);
    }
    return count;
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

  private rivalMeetingHull(label: number): number {
    for (let other = 0; other < this.boxesOf.length; other++) {
      if (other === label) continue;
      const boxes = this.boxesOf[other];
      for (let index = 0; index < boxes.length; index++)
        if (this.meetsHull(boxes[index])) return boxes[index];
    }
    return -1;
  }
}

/** The lesser of two bounds, or the one that is set. */
function lesser(a: number, b: number): number {
  return b < a || Number.isNaN(a) ? b : a;
}

function greater(a: number, b: number): number {
  return b > a || Number.isNaN(a) ? b : a;
}
