// Early stopping: a row stays open until its leading class cannot be caught.

import { sequence } from "./samples";
import { fillWords, intAt, reserve, reserveWords, reserveZeros, setInt, wordAddress } from "./workspace";

@unmanaged
export class OpenRows {
  rows: usize;
  count: i32;
  classes: i32;
  /** Row by row and class by class, for all rows. */
  totals: usize;
  /** The total weight: the most that all members together can add to one class. */
  weight: i32;
  /** For each row: it cannot be settled until twice the weight that is left falls below this. */
  nextChecks: usize;
}

export function openRows(count: i32, classes: i32, weight: i32): OpenRows {
  const open = changetype<OpenRows>(reserve(offsetof<OpenRows>()));
  open.rows = sequence(count);
  open.count = count;
  open.classes = classes;
  open.totals = reserveZeros(count, classes);
  open.weight = weight;
  open.nextChecks = reserveWords(count);
  fillWords(open.nextChecks, count, weight + 1);
  return open;
}

/** The largest of a row's totals minus the next largest. */
function marginOf(totals: usize, classes: i32): i32 {
  let most = i32.MIN_VALUE >> 1;
  let second = most;
  for (let label = 0; label < classes; label++) {
    const total = intAt(totals, label);
    second = max(second, min(most, total));
    most = max(most, total);
  }
  return most - second;
}

/** `left` is the weight of the members still to come. A margin grows no faster than that falls. */
export function closeSettled(open: OpenRows, left: i32): void {
  if (2 * left > open.weight) return;
  const rows = open.rows;
  const nextChecks = open.nextChecks;
  let kept = 0;
  for (let index = 0, count = open.count; index < count; index++) {
    const row = intAt(rows, index);
    if (2 * left < intAt(nextChecks, row)) {
      const margin = marginOf(wordAddress(open.totals, row * open.classes), open.classes);
      if (margin > left) continue;
      setInt(nextChecks, row, margin + left);
    }
    setInt(rows, kept++, row);
  }
  open.count = kept;
}
