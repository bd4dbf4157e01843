// The piecewise linear map from a column's values to coordinates. scaling.ts learns one.

import { MAX_COORDINATE } from "../core/limits";

export interface Scale {
  /**
   * Ascending values and their coordinates. The map is linear between them and beyond the ends. One knot maps
   * all to 0. A column that the model never reads has no knots, and its cells are unset.
   */
  readonly knots: readonly number[];
  readonly levels: readonly number[];
}

/** Finite, so that a flat piece of a scale cannot make NaN of it. */
const MAX_SHARE = 1e300;

/** Cut to ±limit. A test that seldom fails is much cheaper than Math.min and Math.max. */
function within(limit: number, value: number): number {
  return Math.abs(value) <= limit ? value : Math.sign(value) * limit;
}

/** Halving first keeps the differences finite near the ends of the float64 range. */
function shareOfWay(from: number, to: number, value: number): number {
  return (value / 2 - from / 2) / (to / 2 - from / 2);
}

/** Maps a point through the line from (x0, y0) to (x1, y1). */
export function alongLine(x0: number, y0: number, x1: number, y1: number, value: number): number {
  if (!(x1 > x0)) return y0;
  return 2 * (y0 / 2 + within(MAX_SHARE, shareOfWay(x0, x1, value)) * (y1 / 2 - y0 / 2));
}

/** Maps a point through the polyline with these corners. */
function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  let low = 0;
  for (let span = from.length - 1; span > 1; span -= span >> 1)
    low += (span >> 1) & -Number(from[low + (span >> 1)] <= value);
  return alongLine(from[low], to[low], from[low + 1], to[low + 1], value);
}

/** The value that has this coordinate. */
export function valueAt({ knots, levels }: Scale, coordinate: number): number {
  return within(Number.MAX_VALUE, interpolate(levels, knots, coordinate));
}

/** Inner knots are quantiles of the training values, and show whether the column holds whole numbers. */
export function hasWholeValues({ knots }: Scale): boolean {
  return knots.length > 2 && knots.every(Number.isInteger);
}

export function asCoordinate(level: number): number {
  // Adding 0 turns −0 into 0, whose bits the backends would otherwise have to agree on.
  return Math.fround(within(MAX_COORDINATE, level)) + 0;
}

export function coordinateOf({ knots, levels }: Scale, value: number): number {
  return knots.length > 0 ? asCoordinate(interpolate(knots, levels, value)) : Number.NaN;
}

/** The knots and then the levels, in the one type of array that keeps `writeCoordinates` fast. */
export type PackedScale = readonly number[];

export function packScale({ knots, levels }: Scale): PackedScale {
  // The fraction makes it an array of unboxed doubles, even if all else is whole.
  const packed = [0.5].concat(knots, levels).slice(1);
  // With fewer than two knots, it is a piece without width, which has one level.
  return knots.length > 1 ? packed : [0.5, 0.5, levels[0] ?? Number.NaN, 0];
}

/** The most values that `writeCoordinates` takes at once. A multiple of 4. */
export const MOST_VALUES = 128;

const pieces = /* @__PURE__ */ new Int32Array(MOST_VALUES);

/**
 * Writes to `pieces` the knot at which each value's piece begins. It has no branch, since none could be predicted.
 * Each step of a search waits for the last, so four searches run side by side.
 */
function findPieces(scale: PackedScale, values: Float64Array, count: number): void {
  for (let at = 0; at < count; at += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let span = (scale.length >> 1) - 1; span > 1; span -= span >> 1) {
      const half = span >> 1;
      a += half & -Number(scale[a + half] <= values[at]);
      b += half & -Number(scale[b + half] <= values[at + 1]);
      c += half & -Number(scale[c + half] <= values[at + 2]);
      d += half & -Number(scale[d + half] <= values[at + 3]);
    }
    pieces[at] = a;
    pieces[at + 1] = b;
    pieces[at + 2] = c;
    pieces[at + 3] = d;
  }
}

/** As `coordinateOf` for the first `count` of `MOST_VALUES` values, which go to `out` from `offset` on. NaN stays NaN. */
export function writeCoordinates(
  scale: PackedScale,
  values: Float64Array,
  count: number,
  out: Float32Array,
  offset: number,
): void {
  const knots = scale.length >> 1;
  // The ends of a scale that is one line are read only once.
  let x0 = scale[0];
  let x1 = scale[1];
  let y0 = scale[knots];
  let y1 = scale[knots + 1];
  if (knots > 2) findPieces(scale, values, count);
  for (let at = 0; at < count; at++) {
    const value = values[at];
    if (knots > 2) {
      const low = pieces[at];
      x0 = scale[low];
      x1 = scale[low + 1];
      y0 = scale[knots + low];
      y1 = scale[knots + low + 1];
    }
    // Within the limit, this has the same bits as the guarded form.
    const level = y0 + shareOfWay(x0, x1, value) * (y1 - y0);
    if (Math.abs(level) <= MAX_COORDINATE) out[offset + at] = Math.fround(level) + 0;
    else out[offset + at] = Number.isNaN(value) ? Number.NaN : asCoordinate(alongLine(x0, y0, x1, y1, value));
  }
}
