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

/** Rows go in blocks, so that each output is read in runs, and not one cache line for every four rows. */
const BLOCK_BYTES: usize = 1024;
/** For each row of a block: its largest error, and what its loss is made of: ln(sum of odds) + lead. */
const ERRORS: usize = memory.data(1024, 64);
const ODDS: usize = memory.data(1024, 64);
const LEADS: usize = memory.data(1024, 64);
const TOPS: usize = memory.data(1024, 64);

/** Returns the residual. */
function storeDerivatives(cell: usize, matrix: usize, share: v128, isOwn: v128, weight: v128): v128 {
  const one = f32x4.splat(1);
  const residual = f32x4.sub(share, v128.and(one, isOwn));
  v128.store(cell + matrix, f32x4.mul(weight, residual));
  v128.store(cell + 2 * matrix, f32x4.mul(weight, f32x4.mul(share, f32x4.sub(one, share))));
  return residual;
}

/** One output is the logit of class 1 against a class 0 whose logit is 0, so the larger of the two odds is 1. */
function differentiateTwo(labels: usize, line: usize, bytes: usize): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0, cell = labels + 4 * line; at < bytes; at += 16, cell += 16) {
    const logit = v128.load(cell);
    const isOwn = i32x4.neg(v128.load(labels + at));
    const lesser = exp(f32x4.neg(f32x4.abs(logit)));
    const sum = f32x4.add(one, lesser);
    const share = f32x4.div(v128.bitselect(lesser, one, i32x4.shr_s(logit, 31)), sum);
    const residual = storeDerivatives(cell, line, share, isOwn, v128.load(labels + line + at));
    v128.store(ERRORS + at, f32x4.abs(residual));
    v128.store(ODDS + at, sum);
    v128.store(LEADS + at, f32x4.sub(f32x4.pmax(f32x4.splat(0), logit), v128.and(logit, isOwn)));
  }
}

/** Leaves each output's odds in the place of its gradients. */
function sumOdds(logits: usize, line: usize, matrix: usize, bytes: usize): void {
  memory.copy(TOPS, logits, bytes);
  for (let run = logits + line; run < logits + matrix; run += line) {
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(TOPS + at, f32x4.pmax(v128.load(TOPS + at), v128.load(run + at)));
  }
  memory.fill(ODDS, 0, bytes);
  for (let run = logits; run < logits + matrix; run += line) {
    for (let at: usize = 0; at < bytes; at += 16) {
      const odds = exp(f32x4.sub(v128.load(run + at), v128.load(TOPS + at)));
      v128.store(run + matrix + at, odds);
      v128.store(ODDS + at, f32x4.add(v128.load(ODDS + at), odds));
    }
  }
}

function differentiateMany(labels: usize, line: usize, outputs: i32, bytes: usize): void {
  const logits = labels + 4 * line;
  const matrix = line * usize(outputs);
  sumOdds(logits, line, matrix, bytes);
  memory.fill(ERRORS, 0, bytes);
  for (let run = logits, output = 0; output < outputs; run += line, output++) {
    const label = i32x4.splat(output);
    for (let at: usize = 0; at < bytes; at += 16) {
      const share = f32x4.div(v128.load(run + matrix + at), v128.load(ODDS + at));
      const isOwn = i32x4.eq(v128.load(labels + at), label);
      const residual = storeDerivatives(run + at, matrix, share, isOwn, v128.load(labels + line + at));
      v128.store(ERRORS + at, f32x4.pmax(v128.load(ERRORS + at), f32x4.abs(residual)));
    }
  }
  for (let at: usize = 0; at < bytes; at += 4) {
    const ownLogit = load<f32>(logits + usize(load<i32>(labels + at)) * line + at);
    store<f32>(LEADS + at, load<f32>(TOPS + at) - ownLogit);
  }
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
  for (let block = arrays; block < arrays + line; block += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, arrays + line - block);
    if (outputs === 1) differentiateTwo(block, line, bytes);
    else differentiateMany(block, line, outputs, bytes);
    for (let at: usize = 0; at < bytes; at += 16) {
      const weight = v128.load(block + line + at);
      const rowImportance = f32x4.mul(weight, f32x4.add(v128.load(ERRORS + at), f32x4.splat(floor)));
      v128.store(block + 3 * line + at, rowImportance);
      importance = addRows(importance, rowImportance);
      if (!wantsLosses) continue;
      const rowLoss = f32x4.add(log(v128.load(ODDS + at)), v128.load(LEADS + at));
      loss = addRows(loss, f32x4.mul(weight, rowLoss));
      heldLoss = addRows(heldLoss, f32x4.mul(v128.load(block + 2 * line + at), rowLoss));
    }
  }
  store<f64>(totals, total(loss));
  store<f64>(totals, total(heldLoss), 8);
  store<f64>(totals, total(importance), 16);
}
