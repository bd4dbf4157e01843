// A rival that blocks one hull usually blocks many, so a search remembers it as a list of conditions.
//
// The hull of sample [l, u] and box [v, w] meets rival [v′, w′] when, on every axis, w ≥ v′ unless
// u ≥ v′ already, and v ≤ w′ unless l ≤ w′ already. A whole subtree is blocked when its opposite
// bounds pass the same tests.

import { Counter, countUse } from "../core/counters";
import { laneAddress, laneMask, UPPER } from "../core/lanes";
import { floatAt, intAt, reserve, reserveWords, setInt } from "../core/workspace";
import { Node } from "./forest";

/** Further rivals are found again when needed; they are only not remembered. */
const CAPACITY: i32 = 64;
const SIGN_BIT: i32 = i32.MIN_VALUE;

/** Holds for a lane whose bound at `offset`, with `sign` applied, is at least `threshold`. */
@unmanaged
class Condition {
  offset: usize;
  sign: i32;
  threshold: f32;
}

@unmanaged
export class Blockers {
  count: i32;
  /** The conditions of blocker i run from address `starts[i]` to `starts[i + 1]`. */
  starts: usize;
}

export function newBlockers(axes: i32): Blockers {
  const blockers = changetype<Blockers>(reserve(offsetof<Blockers>()));
  blockers.starts = reserveWords(CAPACITY + 1);
  setInt(blockers.starts, 0, i32(reserve(f64(CAPACITY * offsetof<Condition>()) * f64(2 * axes + 1))));
  return blockers;
}

function appendIf(isNeeded: i32, cursor: usize, offset: usize, sign: i32, threshold: f32): usize {
  const condition = changetype<Condition>(cursor);
  condition.offset = offset;
  condition.sign = sign;
  condition.threshold = threshold;
  return cursor + usize(isNeeded) * offsetof<Condition>();
}

export function rememberBlocker(blockers: Blockers, leaf: Node, lane: i32, sample: usize, axes: i32): void {
  if (blockers.count === CAPACITY) return;
  let cursor = usize(intAt(blockers.starts, blockers.count));
  for (let axis = 0; axis < axes; axis++) {
    const lower = load<f32>(laneAddress(leaf.block, axis, lane));
    const upper = load<f32>(laneAddress(leaf.block, axis, lane), UPPER);
    const offset = laneAddress(0, axis, 0);
    const isSet = i32(lower <= upper);
    const reachesLower = i32(floatAt(sample, 2 * axis + 1) >= lower);
    const reachesUpper = i32(floatAt(sample, 2 * axis) <= upper);
    cursor = appendIf(isSet & ~reachesLower, cursor, offset + UPPER, 0, lower);
    cursor = appendIf(isSet & ~reachesUpper, cursor, offset, SIGN_BIT, -upper);
  }
  setInt(blockers.starts, ++blockers.count, i32(cursor));
}

/** Whether the latest blocker meets the sample itself, and so every hull. */
export function blocksEverything(blockers: Blockers): bool {
  return intAt(blockers.starts, blockers.count) === intAt(blockers.starts, blockers.count - 1);
}

/** Removes from `mask` the lanes that the blockers from number `first` on rule out. */
export function withoutBlocked(blockers: Blockers, first: i32, node: Node, mask: i32): i32 {
  const before = popcnt(mask);
  const flip: usize = node.isLeaf ? 0 : UPPER;
  let cursor = usize(intAt(blockers.starts, first));
  for (let blocker = first; blocker < blockers.count; blocker++) {
    let a = i32x4.splat(-1);
    let b = a;
    let c = a;
    let d = a;
    for (
      const end = usize(intAt(blockers.starts, blocker + 1));
      cursor < end;
      cursor += offsetof<Condition>()
    ) {
      const bounds = node.block + (changetype<Condition>(cursor).offset ^ flip);
      const sign = v128.load32_splat(cursor, 4);
      const threshold = v128.load32_splat(cursor, 8);
      a = v128.and(a, f32x4.ge(v128.xor(v128.load(bounds), sign), threshold));
      b = v128.and(b, f32x4.ge(v128.xor(v128.load(bounds, 16), sign), threshold));
      c = v128.and(c, f32x4.ge(v128.xor(v128.load(bounds, 32), sign), threshold));
      d = v128.and(d, f32x4.ge(v128.xor(v128.load(bounds, 48), sign), threshold));
    }
    mask &= ~laneMask(a, b, c, d);
  }
  countUse(Counter.blockedLanes, before - popcnt(mask));
  return mask;
}
