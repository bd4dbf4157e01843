// The accelerators change no result, so the tests tell from these counts that each has run.

import { intAt, setInt } from "./workspace";

export enum Counter {
  filteredRows,
  duplicateRows,
  cellRows,
  prefetches,
  sweptRows,
  bitmapQueries,
  handOvers,
  blockedLanes,
  repacks,
}

const COUNTS: usize = memory.data(64, 64);

export function countUse(counter: Counter, amount: i32): void {
  setInt(COUNTS, counter, usesOf(counter) + amount);
}

export function usesOf(counter: Counter): i32 {
  return intAt(COUNTS, counter);
}
