// The softmax loss and its derivatives, four rows at a time. See `Objective` in src/kernel/contract/boosting-training.ts.

function plusProduct(constant: f32, x: v128, y: v128): v128 {
  return f32x4.add(f32x4.splat(constant), f32x4.mul(x, y));
}

/** e^x for x ≤ 0, to about 1e-5, as 2^n times a series in the rest. The floor keeps clear of subnormal floats. */
function exp(x: v128): v128 {
  const twos = f32x4.mul(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(f32(Math.LOG2E)));
  const whole = f32x4.nearest(twos);
  const rest = f32x4.sub(twos, whole);
  const tail = plusProduct(0.2402235, rest, plusProduct(0.0558755, rest, f32x4.splat(0.0096664)));
  const series = plusProduct(1, rest, plusProduct(0.6931211, rest, tail));
  // Adding 1.5 · 2^23 leaves a whole number in the last bits.
  return i32x4.add(series, i32x4.shl(f32x4.add(whole, f32x4.splat(12582912)), 23));
}

/** ln x for x ≥ 1, as n · ln 2 + 2 · artanh((m − 1) / (m + 1)) with m from 1 to 2. */
function log(x: v128): v128 {
  const one = f32x4.splat(1);
  const twos = f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.sub(x, one), 23));
  const mantissa = v128.or(v128.and(x, i32x4.splat(0x7fffff)), one);
  const t = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(t, t);
  const series = plusProduct(2, square, plusProduct(0.6655, square, f32x4.splat(0.4438)));
  return f32x4.add(f32x4.mul(twos, f32x4.splat(f32(Math.LN2))), f32x4.mul(t, series));
}

/** Even rows are summed in one lane, and odd rows in the other. */
function addRows(sums: v128, four: v128): v128 {
  const low = f64x2.add(sums, f64x2.promote_low_f32x4(four));
  return f64x2.add(low, f64x2.promote_low_f32x4(f32x4.shuffle(four, four, 2, 3, 0, 1)));
}

function total(sums: v128): f64 {
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** Four rows' largest errors, and what their loss is made of: ln(sum of odds) + lead. */
const ERRORS: usize = memory.data(16, 16);
const ODDS: usize = memory.data(16, 16);
const LEADS: usize = memory.data(16, 16);

/** Returns the residual. */
function storeDerivatives(cell: usize, matrix: usize, share: v128, isOwn: v128, weight: v128): v128 {
  const one = f32x4.splat(1);
  const residual = f32x4.sub(share, v128.and(one, isOwn));
  v128.store(cell + matrix, f32x4.mul(weight, residual));
  v128.store(cell + 2 * matrix, f32x4.mul(weight, f32x4.mul(share, f32x4.sub(one, share))));
  return residual;
}

/** One output is the logit of class 1 against a class 0 whose logit is 0, so the larger of the two odds is 1. */
function differentiateTwo(cell: usize, line: usize, labels: v128, weight: v128): void {
  const one = f32x4.splat(1);
  const logit = v128.load(cell);
  const isOwn = i32x4.neg(labels);
  const lesser = exp(f32x4.neg(f32x4.abs(logit)));
  const sum = f32x4.add(one, lesser);
  const share = f32x4.div(v128.bitselect(lesser, one, i32x4.shr_s(logit, 31)), sum);
  v128.store(ERRORS, f32x4.abs(storeDerivatives(cell, line, share, isOwn, weight)));
  v128.store(ODDS, sum);
  v128.store(LEADS, f32x4.sub(f32x4.pmax(f32x4.splat(0), logit), v128.and(logit, isOwn)));
}

function differentiateMany(logits: usize, line: usize, matrix: usize, labels: v128, weight: v128): void {
  const end = logits + matrix;
  let top = v128.load(logits);
  for (let cell = logits; cell < end; cell += line) top = f32x4.pmax(top, v128.load(cell));
  let sum = f32x4.splat(0);
  let ownLogit = sum;
  let error = sum;
  for (let cell = logits; cell < end; cell += line) {
    const odds = exp(f32x4.sub(v128.load(cell), top));
    v128.store(cell + matrix, odds);
    sum = f32x4.add(sum, odds);
  }
  for (let cell = logits, output = 0; cell < end; cell += line, output++) {
    const isOwn = i32x4.eq(labels, i32x4.splat(output));
    const share = f32x4.div(v128.load(cell + matrix), sum);
    error = f32x4.pmax(error, f32x4.abs(storeDerivatives(cell, matrix, share, isOwn, weight)));
    ownLogit = v128.or(ownLogit, v128.and(v128.load(cell), isOwn));
  }
  v128.store(ERRORS, error);
  v128.store(ODDS, sum);
  v128.store(LEADS, f32x4.sub(top, ownLogit));
}

/**
 * `arrays` holds, one after another: labels, weights, held-out weights and importances, a word for each row;
 * then logits, gradients and hessians, a word for each output and row. `totals` takes three f64.
 */
export function differentiate(
  arrays: usize,
  stride: i32,
  outputs: i32,
  floor: f32,
  wantsLosses: bool,
  totals: usize,
): void {
  const line = usize(stride) << 2;
  let loss = f64x2.splat(0);
  let heldLoss = loss;
  let importance = loss;
  for (let at = arrays; at < arrays + line; at += 16) {
    const weight = v128.load(at + line);
    if (outputs === 1) differentiateTwo(at + 4 * line, line, v128.load(at), weight);
    else differentiateMany(at + 4 * line, line, line * usize(outputs), v128.load(at), weight);
    const rowImportance = f32x4.mul(weight, f32x4.add(v128.load(ERRORS), f32x4.splat(floor)));
    v128.store(at + 3 * line, rowImportance);
    importance = addRows(importance, rowImportance);
    if (!wantsLosses) continue;
    const rowLoss = f32x4.add(log(v128.load(ODDS)), v128.load(LEADS));
    loss = addRows(loss, f32x4.mul(weight, rowLoss));
    heldLoss = addRows(heldLoss, f32x4.mul(v128.load(at + 2 * line), rowLoss));
  }
  store<f64>(totals, total(loss));
  store<f64>(totals, total(heldLoss), 8);
  store<f64>(totals, total(importance), 16);
}
