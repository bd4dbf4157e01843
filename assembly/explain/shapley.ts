// The Shapley values of boosted boxes. src/kernel/contract/shapley.ts gives the equation and the layout.
// Two points of the quadrature go side by side in a vector.

import { intAt, reserve, reserveWords, reserveZeros } from "../core/workspace";

const MOST_CUTS = 64;
const MOST_POINTS = 32;
/** A cut has a table for each of three states: its player has failed already, or the row goes below it, or above. */
const STATES = 3;
/** For each pair of points and each branch: the ratio of the new factor to the old one, and what its player gains. */
const ENTRY_BYTES: usize = 64;
/** Rows that lie on the same side of every cut get the same values, so a round remembers this many such patterns. */
const SLOT_BITS: u64 = 10;

@unmanaged
class Rounds {
  count: i32;
  playerCount: i32;
  starts: usize;
  axes: usize;
  edges: usize;
  players: usize;
  sources: usize;
  earlier: usize;
  shares: usize;
  values: usize;
  pointStarts: usize;
  pointCounts: usize;
  points: usize;
  weights: usize;
}

/** The round at hand, and the scratch for it. */
@unmanaged
class Round {
  first: i32;
  cuts: i32;
  pairs: usize;
  tables: usize;
  /** For each cut, its table for the row; for each branch, whether the row passes all its player's cuts. */
  chosen: usize;
  passes: usize;
  /** For each branch and point: the product of the factors above it, and the sum over the boxes below it. */
  above: usize;
  below: usize;
}

function splatAt(array: usize, index: i32): v128 {
  return v128.load64_splat(array + (usize(index) << 3));
}

function fillBranch(
  entry: usize,
  stateBytes: usize,
  side: i32,
  before: v128,
  share: v128,
  t: v128,
  weight: v128,
): void {
  const one = f64x2.splat(1);
  const rest = f64x2.sub(one, t);
  const old = f64x2.add(f64x2.mul(before, rest), t);
  const oldGain = f64x2.div(f64x2.sub(one, before), old);
  v128.store(entry, f64x2.div(share, before));
  v128.store(entry, f64x2.splat(0), 32);
  for (let passed = 0; passed < 2; passed++) {
    const factor = f64x2.add(f64x2.mul(share, rest), f64x2.mul(f64x2.splat(passed), t));
    const ratio = f64x2.div(factor, old);
    const gain = f64x2.sub(f64x2.div(f64x2.sub(f64x2.splat(passed), share), factor), oldGain);
    const own = entry + usize(passed ? 1 + side : 2 - side) * stateBytes;
    v128.store(own, ratio);
    v128.store(own, f64x2.mul(f64x2.mul(ratio, gain), weight), 32);
  }
}

function fillTables(rounds: Rounds, round: Round, pointStart: i32): void {
  const first = round.first;
  const pairs = round.pairs;
  const stateBytes = pairs * ENTRY_BYTES;
  for (let pair: usize = 0; pair < pairs; pair++) {
    const t = v128.load(rounds.points + 8 * pointStart + 16 * pair);
    const weight = v128.load(rounds.weights + 8 * pointStart + 16 * pair);
    v128.store(round.above + 16 * pair, f64x2.splat(1));
    for (let branch = 2; branch < 2 * round.cuts; branch++) {
      const cut = branch >> 1;
      const entry = round.tables + usize(STATES * cut) * stateBytes + pair * ENTRY_BYTES + 16 * (branch & 1);
      const before = splatAt(rounds.shares, 2 * first + load<u8>(rounds.earlier + first + cut));
      fillBranch(
        entry,
        stateBytes,
        branch & 1,
        before,
        splatAt(rounds.shares, 2 * first + branch),
        t,
        weight,
      );
      v128.store(round.below + ((pairs * branch + pair) << 4), splatAt(rounds.values, 2 * first + branch));
    }
  }
}

/** Bit c of `pattern` is set if the row lies above cut c. */
function passDown(rounds: Rounds, round: Round, pattern: u64): void {
  const bytes = round.pairs << 4;
  const passes = round.passes;
  const above = round.above;
  for (let cut = 1; cut < round.cuts; cut++) {
    const hasPassed = i32(load<u8>(passes + load<u8>(rounds.earlier + round.first + cut)));
    const isAbove = i32(pattern >> u64(cut)) & hasPassed;
    store<u8>(passes + 2 * cut, hasPassed ^ isAbove);
    store<u8>(passes + 2 * cut, isAbove, 1);
    let entry = round.tables + usize(STATES * cut + hasPassed + isAbove) * 4 * bytes;
    store<usize>(round.chosen + 4 * cut, entry);
    const source = above + usize(load<u8>(rounds.sources + round.first + cut)) * bytes;
    const own = above + usize(2 * cut) * bytes;
    for (let at: usize = 0; at < bytes; at += 16, entry += ENTRY_BYTES) {
      const product = v128.load(source + at);
      v128.store(own + at, f64x2.mul(product, v128.load(entry)));
      v128.store(own + bytes + at, f64x2.mul(product, v128.load(entry, 16)));
    }
  }
}

function weighed(entry: usize, low: v128, high: v128): v128 {
  return f64x2.add(f64x2.mul(low, v128.load(entry)), f64x2.mul(high, v128.load(entry, 16)));
}

/** Writes what each cut gives its player to `gains`. */
function passUp(rounds: Rounds, round: Round, gains: usize): void {
  const bytes = round.pairs << 4;
  const above = round.above;
  const below = round.below;
  for (let cut = round.cuts - 1; cut > 0; cut--) {
    let entry = load<usize>(round.chosen + 4 * cut);
    const source = usize(load<u8>(rounds.sources + round.first + cut)) * bytes;
    const own = below + usize(2 * cut) * bytes;
    let total = f64x2.splat(0);
    for (let at: usize = 0; at < bytes; at += 16, entry += ENTRY_BYTES) {
      const low = v128.load(own + at);
      const high = v128.load(own + bytes + at);
      v128.store(below + source + at, weighed(entry, low, high));
      total = f64x2.add(total, f64x2.mul(v128.load(above + source + at), weighed(entry + 32, low, high)));
    }
    store<f64>(gains + 8 * cut, f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1));
  }
}

/** Writes the patterns of 16 rows as eight vectors of bytes: those of the first eight cuts, of the next eight, and so on. */
function findPatterns(rounds: Rounds, round: Round, steps: usize, stride: i32, patterns: usize): void {
  for (let group = 0; group < round.cuts; group += 8) {
    let bits = i8x16.splat(0);
    for (let cut = max(1, group); cut < min(round.cuts, group + 8); cut++) {
      const column = v128.load(steps + usize(intAt(rounds.axes, round.first + cut)) * usize(stride));
      const isAbove = i8x16.gt_u(column, v128.load8_splat(rounds.edges + round.first + cut));
      bits = v128.or(bits, v128.and(isAbove, i8x16.splat(i8(i32(1) << (cut - group)))));
    }
    v128.store(patterns + 2 * group, bits);
  }
}

function newRound(): Round {
  const round = changetype<Round>(reserve(offsetof<Round>()));
  round.tables = reserve(f64(ENTRY_BYTES * STATES * MOST_CUTS * (MOST_POINTS / 2)));
  round.chosen = reserveWords(MOST_CUTS);
  round.passes = reserve(2 * MOST_CUTS);
  store<u8>(round.passes, 1);
  round.above = reserveWords(2 * MOST_CUTS, 2 * MOST_POINTS);
  round.below = reserveWords(2 * MOST_CUTS, 2 * MOST_POINTS);
  return round;
}

/** Returns them as f64, row by row and player by player. */
export function shapleyValues(rounds: Rounds, steps: usize, rows: i32, stride: i32): usize {
  const sums = reserveZeros(rows, 2 * rounds.playerCount);
  const round = newRound();
  const patterns = reserve(2 * MOST_CUTS);
  // A slot holds a pattern with bit 0 set, and then the gain of each cut.
  const slotBits = min<u64>(SLOT_BITS, 33 - clz(rows));
  const slots = reserveWords(1 << i32(slotBits), 2 * MOST_CUTS);
  for (let index = 0; index < rounds.count; index++) {
    round.first = intAt(rounds.starts, index);
    round.cuts = intAt(rounds.starts, index + 1) - round.first;
    round.pairs = intAt(rounds.pointCounts, index) >> 1;
    fillTables(rounds, round, intAt(rounds.pointStarts, index));
    const cuts = round.cuts;
    const players = rounds.players + 4 * round.first;
    for (let slot = 0; slot < 1 << i32(slotBits); slot++) store<u64>(slots + 8 * slot * cuts, 0);
    for (let row = 0, own = sums; row < rows; row++, own += 8 * rounds.playerCount) {
      if ((row & 15) === 0) findPatterns(rounds, round, steps + row, stride, patterns);
      let pattern: u64 = 1;
      for (let group = 0; group < cuts; group += 8)
        pattern |= u64(load<u8>(patterns + 2 * group + (row & 15))) << u64(group);
      const hash = (u32(pattern) ^ (u32(pattern >> 32) * 0x85ebca6b)) * 0x9e3779b1;
      const gains = slots + 8 * usize(hash >> u32(32 - slotBits)) * cuts;
      if (load<u64>(gains) !== pattern) {
        store<u64>(gains, pattern);
        passDown(rounds, round, pattern);
        passUp(rounds, round, gains);
      }
      for (let cut = 1; cut < cuts; cut++) {
        const cell = own + 8 * intAt(players, cut);
        store<f64>(cell, load<f64>(cell) + load<f64>(gains + 8 * cut));
      }
    }
  }
  return sums;
}
