import { Samples } from "../core/samples";
import { intAt, reserveWords, reserveZeros, wordAddress } from "../core/workspace";
import { GROUP, GROUP_BYTES, loadGroup, scatterGroup } from "./rows";

const RESULT: usize = memory.data(32, 32);

function addGap(total: v128, lower: v128, upper: v128, value: v128, isSmooth: bool): v128 {
  const gap = f32x4.sub(f32x4.pmin(f32x4.pmax(value, lower), upper), value);
  return isSmooth ? f32x4.add(total, f32x4.mul(gap, gap)) : f32x4.pmax(total, f32x4.abs(gap));
}

/** max(0, 1 − d)⁴, where d is ‖g‖₂ / √n for the smooth border and max g otherwise. */
function membership(total: v128, rootAxes: f32, isSmooth: bool): v128 {
  const distance = isSmooth ? f32x4.div(f32x4.sqrt(total), f32x4.splat(rootAxes)) : total;
  const base = f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(1), distance));
  const square = f32x4.mul(base, base);
  return f32x4.mul(square, square);
}

function blend(least: v128, second: v128, boxCount: i32, rootAxes: f32, isSmooth: bool): v128 {
  const highest = membership(least, rootAxes, isSmooth);
  if (boxCount < 2) return highest;
  return f32x4.add(
    f32x4.mul(highest, f32x4.splat(0.7)),
    f32x4.mul(membership(second, rootAxes, isSmooth), f32x4.splat(0.3)),
  );
}

function measureGroup(
  group: usize,
  axes: i32,
  lower: usize,
  upper: usize,
  boxCount: i32,
  isSmooth: bool,
): void {
  let leastA = f32x4.splat(Infinity);
  let leastB = leastA;
  let secondA = leastA;
  let secondB = leastA;
  const end = group + usize(axes) * GROUP_BYTES;
  for (let box = 0; box < boxCount; box++) {
    let a = f32x4.splat(0);
    let b = a;
    let values = group;
    do {
      const from = v128.load32_splat(lower);
      const to = v128.load32_splat(upper);
      a = addGap(a, from, to, v128.load(values), isSmooth);
      b = addGap(b, from, to, v128.load(values, 16), isSmooth);
      lower += 4;
      upper += 4;
      values += GROUP_BYTES;
    } while (values < end);
    secondA = f32x4.pmin(secondA, f32x4.pmax(leastA, a));
    secondB = f32x4.pmin(secondB, f32x4.pmax(leastB, b));
    leastA = f32x4.pmin(leastA, a);
    leastB = f32x4.pmin(leastB, b);
  }
  v128.store(RESULT, blend(leastA, secondA, boxCount, sqrt(f32(axes)), isSmooth));
  v128.store(RESULT, blend(leastB, secondB, boxCount, sqrt(f32(axes)), isSmooth), 16);
}

/** Returns 0.7·b₁ + 0.3·b₂ of each member's two highest memberships, row by row and member by member. */
export function coverMemberships(
  members: i32,
  axes: i32,
  starts: usize,
  lower: usize,
  upper: usize,
  points: Samples,
  isSmooth: bool,
): usize {
  const result = reserveWords(points.rows, members);
  const group = reserveWords(axes, GROUP);
  for (let first = 0; first < points.rows; first += GROUP) {
    loadGroup(points, first, axes, group);
    for (let member = 0; member < members; member++) {
      const from = wordAddress(lower, intAt(starts, member) * axes);
      const to = wordAddress(upper, intAt(starts, member) * axes);
      const boxCount = intAt(starts, member + 1) - intAt(starts, member);
      if (isSmooth) measureGroup(group, axes, from, to, boxCount, true);
      else measureGroup(group, axes, from, to, boxCount, false);
      scatterGroup(
        RESULT,
        min(GROUP, points.rows - first),
        wordAddress(result, first * members + member),
        members,
      );
    }
  }
  return result;
}

/** Returns the weight behind each class as f64, row by row. A vote of −1 is an abstention. */
export function weighVotes(rows: i32, members: i32, classes: i32, votes: usize, weights: usize): usize {
  const totals = reserveZeros(rows, 2 * classes);
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let member = 0; member < members; member++, cell++) {
      const vote = intAt(votes, cell);
      if (vote < 0) continue;
      const total = totals + (usize(row * classes + vote) << 3);
      store<f64>(total, load<f64>(total) + f64(load<f32>(wordAddress(weights, cell))));
    }
  }
  return totals;
}
