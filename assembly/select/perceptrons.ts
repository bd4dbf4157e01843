// The built-in pool. See `Perceptrons` in src/kernel/contract/selection.ts.

import { Samples } from "../core/samples";
import { intAt, reserveWords, wordAddress } from "../core/workspace";
import { GROUP, GROUP_BYTES, loadGroup, scatterGroup } from "./rows";

const VOTES: usize = memory.data(32, 32);

/** The host writes it, one word for each field in order. */
@unmanaged
export class Perceptrons {
  members: i32;
  folds: i32;
  classes: i32;
  axes: i32;
  planes: usize;
  rampStarts: usize;
  ramps: usize;
}

function rise(score: v128, ramp: usize): v128 {
  const height = f32x4.mul(f32x4.sub(score, v128.load32_splat(ramp)), v128.load32_splat(ramp, 4));
  return f32x4.pmin(f32x4.pmax(f32x4.splat(0), height), v128.load32_splat(ramp, 8));
}

function calibrate(pool: Perceptrons, unit: i32, group: usize, result: usize): void {
  let plane = wordAddress(pool.planes, unit * (pool.axes + 2));
  let shareA = v128.load32_splat(plane);
  let shareB = shareA;
  let a = v128.load32_splat(plane, 4);
  let b = a;
  for (const end = group + usize(pool.axes) * GROUP_BYTES; group < end; group += GROUP_BYTES, plane += 4) {
    const weight = v128.load32_splat(plane, 8);
    a = f32x4.add(a, f32x4.mul(weight, v128.load(group)));
    b = f32x4.add(b, f32x4.mul(weight, v128.load(group, 16)));
  }
  const end = wordAddress(pool.ramps, 3 * intAt(pool.rampStarts, unit + 1));
  for (let ramp = wordAddress(pool.ramps, 3 * intAt(pool.rampStarts, unit)); ramp < end; ramp += 12) {
    shareA = f32x4.add(shareA, rise(a, ramp));
    shareB = f32x4.add(shareB, rise(b, ramp));
  }
  v128.store(result, shareA);
  v128.store(result, shareB, 16);
}

/** Adds one fold's normalised shares to `sums`, for the four rows at these addresses. */
function addFold(shares: usize, sums: usize, classes: i32): void {
  const end = usize(classes) * GROUP_BYTES;
  if (classes === 2)
    v128.store(shares, f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(1), v128.load(shares, 32))));
  let total = f32x4.splat(0);
  for (let offset: usize = 0; offset < end; offset += GROUP_BYTES)
    total = f32x4.add(total, v128.load(shares + offset));
  const isPositive = f32x4.gt(total, f32x4.splat(0));
  const even = f32x4.splat(1 / f32(classes));
  for (let offset: usize = 0; offset < end; offset += GROUP_BYTES) {
    const share = v128.bitselect(f32x4.div(v128.load(shares + offset), total), even, isPositive);
    v128.store(sums + offset, f32x4.add(v128.load(sums + offset), share));
  }
}

/** Turns sums into means, and returns the first most probable class of each of the four rows. */
function finish(sums: usize, classes: i32, folds: i32): v128 {
  let highest = f32x4.splat(-1);
  let vote = i32x4.splat(0);
  for (let label = 0; label < classes; label++, sums += GROUP_BYTES) {
    const mean = f32x4.div(v128.load(sums), f32x4.splat(f32(folds)));
    v128.store(sums, mean);
    vote = v128.bitselect(i32x4.splat(label), vote, f32x4.gt(mean, highest));
    highest = f32x4.pmax(highest, mean);
  }
  return vote;
}

/** Fills `votes` (row by row) and, unless it is 0, `profiles` (member, then class, then row). */
export function perceptronVotes(pool: Perceptrons, points: Samples, votes: usize, profiles: usize): void {
  const classes = pool.classes;
  const group = reserveWords(pool.axes, GROUP);
  const shares = reserveWords(classes, GROUP);
  const sums = reserveWords(classes, GROUP);
  for (let first = 0; first < points.rows; first += GROUP) {
    const count = min(GROUP, points.rows - first);
    loadGroup(points, first, pool.axes, group);
    for (let member = 0, unit = 0; member < pool.members; member++) {
      for (let word = 0; word < classes * GROUP; word += 4)
        v128.store(wordAddress(sums, word), f32x4.splat(0));
      for (let fold = 0; fold < pool.folds; fold++) {
        for (let label = i32(classes === 2); label < classes; label++) {
          calibrate(pool, unit++, group, wordAddress(shares, label * GROUP));
        }
        addFold(shares, sums, classes);
        addFold(shares + 16, sums + 16, classes);
      }
      v128.store(VOTES, finish(sums, classes, pool.folds));
      v128.store(VOTES, finish(sums + 16, classes, pool.folds), 16);
      scatterGroup(VOTES, count, wordAddress(votes, first * pool.members + member), pool.members);
      for (let label = 0; label < classes && profiles !== 0; label++) {
        const column = wordAddress(profiles, (member * classes + label) * points.rows + first);
        scatterGroup(wordAddress(sums, label * GROUP), count, column, 1);
      }
    }
  }
}
