/** 0, 1, …, count − 1. */
export function sequence(count: number): Int32Array {
  const items = new Int32Array(count);
  for (let index = 0; index < count; index++) items[index] = index;
  return items;
}

/** Each index as many times as its count: [2, 0, 1] gives [0, 0, 2]. */
export function repeatedIndices(counts: readonly number[]): Int32Array {
  return Int32Array.from(counts.flatMap((count, index) => new Array<number>(count).fill(index)));
}

export function pick(values: Int32Array, indices: Int32Array): Int32Array {
  const picked = new Int32Array(indices.length);
  for (let index = 0; index < indices.length; index++) picked[index] = values[indices[index]];
  return picked;
}

/** As `values.filter`, which in V8 takes several times the memory and time on millions of items. */
export function filtered(values: Int32Array, test: (value: number, index: number) => boolean): Int32Array {
  const passed = new Int32Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++)
    if (test(values[index], index)) passed[count++] = values[index];
  return count === passed.length ? passed : passed.slice(0, count);
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** For each row of a flat matrix, the first column that holds its largest value. */
export function largestInRows(matrix: ArrayLike<number>, width: number): Int32Array {
  const columns = new Int32Array(matrix.length / width);
  for (let row = 0, start = 0; row < columns.length; row++, start += width) {
    let best = 0;
    for (let column = 1; column < width; column++)
      if (matrix[start + column] > matrix[start + best]) best = column;
    columns[row] = best;
  }
  return columns;
}

/** Each row divided by its sum. A row of zeros becomes uniform. */
export function rowShares(matrix: ArrayLike<number>, width: number): Float64Array {
  const shares = new Float64Array(matrix.length);
  for (let start = 0; start < matrix.length; start += width) {
    let total = 0;
    for (let cell = start; cell < start + width; cell++) total += matrix[cell];
    for (let cell = start; cell < start + width; cell++)
      shares[cell] = total > 0 ? matrix[cell] / total : 1 / width;
  }
  return shares;
}

/** A copy with room for as many boxes again, and one more. */
export function doubled(bounds: Float32Array, axes: number): Float32Array {
  const larger = new Float32Array(2 * bounds.length + axes);
  larger.set(bounds);
  return larger;
}

/** The first place in `sorted` that holds more than `value`, or its length. */
export function firstAbove(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
