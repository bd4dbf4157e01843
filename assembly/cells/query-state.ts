// What a lookup has learnt about each of its queries.

import { MOST_AXES } from "./layout";

/** One list as one query sees it. It follows the list's 64 distances. */
@unmanaged
export class Scan {
  state: QueryState;
  numbers: usize;
  least: i32;
  /** The query's next scan with near boxes. */
  next: usize;
  near: u64;
}

/** What is known of one query. After the fields come its words. */
@unmanaged
export class QueryState {
  query: usize;
  winner: usize;
  cell: usize;
  /** The distance to the cell's nearest face, in substeps. */
  depth: i32;
  /** Not 0 if rounding may have moved a distance by a whole step. */
  isInexact: i32;
  /** No box outside the lists that were read is nearer than this many substeps. */
  covered: i32;
  /** In steps. The near boxes are those within one step of it. */
  least: i32;
  nearScans: usize;
  /** The bits that are set in any near box's answer, and in all. They are equal if the boxes agree. */
  anyBits: i32;
  allBits: i32;
  /** Once the near boxes are measured: the bits of the least distance, and how many boxes are at it. */
  exact: i32;
  tiedCount: i32;
}

export const WORDS_OFFSET: usize = 48;
export const STATE_BYTES: usize = WORDS_OFFSET + 4 * MOST_AXES;
export const SCAN_BYTES: usize = 96;
