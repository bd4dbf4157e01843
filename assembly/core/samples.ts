import { reserveWords, setInt } from "./workspace";

/** Scaled rows, column by column, as the host writes them. For points `upper` is the same array as `lower`. */
@unmanaged
export class Samples {
  rows: i32;
  lower: usize;
  upper: usize;
}

/** The list 0, 1, …, count − 1. */
export function sequence(count: i32): usize {
  const list = reserveWords(count);
  for (let index = 0; index < count; index++) setInt(list, index, index);
  return list;
}
