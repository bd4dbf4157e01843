// Measures the near boxes of ambiguous queries exactly, which proves a winner or leaves the query to the tree.
// The boxes of all queries form one list, since a short loop for each query would mostly wait on its last branch.

import { SLACK, WIDE_LANES } from "../core/bytes";
import { greatestOf, SATURATED } from "../core/lanes";
import { mark, release, reserve, wordAddress } from "../core/workspace";
import { BY_COUNT, Member, UNANSWERED } from "../search/member";
import { winnerByCount } from "../search/ties";
import { Cells, FRAME_SUBSTEPS, HEADER_SCALE, SUBSTEPS_A_STEP } from "./layout";
import { QueryState, Scan } from "./query-state";

@unmanaged
class NearBox {
  box: usize;
  state: QueryState;
  distance: i32;
}

const NEAR_BYTES: usize = offsetof<NearBox>();

/** Lists the first box of `near`, and returns the others. With none left, it lists a meaningless one. */
function listFirst(entry: usize, state: QueryState, numbers: usize, near: u64): u64 {
  changetype<NearBox>(entry).box = load<u16>(numbers + usize(ctz(near) << 1));
  changetype<NearBox>(entry).state = state;
  return near & (near - 1);
}

/** Returns the end of the list. It may write three entries past it. */
function listNearBoxes(state: QueryState, end: usize): usize {
  state.exact = SATURATED;
  state.tiedCount = 0;
  for (let next = state.nearScans; next !== 0; next = changetype<Scan>(next).next) {
    const numbers = changetype<Scan>(next).numbers;
    let near = changetype<Scan>(next).near;
    let entry = end;
    end += usize(popcnt(near)) * NEAR_BYTES;
    do {
      near = listFirst(entry, state, numbers, near);
      near = listFirst(entry + NEAR_BYTES, state, numbers, near);
      near = listFirst(entry + 2 * NEAR_BYTES, state, numbers, near);
      near = listFirst(entry + 3 * NEAR_BYTES, state, numbers, near);
      entry += 4 * NEAR_BYTES;
    } while (entry < end);
  }
  return end;
}

/** The bits of the distance. */
function distanceTo(bounds: usize, boxBytes: usize, query: usize): i32 {
  let most = f32x4.splat(0);
  const end = bounds + boxBytes;
  do {
    const point = v128.load(query);
    most = f32x4.pmax(
      most,
      f32x4.pmax(f32x4.sub(v128.load(bounds), point), f32x4.sub(point, v128.load(bounds, 16))),
    );
    bounds += 32;
    query += 16;
  } while (bounds < end);
  return i32x4.extract_lane(greatestOf(most), 0);
}

/** Overwrites the list with the numbers of the boxes at each query's least distance. */
function keepNearest(cells: Cells, entries: usize, end: usize): void {
  const bounds = cells.bounds;
  const boxBytes = cells.boxBytes;
  for (let entry = entries; entry < end; entry += NEAR_BYTES) {
    const near = changetype<NearBox>(entry);
    const state = near.state;
    const distance = distanceTo(bounds + near.box * boxBytes, boxBytes, state.query);
    near.distance = distance;
    state.exact = min(state.exact, distance);
  }
  for (let entry = entries, tied = entries; entry < end; entry += NEAR_BYTES) {
    const near = changetype<NearBox>(entry);
    const state = near.state;
    const isNearest = near.distance === state.exact;
    store<usize>(tied, near.box);
    state.tiedCount += i32(isNearest);
    tied += usize(isNearest) << 2;
  }
}

function winnerOf(member: Member, state: QueryState, tied: usize, totals: usize): i32 {
  const substeps = reinterpret<f32>(state.exact) * load<f32>(state.cell, HEADER_SCALE) * FRAME_SUBSTEPS;
  const othersFrom = min(state.covered, (state.least + 1) * SUBSTEPS_A_STEP);
  if (!(substeps + SLACK * f32(SUBSTEPS_A_STEP) < f32(othersFrom))) return UNANSWERED;
  if (state.tiedCount === 1) return load<i32>(tied);
  if (member.tieRule !== BY_COUNT) return UNANSWERED;
  return winnerByCount(member, tied, state.tiedCount, state.exact === 0, totals);
}

/** Writes the winner, or UNANSWERED, of each listed query. */
export function refine(member: Member, states: usize, statesEnd: usize, totals: usize): void {
  const cells = changetype<Cells>(member.cells);
  const position = mark();
  const entries = reserve(
    f64((i32((statesEnd - states) >> 2) * cells.lists * WIDE_LANES + 3) * i32(NEAR_BYTES)),
  );
  let end = entries;
  for (let cursor = states; cursor < statesEnd; cursor += 4)
    end = listNearBoxes(load<QueryState>(cursor), end);
  keepNearest(cells, entries, end);
  for (let cursor = states, tied = entries; cursor < statesEnd; cursor += 4) {
    const state = load<QueryState>(cursor);
    store<i32>(state.winner, winnerOf(member, state, tied, totals));
    tied = wordAddress(tied, state.tiedCount);
  }
  release(position);
}
