// Typed arrays that are filled one value at a time.

const FIRST_CAPACITY = 16;

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** Room that is never written takes no memory, so a generous guess is cheaper than a second copy. */
export function capacityAfter(length: number, expected: number): number {
  return Math.ceil(Math.max(FIRST_CAPACITY, expected > length ? 1.5 * expected : 2 * length));
}

/** The narrowest array that can hold each of `count` codes. */
export function codesFor(count: number, length: number): Codes {
  if (count <= 2 ** 8) return new Uint8Array(length);
  return count <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

export function copiedInto<Values extends Codes | Float64Array>(
  into: Values,
  from: Values,
  length: number,
): Values {
  into.set(from.subarray(0, length));
  return into;
}
