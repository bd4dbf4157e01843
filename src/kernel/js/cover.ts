import { doubled } from "../../core/arrays";
import type { Cover, Samples } from "../contract/prediction";
import type { VotedRows } from "../contract/training";
import { gapOutside } from "./distance";

const { fround } = Math;

/** One member's boxes, with room to grow. */
class CoverBoxes {
  constructor(
    private readonly axes: number,
    public lower: Float32Array,
    public upper: Float32Array,
    public cells = lower.length,
  ) {}

  learn(point: Float32Array, theta: number): void {
    if (this.holdsStrictly(point)) return;
    const { lower, upper, axes } = this;
    const start = this.nearestCentre(point);
    let fits = start >= 0;
    for (let axis = 0; axis < axes && fits; axis++) {
      fits =
        fround(Math.max(upper[start + axis], point[axis]) - Math.min(lower[start + axis], point[axis])) <
        theta;
    }
    if (!fits) this.append(point);
    for (let axis = 0; axis < axes && fits; axis++) {
      lower[start + axis] = Math.min(lower[start + axis], point[axis]);
      upper[start + axis] = Math.max(upper[start + axis], point[axis]);
    }
  }

  private holdsStrictly(point: Float32Array): boolean {
    const { lower, upper, axes, cells } = this;
    for (let start = 0; start < cells; start += axes) {
      let axis = 0;
      while (axis < axes && lower[start + axis] < point[axis] && point[axis] < upper[start + axis]) axis++;
      if (axis === axes) return true;
    }
    return false;
  }

  private nearestCentre(point: Float32Array): number {
    const { lower, upper, axes, cells } = this;
    let nearest = -1;
    let least = Infinity;
    for (let start = 0; start < cells; start += axes) {
      let total = 0;
      for (let axis = 0; axis < axes && total < least; axis++) {
        const offset = fround(fround(lower[start + axis] + upper[start + axis]) - 2 * point[axis]);
        total = fround(total + fround(offset * offset));
      }
      if (total < least || nearest < 0) {
        nearest = start;
        least = total;
      }
    }
    return nearest;
  }

  private append(point: Float32Array): void {
    if (this.cells === this.lower.length) {
      [this.lower, this.upper] = [this.lower, this.upper].map((bounds) => doubled(bounds, this.axes));
    }
    this.lower.set(point, this.cells);
    this.upper.set(point, this.cells);
    this.cells += this.axes;
  }
}

export function readPoint({ rows, lower }: Samples, row: number, point: Float32Array): void {
  for (let axis = 0; axis < point.length; axis++) point[axis] = lower[axis * rows + row];
}

export function coverRows(
  cover: Cover,
  { points, votes }: VotedRows,
  labels: Int32Array,
  coversHits: boolean,
  theta: number,
): Cover {
  const { axes } = cover;
  const lists = Array.from(cover.starts.subarray(1), (end, member) => {
    const own = (bounds: Float32Array) => bounds.slice(cover.starts[member] * axes, end * axes);
    return new CoverBoxes(axes, own(cover.lower), own(cover.upper));
  });
  const point = new Float32Array(axes);
  for (let row = 0, cell = 0; row < points.rows; row++) {
    readPoint(points, row, point);
    for (let member = 0; member < lists.length; member++) {
      if ((votes[cell++] === labels[row]) === coversHits) lists[member].learn(point, fround(theta));
    }
  }
  const starts = new Int32Array(lists.length + 1);
  for (const [member, { cells }] of lists.entries()) starts[member + 1] = starts[member] + cells / axes;
  const [lower, upper] = (["lower", "upper"] as const).map((side) => {
    const joined = new Float32Array(starts[lists.length] * axes);
    for (const [member, list] of lists.entries())
      joined.set(list[side].subarray(0, list.cells), starts[member] * axes);
    return joined;
  });
  return { axes, starts, lower, upper };
}

function membership(total: number, rootAxes: number, isSmooth: boolean): number {
  const base = Math.max(0, fround(1 - (isSmooth ? fround(fround(Math.sqrt(total)) / rootAxes) : total)));
  const square = fround(base * base);
  return fround(square * square);
}

function blendedMembership(
  { axes, starts, lower, upper }: Cover,
  member: number,
  point: Float32Array,
  isSmooth: boolean,
): number {
  let least = Infinity;
  let second = Infinity;
  for (let start = starts[member] * axes, end = starts[member + 1] * axes; start < end; start += axes) {
    let total = 0;
    for (let axis = 0; axis < axes && total < second; axis++) {
      const gap = gapOutside(lower[start + axis], upper[start + axis], point[axis]);
      total = isSmooth ? fround(total + fround(gap * gap)) : Math.max(total, gap);
    }
    if (total >= second) continue;
    second = Math.max(least, total);
    least = Math.min(least, total);
  }
  const rootAxes = fround(Math.sqrt(axes));
  const highest = membership(least, rootAxes, isSmooth);
  if (starts[member + 1] - starts[member] < 2) return highest;
  return fround(highest * fround(0.7)) + fround(membership(second, rootAxes, isSmooth) * fround(0.3));
}

export function coverMemberships(cover: Cover, points: Samples, isSmooth: boolean): Float32Array {
  const members = cover.starts.length - 1;
  const result = new Float32Array(points.rows * members);
  const point = new Float32Array(cover.axes);
  for (let row = 0, cell = 0; row < points.rows; row++) {
    readPoint(points, row, point);
    for (let member = 0; member < members; member++)
      result[cell++] = blendedMembership(cover, member, point, isSmooth);
  }
  return result;
}
