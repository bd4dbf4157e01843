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

/** Maps a point through the line from (x0, y0) to (x1, y1). */
export function alongLine(x0: number, y0: number, x1: number, y1: number, value: number): number {
  if (!(x1 > x0)) return y0;
  // Halving first keeps the differences finite near the ends of the float64 range.
  const share = (value / 2 - x0 / 2) / (x1 / 2 - x0 / 2);
  return 2 * (y0 / 2 + within(MAX_SHARE, share) * (y1 / 2 - y0 / 2));
}

/** The place of the corner, among the first `count`, at which the value's piece of a polyline begins. */
function pieceOf(corners: readonly number[], count: number, value: number): number {
  let low = 0;
  // No branch, since it could not be predicted.
  for (let span = count - 1; span > 1; span -= span >> 1)
    low += (span >> 1) & -Number(corners[low + (span >> 1)] <= value);
  return low;
}

/** Maps a point through the polyline with these corners. */
function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const low = pieceOf(from, from.length, value);
  return alongLine(from[low], to[low], from[low + 1], to[low + 1], value);
}

/** The value that has this coordinate. */
export function valueAt({ knots, levels }: Scale, coordinate: number): number {
  return within(Number.MAX_VALUE, interpolate(levels, knots, coordinate));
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

/** As `coordinateOf` for the first `count` values, which go to `out` from `offset` on. NaN stays NaN. */
export function writeCoordinates(
  scale: PackedScale,
  values: Float64Array,
  count: number,
  out: Float32Array,
  offset: number,
): void {
  const knots = scale.length >> 1;
  // The usual scale is one line, whose ends are then read only once.
  let x0 = scale[0];
  let x1 = scale[1];
  let y0 = scale[knots];
  let y1 = scale[knots + 1];
  for (let at = 0; at < count; at++) {
    const value = values[at];
    if (knots > 2) {
      const low = pieceOf(scale, knots, value);
      x0 = scale[low];
      x1 = scale[low + 1];
      y0 = scale[knots + low];
      y1 = scale[knots + low + 1];
    }
    out[offset + at] = Number.isNaN(value) ? Number.NaN : asCoordinate(alongLine(x0, y0, x1, y1, value));
  }
}
