// Measures the near boxes of doubtful leads exactly, which proves a winner or leaves the query to the tree.
// The boxes of all leads form one list, since a short loop for each lead would mostly wait on its last branch.

import { greatestOf, SATURATED } from "../../lanes";
import { mark, release, reserve, wordAddress } from "../../workspace";
import { SLACK, WIDE_LANES } from "../grid";
import { BY_COUNT, Member, UNANSWERED } from "../member";
import { winnerByCount } from "../ties";
import { Cells, FRAME_TICKS, HEADER_SCALE, TICKS_A_STEP } from "./layout";
import { Lead, Reading } from "./lead";

@unmanaged
class NearBox {
  box: usize;
  lead: Lead;
  distance: i32;
}

const NEAR_BYTES: usize = offsetof<NearBox>();

/** Lists the first box of `near`, and returns the others. With none left, it lists a meaningless one. */
function listFirst(entry: usize, lead: Lead, numbers: usize, near: u64): u64 {
  changetype<NearBox>(entry).box = load<u16>(numbers + usize(ctz(near) << 1));
  changetype<NearBox>(entry).lead = lead;
  return near & (near - 1);
}

/** Returns the end of the list. It may write three entries past it. */
function listNearBoxes(lead: Lead, end: usize): usize {
  lead.exact = SATURATED;
  lead.tiedCount = 0;
  for (let next = lead.nearReadings; next !== 0; next = changetype<Reading>(next).next) {
    const numbers = changetype<Reading>(next).numbers;
    let near = changetype<Reading>(next).near;
    let entry = end;
    end += usize(popcnt(near)) * NEAR_BYTES;
    do {
      near = listFirst(entry, lead, numbers, near);
      near = listFirst(entry + NEAR_BYTES, lead, numbers, near);
      near = listFirst(entry + 2 * NEAR_BYTES, lead, numbers, near);
      near = listFirst(entry + 3 * NEAR_BYTES, lead, numbers, near);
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

/** Overwrites the list with the numbers of the boxes at each lead's least distance. */
function keepNearest(cells: Cells, list: usize, end: usize): void {
  const bounds = cells.bounds;
  const boxBytes = cells.boxBytes;
  for (let entry = list; entry < end; entry += NEAR_BYTES) {
    const near = changetype<NearBox>(entry);
    const lead = near.lead;
    const distance = distanceTo(bounds + near.box * boxBytes, boxBytes, lead.query);
    near.distance = distance;
    lead.exact = min(lead.exact, distance);
  }
  for (let entry = list, tied = list; entry < end; entry += NEAR_BYTES) {
    const near = changetype<NearBox>(entry);
    const lead = near.lead;
    const isNearest = near.distance === lead.exact;
    store<usize>(tied, near.box);
    lead.tiedCount += i32(isNearest);
    tied += usize(isNearest) << 2;
  }
}

function winnerOf(member: Member, lead: Lead, tied: usize, totals: usize): i32 {
  const ticks = reinterpret<f32>(lead.exact) * load<f32>(lead.cell, HEADER_SCALE) * FRAME_TICKS;
  const othersFrom = min(lead.covered, (lead.least + 1) * TICKS_A_STEP);
  if (!(ticks + SLACK * f32(TICKS_A_STEP) < f32(othersFrom))) return UNANSWERED;
  if (lead.tiedCount === 1) return load<i32>(tied);
  if (member.tieRule !== BY_COUNT) return UNANSWERED;
  return winnerByCount(member, tied, lead.tiedCount, lead.exact === 0, totals);
}

/** Writes the winner, or UNANSWERED, of each listed lead. */
export function settle(member: Member, leads: usize, leadsEnd: usize, totals: usize): void {
  const cells = changetype<Cells>(member.cells);
  const position = mark();
  const list = reserve(f64((i32((leadsEnd - leads) >> 2) * cells.rings * WIDE_LANES + 3) * i32(NEAR_BYTES)));
  let end = list;
  for (let cursor = leads; cursor < leadsEnd; cursor += 4) end = listNearBoxes(load<Lead>(cursor), end);
  keepNearest(cells, list, end);
  for (let cursor = leads, tied = list; cursor < leadsEnd; cursor += 4) {
    const lead = load<Lead>(cursor);
    store<i32>(lead.winner, winnerOf(member, lead, tied, totals));
    tied = wordAddress(tied, lead.tiedCount);
  }
  release(position);
}
