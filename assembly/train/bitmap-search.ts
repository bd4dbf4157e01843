// The searches of one-pass learning, for a sample in `bitmap.sample`.

import { greatestOf, SATURATED } from "../core/lanes";
import { intAt } from "../core/workspace";
import { AtLeast, AtMost, BitmapIndex, queryBitmap } from "./bitmap-index";

const NO_BOX: i32 = -1;

/** Turns [v, −w] into [w, −v], the limits of the boxes that meet it. */
function opposite(signed: v128): v128 {
  return f32x4.neg(f32x4.shuffle(signed, signed, 1, 0, 3, 2));
}

/** The first found box whose values are all at most the limits. */
function firstWithin(bitmap: BitmapIndex, limits: usize, count: i32): i32 {
  for (let index = 0; index < count; index++) {
    const range = bitmap.rangeOf(intAt(bitmap.found, index));
    let isOver = i32x4.splat(0);
    for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
      isOver = v128.or(isOver, f32x4.gt(v128.load(range + at), v128.load(limits + at)));
    if (!v128.any_true(isOver)) return intAt(bitmap.found, index);
  }
  return NO_BOX;
}

export function containingInBitmap(bitmap: BitmapIndex, label: i32): i32 {
  return firstWithin(bitmap, bitmap.sample, queryBitmap<AtMost>(bitmap, bitmap.sample, label, false));
}

function hullLimits(bitmap: BitmapIndex, box: i32, at: usize): v128 {
  return opposite(f32x4.pmin(v128.load(bitmap.rangeOf(box) + at), v128.load(bitmap.sample + at)));
}

function rivalOfHull(bitmap: BitmapIndex, box: i32, label: i32): i32 {
  for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
    v128.store(bitmap.limits + at, hullLimits(bitmap, box, at));
  return firstWithin(bitmap, bitmap.limits, queryBitmap<AtMost>(bitmap, bitmap.limits, label, true));
}

/** Keeps the keys whose hull the rival does not meet, and returns their end. */
function dropBlocked(bitmap: BitmapIndex, rival: i32, end: usize): usize {
  const range = bitmap.rangeOf(rival);
  let kept = bitmap.keys;
  for (let key = bitmap.keys; key < end; key += 8) {
    let isOver = i32x4.splat(0);
    for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
      isOver = v128.or(isOver, f32x4.gt(v128.load(range + at), hullLimits(bitmap, load<i32>(key), at)));
    store<i64>(kept, load<i64>(key));
    kept += usize(v128.any_true(isOver)) << 3;
  }
  return kept;
}

/**
 * Makes keys of the found boxes whose hull with the sample fits θ, and returns their end.
 * A key is the distance's bits above the box number.
 */
function listFitting(bitmap: BitmapIndex, count: i32, theta: f32): usize {
  let end = bitmap.keys;
  for (let index = 0; index < count; index++) {
    const range = bitmap.rangeOf(intAt(bitmap.found, index));
    let gaps = f32x4.splat(0);
    let widths = gaps;
    for (let at: usize = 0; at < bitmap.rangeBytes; at += 16) {
      const sample = v128.load(bitmap.sample + at);
      const hull = f32x4.pmin(v128.load(range + at), sample);
      gaps = f32x4.pmax(gaps, f32x4.sub(v128.load(range + at), sample));
      widths = f32x4.pmax(widths, f32x4.sub(opposite(hull), hull));
    }
    store<i32>(end, intAt(bitmap.found, index));
    store<i32>(end, min(SATURATED, i32x4.extract_lane(greatestOf(gaps), 0)), 4);
    end += usize(i32x4.all_true(f32x4.le(widths, f32x4.splat(theta)))) << 3;
  }
  return end;
}

export function growableInBitmap(bitmap: BitmapIndex, label: i32, theta: f32, avoidsRivals: bool): i32 {
  // A width is rounded before it is compared with θ, so it may truly be a little more.
  const reach = f32x4.splat(theta * 1.000001);
  for (let at: usize = 0; at < bitmap.rangeBytes; at += 16)
    v128.store(bitmap.limits + at, f32x4.sub(opposite(v128.load(bitmap.sample + at)), reach));
  const count = queryBitmap<AtLeast>(bitmap, bitmap.limits, label, false);
  for (let end = listFitting(bitmap, count, theta); end > bitmap.keys; ) {
    let best = i64.MAX_VALUE;
    for (let key = bitmap.keys; key < end; key += 8) best = min(best, load<i64>(key));
    const rival = avoidsRivals ? rivalOfHull(bitmap, i32(best), label) : NO_BOX;
    if (rival === NO_BOX) return i32(best);
    end = dropBlocked(bitmap, rival, end);
  }
  return NO_BOX;
}
