// Engines differ in the last bits of Math.exp and Math.log. These use only operations that IEEE 754
// fixes, so a model is the same wherever it is trained. Both are good to about 1e-12.

const LEAST_EXPONENT = -700;

const bits = /* @__PURE__ */ new DataView(new ArrayBuffer(8));

let powersOfTwo: Float64Array | undefined;

function listPowersOfTwo(): Float64Array {
  const powers = new Float64Array(2048).fill(Number.MIN_VALUE * 0x8000000000000);
  for (let at = 1; at < powers.length; at++) powers[at] = 2 * powers[at - 1];
  return powers;
}

function powerOfTwo(twos: number): number {
  powersOfTwo ??= listPowersOfTwo();
  return powersOfTwo[twos + 1023];
}

/** For x up to 700. */
export function exp(x: number): number {
  if (x < LEAST_EXPONENT) return 0;
  const twos = Math.round(x * Math.LOG2E);
  const r = x - twos * Math.LN2;
  const tail = 1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * (1 / 362880 + r / 3628800)));
  const series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * tail)))));
  return series * powerOfTwo(twos);
}

/** For normal x above 0. */
export function log(x: number): number {
  bits.setFloat64(0, x * Math.SQRT2);
  const twos = (bits.getUint32(0) >>> 20) - 1023;
  const scale = powerOfTwo(twos);
  // ln m = 2·artanh((m − 1) / (m + 1)), with m within a factor √2 of 1.
  const t = (x - scale) / (x + scale);
  let series = 0;
  for (let odd = 15; odd > 0; odd -= 2) series = 1 / odd + t * t * series;
  return 2 * t * series + twos * Math.LN2;
}

/** For a base of 0 or more. */
export function power(base: number, exponent: number): number {
  return base > 0 ? exp(exponent * log(base)) : 0;
}

/** Turns each row of logits into probabilities, in place. */
export function softmaxRows(logits: Float64Array, width: number): Float64Array {
  for (let start = 0; start < logits.length; start += width) {
    let largest = logits[start];
    let total = 0;
    for (let cell = start + 1; cell < start + width; cell++) largest = Math.max(largest, logits[cell]);
    for (let cell = start; cell < start + width; cell++) {
      logits[cell] = exp(logits[cell] - largest);
      total += logits[cell];
    }
    for (let cell = start; cell < start + width; cell++) logits[cell] /= total;
  }
  return logits;
}
