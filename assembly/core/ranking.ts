// The k least (distance, number) pairs so far, least first. Each is an i64 with the distance's bits on top.

import { intAt, setInt } from "./workspace";

export function clearRanking(ranking: usize, k: i32): void {
  for (let place = 0; place < k; place++) {
    setInt(ranking, 2 * place, i32.MAX_VALUE);
    setInt(ranking, 2 * place + 1, reinterpret<i32>(f32(Infinity)));
  }
}

/** The distance that a newcomer must not pass, in every lane. */
export function rankingLimit(ranking: usize, k: i32): v128 {
  return v128.load32_splat(ranking + (usize(k - 1) << 3), 4);
}

export function offer(ranking: usize, k: i32, distance: i32, item: i32): void {
  const key = (i64(distance) << 32) | i64(item);
  let place = ranking + (usize(k - 1) << 3);
  if (key >= load<i64>(place)) return;
  for (; place > ranking && load<i64>(place - 8) > key; place -= 8) store<i64>(place, load<i64>(place - 8));
  store<i64>(place, key);
}

/** Copies the numbers to `target`, and returns how many there are. */
export function listRanking(ranking: usize, k: i32, target: usize): i32 {
  let count = 0;
  for (; count < k && intAt(ranking, 2 * count) !== i32.MAX_VALUE; count++)
    setInt(target, count, intAt(ranking, 2 * count));
  return count;
}
