// Tests of one sample against 16 boxes at a time.
//
// A block holds 16 boxes (its lanes), axis by axis: 16 lower bounds, then 16 upper bounds, as f32.
// A sample is a [lower, upper] pair of f32 for each axis.
// An unset axis is NaN. `pmax(a, NaN)` is `a` and comparisons with NaN are false, so it drops out.

import { floatAt } from "./workspace";

export const LANES: i32 = 16;
export const AXIS_BYTES: usize = 128;
export const UPPER: usize = 64;
export const PAIR_BYTES: usize = 8;
/** The bits of the f32 1: the distance at which membership reaches 0. */
export const SATURATED: i32 = 0x3f800000;
export const INFINITE: i32 = 0x7f800000;

export function laneAddress(block: usize, axis: i32, lane: i32): usize {
  return block + usize(axis) * AXIS_BYTES + (usize(lane) << 2);
}

export function firstLanes(count: i32): i32 {
  return (1 << min(count, LANES)) - 1;
}

/** One bit for each lane, from four vectors of comparison results. */
export function laneMask(a: v128, b: v128, c: v128, d: v128): i32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}

/** The least of 16 values, in every lane. Non-negative floats order as their bits do. */
export function leastOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const four = i32x4.min_u(i32x4.min_u(a, b), i32x4.min_u(c, d));
  const two = i32x4.min_u(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.min_u(two, i32x4.shuffle(two, two, 1, 0, 3, 2));
}

/** The greatest of four floats that are not negative, in every lane. */
export function greatestOf(four: v128): v128 {
  const two = i32x4.max_u(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return i32x4.max_u(two, i32x4.shuffle(two, two, 1, 0, 3, 2));
}

export function storeLanes(target: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(target, a);
  v128.store(target, b, 16);
  v128.store(target, c, 32);
  v128.store(target, d, 48);
}

export function leastDistance(distances: usize): v128 {
  return leastOf(
    v128.load(distances),
    v128.load(distances, 16),
    v128.load(distances, 32),
    v128.load(distances, 48),
  );
}

export function lanesWithin(distances: usize, limit: v128): i32 {
  return laneMask(
    f32x4.le(v128.load(distances), limit),
    f32x4.le(v128.load(distances, 16), limit),
    f32x4.le(v128.load(distances, 32), limit),
    f32x4.le(v128.load(distances, 48), limit),
  );
}

function rankKeys(distances: v128, wanted: v128, bits: v128, lanes: v128): v128 {
  const unwanted = i32x4.eq(v128.and(wanted, bits), i32x4.splat(0));
  return v128.or(v128.or(v128.and(distances, i32x4.splat(~15)), lanes), unwanted);
}

/** A nearest lane among those in `mask`. The last four bits of each distance are ignored. */
export function nearestLane(distances: usize, mask: i32): i32 {
  const wanted = i32x4.splat(mask);
  const a = rankKeys(v128.load(distances), wanted, i32x4(1, 2, 4, 8), i32x4(0, 1, 2, 3));
  const b = rankKeys(v128.load(distances, 16), wanted, i32x4(16, 32, 64, 128), i32x4(4, 5, 6, 7));
  const c = rankKeys(v128.load(distances, 32), wanted, i32x4(256, 512, 1024, 2048), i32x4(8, 9, 10, 11));
  const d = rankKeys(
    v128.load(distances, 48),
    wanted,
    i32x4(4096, 8192, 16384, 32768),
    i32x4(12, 13, 14, 15),
  );
  return i32x4.extract_lane(leastOf(a, b, c, d), 0) & 15;
}

/** Takes loaded bounds, since only an offset written in the load itself costs no instruction. */
function gaps(lowers: v128, uppers: v128, lower: v128, upper: v128): v128 {
  return f32x4.pmax(f32x4.sub(lowers, lower), f32x4.sub(upper, uppers));
}

/**
 * Writes max_j γ_j · max(0, v_j − l_j, u_j − w_j) for each lane. GFMM membership is 1 − min(1, that).
 * `gamma` is 0 when every γ is 1.
 */
export function measure(block: usize, sample: usize, axes: i32, gamma: usize, distances: usize): void {
  if (gamma === 0) measureUnit(block, sample, axes, distances);
  else measureScaled(block, sample, axes, gamma, distances);
}

export function measureUnit(block: usize, sample: usize, axes: i32, distances: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const end = sample + usize(axes) * PAIR_BYTES;
  do {
    const lower = v128.load32_splat(sample);
    const upper = v128.load32_splat(sample, 4);
    a = f32x4.pmax(a, gaps(v128.load(block), v128.load(block, UPPER), lower, upper));
    b = f32x4.pmax(b, gaps(v128.load(block, 16), v128.load(block, UPPER + 16), lower, upper));
    c = f32x4.pmax(c, gaps(v128.load(block, 32), v128.load(block, UPPER + 32), lower, upper));
    d = f32x4.pmax(d, gaps(v128.load(block, 48), v128.load(block, UPPER + 48), lower, upper));
    block += AXIS_BYTES;
    sample += PAIR_BYTES;
  } while (sample < end);
  storeLanes(distances, a, b, c, d);
}

/** Four lanes at a time: this is the rare case, so it is kept short. */
function measureScaled(block: usize, sample: usize, axes: i32, gamma: usize, distances: usize): void {
  for (let offset: usize = 0; offset < UPPER; offset += 16) {
    let most = f32x4.splat(0);
    for (let axis = 0, pair = sample; axis < axes; axis++, pair += PAIR_BYTES) {
      const bounds = laneAddress(block + offset, axis, 0);
      const gap = gaps(
        v128.load(bounds),
        v128.load(bounds, UPPER),
        v128.load32_splat(pair),
        v128.load32_splat(pair, 4),
      );
      most = f32x4.pmax(most, f32x4.mul(v128.load32_splat(gamma + (usize(axis) << 2)), gap));
    }
    v128.store(distances + offset, most);
  }
}

/** The `gamma` argument of `measure` for these sensitivities. */
export function gammaUnlessUnit(gamma: usize, axes: i32): usize {
  for (let axis = 0; axis < axes; axis++) if (floatAt(gamma, axis) !== 1) return gamma;
  return 0;
}

function apart(lower: v128, upper: v128, from: v128, to: v128): v128 {
  return v128.or(f32x4.gt(lower, to), f32x4.lt(upper, from));
}

/**
 * The lanes with v ≤ to and from ≤ w on every axis. For a box [from, to] these are the lanes that
 * meet it; with its bounds swapped, the lanes that contain it.
 */
export function lanesSpanning(block: usize, range: usize, axes: i32): i32 {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const end = range + usize(axes) * PAIR_BYTES;
  do {
    const from = v128.load32_splat(range);
    const to = v128.load32_splat(range, 4);
    a = v128.or(a, apart(v128.load(block), v128.load(block, UPPER), from, to));
    b = v128.or(b, apart(v128.load(block, 16), v128.load(block, UPPER + 16), from, to));
    c = v128.or(c, apart(v128.load(block, 32), v128.load(block, UPPER + 32), from, to));
    d = v128.or(d, apart(v128.load(block, 48), v128.load(block, UPPER + 48), from, to));
    block += AXIS_BYTES;
    range += PAIR_BYTES;
  } while (range < end);
  return ~laneMask(a, b, c, d);
}

function hullWidths(bounds: usize, lower: v128, upper: v128): v128 {
  return f32x4.sub(f32x4.pmax(upper, v128.load(bounds, UPPER)), f32x4.pmin(lower, v128.load(bounds)));
}

/** The expansion test: the lanes whose hull with the sample is at most θ wide on every axis. */
export function lanesFitting(block: usize, sample: usize, axes: i32, theta: f32): i32 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const end = sample + usize(axes) * PAIR_BYTES;
  do {
    // An unset axis of the sample becomes the empty range, so that the hull is the box's own.
    const lower = f32x4.pmin(f32x4.splat(Infinity), v128.load32_splat(sample));
    const upper = f32x4.pmax(f32x4.splat(-Infinity), v128.load32_splat(sample, 4));
    a = f32x4.pmax(a, hullWidths(block, lower, upper));
    b = f32x4.pmax(b, hullWidths(block + 16, lower, upper));
    c = f32x4.pmax(c, hullWidths(block + 32, lower, upper));
    d = f32x4.pmax(d, hullWidths(block + 48, lower, upper));
    block += AXIS_BYTES;
    sample += PAIR_BYTES;
  } while (sample < end);
  const limit = f32x4.splat(theta);
  return laneMask(f32x4.le(a, limit), f32x4.le(b, limit), f32x4.le(c, limit), f32x4.le(d, limit));
}

/** Fills a block with empty ranges, which are infinitely far from any sample with a set axis. */
export function clearBlock(block: usize, axes: i32): void {
  for (let axis = 0; axis < axes; axis++) {
    for (let lane = 0; lane < LANES; lane += 4) {
      v128.store(laneAddress(block, axis, lane), f32x4.splat(Infinity));
      v128.store(laneAddress(block, axis, lane), f32x4.splat(-Infinity), UPPER);
    }
  }
}

/** Widens one axis of a parent's lane to cover [lower, upper]. Unset bounds cover the whole line. */
export function enclose(bounds: usize, lower: f32, upper: f32): void {
  const isSet = lower <= upper;
  const from = f32x4.splat(isSet ? lower : -Infinity);
  const to = f32x4.splat(isSet ? upper : Infinity);
  v128.store32_lane(bounds, f32x4.pmin(v128.load32_zero(bounds), from), 0);
  v128.store32_lane(bounds, f32x4.pmax(v128.load32_zero(bounds, UPPER), to), 0, UPPER);
}

/** Sets a lane of `parent` to the bounds of the first `count` lanes of `child`. */
export function summarise(child: usize, count: i32, axes: i32, parent: usize, parentLane: i32): void {
  for (let axis = 0; axis < axes; axis++) {
    const target = laneAddress(parent, axis, parentLane);
    store<f32>(target, Infinity);
    store<f32>(target, -Infinity, UPPER);
    for (let lane = 0; lane < count; lane++) {
      const source = laneAddress(child, axis, lane);
      enclose(target, load<f32>(source), load<f32>(source, UPPER));
    }
  }
}

/** Twice the centre of a range; 0 if it is unset or the whole line. Only used to arrange boxes. */
export function centreOf(lower: f32, upper: f32): f32 {
  const sum = lower + upper;
  return isFinite(sum) ? sum : 0;
}

/** Writes Σ_j min(1, γ_j · min(1, gap_j)) for each lane. Simpson's membership is 1 − that / 2p. */
export function measureSimpson(block: usize, sample: usize, axes: i32, gamma: usize, distances: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let axis = 0; axis < axes; axis++, block += AXIS_BYTES, sample += PAIR_BYTES) {
    const value = v128.load32_splat(sample);
    const scale = gamma === 0 ? f32x4.splat(1) : v128.load32_splat(gamma + (usize(axis) << 2));
    a = f32x4.add(a, rampedGaps(block, value, scale));
    b = f32x4.add(b, rampedGaps(block + 16, value, scale));
    c = f32x4.add(c, rampedGaps(block + 32, value, scale));
    d = f32x4.add(d, rampedGaps(block + 48, value, scale));
  }
  storeLanes(distances, a, b, c, d);
}

function rampedGaps(bounds: usize, value: v128, scale: v128): v128 {
  const gap = f32x4.pmin(
    f32x4.pmax(f32x4.splat(0), gaps(v128.load(bounds), v128.load(bounds, UPPER), value, value)),
    f32x4.splat(1),
  );
  return f32x4.pmin(f32x4.mul(scale, gap), f32x4.splat(1));
}
