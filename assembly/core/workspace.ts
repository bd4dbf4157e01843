// A stack allocator over the whole memory. The host keeps cached indexes at the bottom and
// releases everything above them when a call ends.

declare function outOfMemory(bytes: f64): void;

const PAGE_BITS: u64 = 16;
const ADDRESS_LIMIT: u64 = 0xffff0000;
const CACHE_LINE: usize = 64;

let top: usize = __heap_base;
let ceiling: u64 = ADDRESS_LIMIT;
/** The lesser of the ceiling and the memory's size, or 0 if it is not known. */
let usableEnd: u64 = 0;

function growTo(end: u64): void {
  if (end > ceiling) outOfMemory(f64(end));
  const missingPages = i32((end + 0xffff) >> PAGE_BITS) - memory.size();
  if (missingPages > 0) {
    // Each growth is costly for the engine, so ask for an eighth more first.
    const spare = memory.size() >> 3;
    if (memory.grow(missingPages + spare) < 0 && memory.grow(missingPages) < 0) outOfMemory(f64(end));
  }
  usableEnd = min(ceiling, u64(memory.size()) << PAGE_BITS);
}

function reserveBytes(bytes: u64): usize {
  const start = (top + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  const end = u64(start) + bytes;
  if (end > usableEnd) growTo(end);
  top = usize(end);
  return start;
}

/** Takes a float so that a product of sizes cannot wrap around. The bytes are not cleared. */
export function reserve(bytes: f64): usize {
  return reserveBytes(u64(i64(bytes)));
}

/** Room for `rows × columns` 32-bit values. */
export function reserveWords(rows: i32, columns: i32 = 1): usize {
  return reserveBytes(u64(u32(rows)) * u64(u32(columns)) * 4);
}

export function reserveZeros(rows: i32, columns: i32 = 1): usize {
  const words = reserveWords(rows, columns);
  memory.fill(words, 0, top - words);
  return words;
}

export function mark(): usize {
  return top;
}

export function release(position: usize): void {
  top = position;
}

/** Moves the stack to `start`. Reserving past `end` then counts as running out of memory. */
export function confine(start: usize, end: f64): void {
  top = start;
  ceiling = min(ADDRESS_LIMIT, u64(end));
  usableEnd = 0;
}

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + (usize(index) << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + (usize(index) << 2), value);
}

export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(array + (usize(index) << 2));
}

export function setFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + (usize(index) << 2), value);
}

export function wordAddress(array: usize, index: i32): usize {
  return array + (usize(index) << 2);
}

export function fillWords(array: usize, count: i32, value: i32): void {
  for (let index = 0; index < count; index++) setInt(array, index, value);
}
