import { reserve, reserveWords, setInt } from "./workspace";

/** Scaled rows, column by column. For points `upper` is the same array as `lower`. */
@unmanaged
export class Samples {
  rows: i32;
  lower: usize;
  upper: usize;
}

export function describeSamples(rows: i32, lower: usize, upper: usize): Samples {
  const samples = changetype<Samples>(reserve(offsetof<Samples>()));
  samples.rows = rows;
  samples.lower = lower;
  samples.upper = upper;
  return samples;
}

/** The list 0, 1, …, count − 1. */
export function sequence(count: i32): usize {
  const list = reserveWords(count);
  for (let index = 0; index < count; index++) setInt(list, index, index);
  return list;
}
