// A second index, for members that are asked about many rows. Median splits cut the space into
// cells, and each cell lists the boxes nearest to it, rounded to bytes in a frame of its own. A query
// then reads one short list and no tree. Boxes are listed many times over, so it costs memory.
//
// A cell is a header, then a frame for each four axes, then its rings.
// - The header is the radius of each ring in ticks, then the frame's scale.
// - A frame is four vectors: the origin, the scale (0 for a spare axis), and the cell's lower and upper faces.
// - A ring is 64 boxes, nearer to the cell than those of the next: a wide block, then their numbers as u16.
//   They are in the order of their classes.
//   Every box that is in no ring so far is at least that ring's radius from the cell.

import { Splits } from "../splits";

export const MOST_AXES: i32 = 12;
export const MOST_RINGS: i32 = 8;
export const TICKS_A_STEP: i32 = 16;
/** The width of a frame. */
export const FRAME_TICKS: f32 = 4096;
/** As a radius or a depth, this proves nothing. */
export const NO_TICKS: i32 = -(1 << 20);
/** The greatest radius and depth. Together they stay below 1, from where all boxes tie. */
export const FARTHEST: f32 = 0.49;

export const HEADER_SCALE: usize = 32;
export const FRAME_BYTES: usize = 64;
export const FRAME_SCALE: usize = 16;
export const LOWER_FACES: usize = 32;
export const UPPER_FACES: usize = 48;
export const NUMBERS_BYTES: usize = 128;

@unmanaged
export class Cells {
  splits: Splits;
  rings: i32;
  /** From the start of a cell. */
  firstRing: usize;
  ringBytes: usize;
  cellBytes: usize;
  first: usize;
  /** Box by box and four axes at a time: lower bounds, then upper bounds. Spare axes are unset. */
  bounds: usize;
  boxBytes: usize;
}

/** Four coordinates as shares of the frame's width. */
export function inFrame(frame: usize, coordinates: v128): v128 {
  return f32x4.mul(f32x4.sub(coordinates, v128.load(frame)), v128.load(frame, FRAME_SCALE));
}
