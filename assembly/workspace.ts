// A stack allocator over the whole memory. The host keeps cached indexes at the bottom and
// releases everything above them when a call ends.

declare function outOfMemory(bytes: f64): void;

const PAGE_BYTES: f64 = 65536;
const ADDRESS_LIMIT: f64 = 4294901760;
const CACHE_LINE: usize = 64;

let top: usize = __heap_base;
let memoryBytes: f64 = 0;

function growTo(end: f64): void {
  if (end > ADDRESS_LIMIT) outOfMemory(end);
  const missingPages = i32(ceil(end / PAGE_BYTES)) - memory.size();
  // Each growth is costly for the engine, so ask for an eighth more first.
  if (
    missingPages > 0 &&
    memory.grow(missingPages + (memory.size() >> 3)) < 0 &&
    memory.grow(missingPages) < 0
  )
    outOfMemory(end);
  memoryBytes = min(ADDRESS_LIMIT, f64(memory.size()) * PAGE_BYTES);
}

/** Takes a float so that a product of sizes cannot wrap around. The bytes are not cleared. */
export function reserve(bytes: f64): usize {
  const start = (top + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  const end = f64(start) + bytes;
  if (end > memoryBytes) growTo(end);
  // Adding 2^52 leaves the whole number in the last bits, which is quicker than converting it.
  top = usize(reinterpret<i64>(end + 4503599627370496));
  return start;
}

/** Room for `rows × columns` 32-bit values. */
export function reserveWords(rows: i32, columns: i32 = 1): usize {
  return reserve(f64(rows) * f64(columns) * 4);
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
