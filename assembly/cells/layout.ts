// A second index, for members that are asked about many rows. Median splits cut the space into
// cells, and each cell lists the boxes nearest to it, rounded to bytes in a frame of its own. A query
// then reads one short list and no tree. Boxes are listed many times over, so it costs memory.
//
// A cell is a header, then a frame for each four axes, then its candidate lists.
// - The header is the radius of each list in substeps, then the frame's scale.
// - A frame is four vectors: the origin, the scale (0 for a spare axis), and the cell's lower and upper faces.
// - A list is 64 boxes, nearer to the cell than those of the next: a wide block, then their numbers as u16.
//   They are in the order of their classes.
//   Every box that is in no list so far is at least that list's radius from the cell.

import { Splits } from "../core/splits";

export const MOST_AXES: i32 = 12;
export const MOST_LISTS: i32 = 8;
/** A frame is 256 steps wide. Radii and depths are in fixed point, with this many substeps to a step. */
export const SUBSTEPS_A_STEP: i32 = 16;
/** The width of a frame. */
export const FRAME_SUBSTEPS: f32 = 4096;
/** As a radius or a depth, this proves nothing. */
export const NO_SUBSTEPS: i32 = -(1 << 20);
/** The greatest radius and depth. Together they stay below 1, past which ties go by another rule. */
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
  lists: i32;
  /** From the start of a cell. */
  firstList: usize;
  listBytes: usize;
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
