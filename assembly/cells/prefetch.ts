import { Counter, countUse } from "../core/counters";
import { wordAddress } from "../core/workspace";
import { Member } from "../search/member";
import { Cells } from "./layout";

const BYTES_PREFETCHED_A_ROW: usize = 4096;
const STREAMS: usize = 4;
/** Takes the sum of what was read, so that the reads are not optimised away. */
const SINK: usize = memory.data(4, 4);

/** Brings nearly all of a range into the cache. Several streams at once are faster than one. */
function prefetch(start: usize, end: usize): void {
  const streamBytes = ((end - start) / STREAMS) & ~63;
  let sum = 0;
  for (let line = start; line < start + streamBytes; line += 64) {
    for (let stream: usize = 0; stream < STREAMS; stream++) sum += load<i32>(line + stream * streamBytes);
  }
  store<i32>(SINK, sum);
}

/** Reading the cells in order costs far less than missing the cache on each in turn. */
export function prefetchCells(member: Member, rows: i32): void {
  const cells = changetype<Cells>(member.cells);
  const end = cells.bounds + usize(member.count) * cells.boxBytes;
  if (usize(rows) * BYTES_PREFETCHED_A_ROW < end - cells.first) return;
  countUse(Counter.prefetches, 1);
  prefetch(changetype<usize>(cells), end);
  prefetch(member.labels, wordAddress(member.labels, member.count));
  prefetch(member.counts, wordAddress(member.counts, member.count));
}
