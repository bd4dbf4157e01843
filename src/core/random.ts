/** The finaliser of MurmurHash3: a bijection on 32 bits in which every bit affects every other. */
export function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

const WARM_UP_DRAWS = 12;

/** The sfc32 generator. It uses integer arithmetic alone, so every engine draws the same numbers. */
export class Random {
  private readonly state: Int32Array;

  /** Each (seed, stream) pair gives its own sequence. */
  constructor(seed: number, stream = 0) {
    this.state = Int32Array.of(scramble(seed), scramble(stream + 1), scramble(Math.floor(seed / 2 ** 32)), 1);
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.next();
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.state;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `limit` − 1. */
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** Shuffles in place. With `count`, only that many first items are drawn. */
  shuffle(items: Int32Array, count = items.length): Int32Array {
    for (let index = 0; index < count; index++) {
      const other = index + this.below(items.length - index);
      const item = items[other];
      items[other] = items[index];
      items[index] = item;
    }
    return items;
  }
}
