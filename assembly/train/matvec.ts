// Products of a matrix of i16 with a vector of f32. See `MatvecKernel` in src/kernel/contract/training.ts.

import { reserveWords, reserveZeros, setFloat, wordAddress } from "../core/workspace";

function fourAt(cell: usize): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_s(cell));
}

function addProduct(sum: v128, cell: usize, factor: v128): v128 {
  return f32x4.add(sum, f32x4.mul(fourAt(cell), factor));
}

export function vectorTimesMatrix(matrix: usize, count: i32, width: i32, weights: usize): usize {
  const sums = reserveZeros(width);
  const end = wordAddress(sums, width);
  for (let row = 0; row < count; row++) {
    const weight = v128.load32_splat(wordAddress(weights, row));
    for (let sum = sums; sum < end; sum += 32, matrix += 16) {
      v128.store(sum, addProduct(v128.load(sum), matrix, weight));
      v128.store(sum, addProduct(v128.load(sum, 16), matrix + 8, weight), 16);
    }
  }
  return sums;
}

export function matrixTimesVector(matrix: usize, count: i32, width: i32, vector: usize): usize {
  const dots = reserveWords(count);
  const end = wordAddress(vector, width);
  for (let row = 0; row < count; row++) {
    let low = f32x4.splat(0);
    let high = low;
    for (let value = vector; value < end; value += 32, matrix += 16) {
      low = addProduct(low, matrix, v128.load(value));
      high = addProduct(high, matrix + 8, v128.load(value, 16));
    }
    const four = f32x4.add(low, high);
    const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
    setFloat(dots, row, f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1));
  }
  return dots;
}
