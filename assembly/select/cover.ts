// FH-DES box building: each member's boxes cover the rows that it gets wrong (or right).

import {
  AXIS_BYTES,
  clearBlock,
  firstLanes,
  LANES,
  laneAddress,
  laneMask,
  lanesWithin,
  leastDistance,
  storeLanes,
  UPPER,
} from "../core/lanes";
import { Samples } from "../core/samples";
import { floatAt, intAt, reserve, reserveWords, setFloat, setInt, wordAddress } from "../core/workspace";

const BLOCK_OFFSET: usize = 64;
const DISTANCES: usize = memory.data(64, 64);

/** A header, then a block of up to 16 boxes. Each member has a chain of these. */
@unmanaged
class Link {
  size: i32;
  next: usize;

  get block(): usize {
    return changetype<usize>(this) + BLOCK_OFFSET;
  }
}

function newLink(axes: i32): usize {
  const link = changetype<Link>(reserve(f64(BLOCK_OFFSET) + f64(axes) * f64(AXIS_BYTES)));
  link.size = 0;
  link.next = 0;
  clearBlock(link.block, axes);
  return changetype<usize>(link);
}

/** Returns the link that took the box. */
function append(chain: usize, lower: usize, upper: usize, axes: i32): usize {
  let link = changetype<Link>(chain);
  while (link.size === LANES) {
    if (link.next === 0) link.next = newLink(axes);
    link = changetype<Link>(link.next);
  }
  for (let axis = 0; axis < axes; axis++) {
    store<f32>(laneAddress(link.block, axis, link.size), floatAt(lower, axis));
    store<f32>(laneAddress(link.block, axis, link.size), floatAt(upper, axis), UPPER);
  }
  link.size++;
  return changetype<usize>(link);
}

function between(bounds: usize, value: v128): v128 {
  return v128.and(f32x4.lt(v128.load(bounds), value), f32x4.lt(value, v128.load(bounds, UPPER)));
}

function isStrictlyInside(chain: usize, point: usize, axes: i32): bool {
  for (; chain !== 0; chain = changetype<Link>(chain).next) {
    let a = i32x4.splat(-1);
    let b = a;
    let c = a;
    let d = a;
    for (let axis = 0, bounds = changetype<Link>(chain).block; axis < axes; axis++, bounds += AXIS_BYTES) {
      const value = v128.load32_splat(wordAddress(point, axis));
      a = v128.and(a, between(bounds, value));
      b = v128.and(b, between(bounds + 16, value));
      c = v128.and(c, between(bounds + 32, value));
      d = v128.and(d, between(bounds + 48, value));
      if ((axis & 7) === 7 && laneMask(a, b, c, d) === 0) break;
    }
    if (v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)))) return true;
  }
  return false;
}

/** Adds (v + w − 2x)², which is four times the squared offset from the centre. */
function addOffset(total: v128, bounds: usize, doubled: v128): v128 {
  const offset = f32x4.sub(f32x4.add(v128.load(bounds), v128.load(bounds, UPPER)), doubled);
  return f32x4.add(total, f32x4.mul(offset, offset));
}

/** The address of the first bound of the box whose centre is nearest; 0 if there is no box. */
function nearestCentre(chain: usize, point: usize, axes: i32): usize {
  let least = u32.MAX_VALUE;
  let nearest: usize = 0;
  for (; chain !== 0 && changetype<Link>(chain).size > 0; chain = changetype<Link>(chain).next) {
    const block = changetype<Link>(chain).block;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let axis = 0, bounds = block; axis < axes; axis++, bounds += AXIS_BYTES) {
      const value = v128.load32_splat(wordAddress(point, axis));
      const doubled = f32x4.add(value, value);
      a = addOffset(a, bounds, doubled);
      b = addOffset(b, bounds + 16, doubled);
      c = addOffset(c, bounds + 32, doubled);
      d = addOffset(d, bounds + 48, doubled);
    }
    // An empty lane gives NaN, whose bits are above those of any distance.
    storeLanes(DISTANCES, a, b, c, d);
    const distance = leastDistance(DISTANCES);
    if (u32(i32x4.extract_lane(distance, 0)) < least) {
      least = i32x4.extract_lane(distance, 0);
      nearest = laneAddress(block, 0, ctz(lanesWithin(DISTANCES, distance)));
    }
  }
  return nearest;
}

function growIfNarrow(box: usize, point: usize, axes: i32, theta: f32): bool {
  for (let axis = 0; axis < axes; axis++) {
    const bounds = laneAddress(box, axis, 0);
    const value = floatAt(point, axis);
    if (max(load<f32>(bounds, UPPER), value) - min(load<f32>(bounds), value) >= theta) return false;
  }
  for (let axis = 0; axis < axes; axis++) {
    const bounds = laneAddress(box, axis, 0);
    store<f32>(bounds, min(load<f32>(bounds), floatAt(point, axis)));
    store<f32>(bounds, max(load<f32>(bounds, UPPER), floatAt(point, axis)), UPPER);
  }
  return true;
}

/** Returns each member's chain. Member m has boxes `starts[m]` to `starts[m + 1]` − 1 of flat V and W. */
export function openCover(members: i32, axes: i32, starts: usize, lower: usize, upper: usize): usize {
  const chains = reserveWords(members);
  for (let member = 0; member < members; member++) {
    let link = newLink(axes);
    setInt(chains, member, i32(link));
    for (let box = intAt(starts, member); box < intAt(starts, member + 1); box++) {
      link = append(link, wordAddress(lower, box * axes), wordAddress(upper, box * axes), axes);
    }
  }
  return chains;
}

/** Lists the members whose vote is (or is not) the label, and returns their number. */
function listSources(votes: usize, members: i32, label: i32, coversHits: bool, sources: usize): i32 {
  let count = 0;
  const flip = coversHits ? 0 : 0xffff;
  const labels = i32x4.splat(label);
  for (let first = 0; first < members; first += LANES, votes += 64) {
    const hits = laneMask(
      i32x4.eq(v128.load(votes), labels),
      i32x4.eq(v128.load(votes, 16), labels),
      i32x4.eq(v128.load(votes, 32), labels),
      i32x4.eq(v128.load(votes, 48), labels),
    );
    for (let mask = (hits ^ flip) & firstLanes(members - first); mask !== 0; mask &= mask - 1) {
      setInt(sources, count++, first + ctz(mask));
    }
  }
  return count;
}

export function coverRows(
  chains: usize,
  members: i32,
  axes: i32,
  points: Samples,
  votes: usize,
  labels: usize,
  coversHits: bool,
  theta: f32,
): void {
  const point = reserveWords(axes);
  // The spare words also keep the last 16-vote load inside memory.
  const sources = reserveWords(members + LANES);
  for (let row = 0; row < points.rows; row++) {
    const count = listSources(
      wordAddress(votes, row * members),
      members,
      intAt(labels, row),
      coversHits,
      sources,
    );
    if (count === 0) continue;
    for (let axis = 0; axis < axes; axis++)
      setFloat(point, axis, floatAt(points.lower, axis * points.rows + row));
    for (let index = 0; index < count; index++) {
      const chain = usize(intAt(chains, intAt(sources, index)));
      if (isStrictlyInside(chain, point, axes)) continue;
      const box = nearestCentre(chain, point, axes);
      if (box === 0 || !growIfNarrow(box, point, axes, theta)) append(chain, point, point, axes);
    }
  }
}

/** Rewrites `starts`, and returns V followed by W. */
export function closeCover(chains: usize, members: i32, axes: i32, starts: usize): usize {
  let total = 0;
  for (let member = 0; member < members; member++) {
    for (let chain = usize(intAt(chains, member)); chain !== 0; chain = changetype<Link>(chain).next) {
      total += changetype<Link>(chain).size;
    }
    setInt(starts, member + 1, total);
  }
  const flat = reserveWords(total, 2 * axes);
  for (let member = 0, cell = 0; member < members; member++) {
    for (let chain = usize(intAt(chains, member)); chain !== 0; chain = changetype<Link>(chain).next) {
      const link = changetype<Link>(chain);
      for (let lane = 0; lane < link.size; lane++) {
        for (let axis = 0; axis < axes; axis++, cell++) {
          setFloat(flat, cell, load<f32>(laneAddress(link.block, axis, lane)));
          setFloat(flat, total * axes + cell, load<f32>(laneAddress(link.block, axis, lane), UPPER));
        }
      }
    }
  }
  return flat;
}
